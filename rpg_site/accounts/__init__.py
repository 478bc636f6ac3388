"""Users and guests."""
