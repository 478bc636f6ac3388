"""The web app: characters, campaigns, printing and exchange."""
