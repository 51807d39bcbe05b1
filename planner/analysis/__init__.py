"""What can be said of a plan: why each order is given, how likely it is to win, and how sure that is."""
