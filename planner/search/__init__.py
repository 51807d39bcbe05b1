"""The battle as a game to search, and its playouts."""
