"""A match as tables, files and plots."""
