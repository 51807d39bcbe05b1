"""Scenario files: their schema, loading and generation. Nothing here loads the compiler or a solver."""
