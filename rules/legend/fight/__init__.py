"""Legend's combat, as chapter 6 has it."""
