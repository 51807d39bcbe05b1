"""A description as it is written: reading it, checking it, and putting it into clingo's language."""
