"""One module for each phase, with the actions that belong to it."""
