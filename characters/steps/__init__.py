"""Serves the steps of Build and the tabs of Play."""
