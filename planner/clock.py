"""Thinking time. Compiling the engine, or loading it from the cache, does not count."""

import math
import time

from numba.core import event

_compiling = event.TimingListener()
event.register("numba:compiler_lock", _compiling)


def now() -> float:
    return time.monotonic() - (float(_compiling.duration) if _compiling.done else 0.0)


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else now() + seconds

    @property
    def left(self) -> float:
        return max(self._end - now(), 0.0)

    @property
    def passed(self) -> bool:
        return now() >= self._end
