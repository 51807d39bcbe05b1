"""Search on any game, with one module for each extension. No wargame rule is known here."""
