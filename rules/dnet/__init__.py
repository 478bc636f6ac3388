"""DragonNet Lite, the open-ended d10-d10 game."""
