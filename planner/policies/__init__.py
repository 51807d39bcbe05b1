"""Ways to give orders with no search."""
