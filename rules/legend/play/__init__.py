"""What happens to a Legend adventurer at the table. Each action changes the
character, or raises `Refusal`, and returns a line for the history."""
