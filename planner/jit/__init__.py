"""All that knows of Numba: what turns plain typed Python into the compiled engine."""
