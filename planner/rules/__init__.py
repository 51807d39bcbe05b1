"""The one copy of the rules: plain typed Python that Numba compiles. `battle.Battle` is its face."""
