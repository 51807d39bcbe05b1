"""Writing a changed position into a scenario's own text."""
