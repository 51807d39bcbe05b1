"""Alpha-beta search on any `Game`."""
