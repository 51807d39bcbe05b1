"""Scores, intervals, ratings and tests."""
