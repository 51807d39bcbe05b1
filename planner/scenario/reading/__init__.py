"""YAML read with the line of each value."""
