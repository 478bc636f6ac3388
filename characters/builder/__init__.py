"""Pages made of controls that save as the player goes: creation and play."""
