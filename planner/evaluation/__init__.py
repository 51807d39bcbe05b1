"""How a battle stands: its features, and their weights."""
