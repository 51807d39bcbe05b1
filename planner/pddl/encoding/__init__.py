"""The model as PDDL, and as the task that Fast Downward's search reads."""
