"""What happens to a Legend adventurer at the table: actions, events and their words."""
