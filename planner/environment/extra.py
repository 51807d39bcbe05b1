"""The libraries of the `rl` extra."""

from planner.errors import WarplanError

try:
    import gymnasium
    import pettingzoo
except ImportError:
    raise WarplanError(
        'the environments need PettingZoo and Gymnasium. In warplan\'s folder: pip install ".[rl]"'
    ) from None

__all__ = ["gymnasium", "pettingzoo"]
