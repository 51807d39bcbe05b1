"""Large neighbourhood search, and branch and bound, around Fast Downward."""
