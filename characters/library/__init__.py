"""Pages that need no character: odds and the rules reference."""
