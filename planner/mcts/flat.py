"""Flat Monte Carlo, as settings of the one search: no tree below the root, and the same playouts for every action."""

from typing import Any

FLAT: dict[str, Any] = {
    "expand_after": 2**62,  # no node but the root ever gets children
    "exploration": 1e9,  # outweighs any score, so that the actions take turns
    "bias": 0,
    "widening": 0,
    "paired": True,
}
