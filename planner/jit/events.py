"""Telling when the compiler is at work."""

from collections.abc import Callable
from typing import Any

from numba.core import event

_compiling = event.TimingListener()
event.register("numba:compiler_lock", _compiling)


def seconds_compiling() -> float:
    """In this process so far, with the time taken to load from the cache."""
    return float(_compiling.duration) if _compiling.done else 0.0


def on_compiling(tell: Callable[[str, bool], object]) -> None:
    """`tell` gets the module of each function that is compiled, with True as that starts and False as it ends."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, compilation: Any) -> None:
            tell(compilation.data["dispatcher"].py_func.__module__, True)

        def on_end(self, compilation: Any) -> None:
            tell(compilation.data["dispatcher"].py_func.__module__, False)

    event.register("numba:compile", Listener())
