"""The kinds of entry in Legend's rule data."""
