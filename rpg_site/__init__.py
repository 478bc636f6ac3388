"""The site: settings, accounts and the commands that run it."""
