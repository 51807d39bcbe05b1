"""A player's rough judgements, each written once for the script, the search and the planner."""
