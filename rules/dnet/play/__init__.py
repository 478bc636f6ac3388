"""What happens to a DragonNet character at the table: actions, events and words."""
