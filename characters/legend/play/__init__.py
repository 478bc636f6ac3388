"""The tabs of playing a Legend adventurer."""
