"""The tabs of playing a DragonNet character."""
