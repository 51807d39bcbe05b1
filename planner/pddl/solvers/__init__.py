"""Running Fast Downward and other planners."""
