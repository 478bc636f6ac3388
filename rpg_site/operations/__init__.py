"""Serving, backing up and tidying."""
