"""Abilities by name, which are part of a profile, and effects, which hold or happen on a condition."""
