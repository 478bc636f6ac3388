"""Legend's pages and printed sheet."""
