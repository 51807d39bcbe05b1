"""A benchmark suite for classical planners, made of generated turns."""
