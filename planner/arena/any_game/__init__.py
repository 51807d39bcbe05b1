"""Matches on any `Game`, with the seating, workers and statistics of those on scenarios."""
