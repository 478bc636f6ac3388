"""Campaigns: members, the roster, house rules, homebrew and NPCs."""
