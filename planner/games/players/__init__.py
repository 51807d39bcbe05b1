"""Players of any `Game`, and a game among them."""
