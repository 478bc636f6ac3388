"""Characters in and out: files, portraits and share links."""
