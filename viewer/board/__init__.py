"""The table and all that stands or happens on it."""
