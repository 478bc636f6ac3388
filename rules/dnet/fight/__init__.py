"""DragonNet's combat: declared actions, all of a round's at the same time."""
