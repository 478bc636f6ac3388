"""Legend, the d100 game."""
