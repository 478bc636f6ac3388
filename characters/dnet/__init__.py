"""DragonNet's pages and printed sheet."""
