"""Encounters: planning them, the fight screen, and the forecast."""
