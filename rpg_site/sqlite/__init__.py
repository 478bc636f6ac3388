"""SQLite, set up for several writers."""
