"""What sides score, and when."""
