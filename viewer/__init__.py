"""The replay format and its Arcade player. Nothing here knows a rule of the game."""
