"""The agents that warplan has of its own, and the parts that they share."""
