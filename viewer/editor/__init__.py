"""The position editor. It knows no rule, solver or file format: those come in through `callbacks`."""
