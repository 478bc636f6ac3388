"""How a character is stored: its document, its history and its summary."""
