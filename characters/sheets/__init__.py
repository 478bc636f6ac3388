"""Lists of characters, and a character's sheet and history."""
