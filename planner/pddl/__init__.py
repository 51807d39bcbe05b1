"""Planning a turn with Fast Downward."""
