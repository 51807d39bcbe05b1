"""Thinking time. Compiling the engine, or loading it from the cache, does not count."""

import math
import time

from planner.jit.events import seconds_compiling


def now() -> float:
    return time.monotonic() - seconds_compiling()


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else now() + seconds

    @property
    def left(self) -> float:
        return max(self._end - now(), 0.0)

    @property
    def passed(self) -> bool:
        return now() >= self._end
