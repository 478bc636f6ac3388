"""Posting to a campaign's Discord channel."""
