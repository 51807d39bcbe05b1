"""Distance, sight, room and paths."""
