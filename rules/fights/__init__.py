"""What fights in every game have in common: encounter files, turns and forecasts."""
