"""What a scenario must meet beyond its schema."""
