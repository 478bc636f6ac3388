"""The games' rules, in plain Python: no Django, and no randomness of its own."""
