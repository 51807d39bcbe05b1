"""What a game's rules show before it is searched."""
