"""The steps of creating a Legend adventurer."""
