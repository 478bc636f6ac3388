"""A database backend for the benchmark."""
