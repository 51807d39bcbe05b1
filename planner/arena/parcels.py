"""A game or a player on its way to a worker process."""

import copy
import io
import pickle
from functools import lru_cache
from types import FunctionType
from typing import Any, Generic, TypeVar

from planner.errors import InputError

Content = TypeVar("Content")


class Parcel(Generic[Content]):
    """Pickled once, and opened only as a game begins, where a failure can be reported."""

    def __init__(self, content: Content) -> None:
        self.obstacle: str | None = None  # why it cannot leave this process
        try:
            _Pickler(file := io.BytesIO()).dump(content)
            self._content: Any = file.getvalue()
        except Exception as error:
            self._content, self.obstacle = content, str(error)

    def open(self) -> Content:
        """A new copy."""
        return copy.deepcopy(self._content) if self.obstacle else _unpickled(self._content)  # type: ignore[no-any-return]

    def look(self) -> Content:
        """One that must be left as it is. The rules of a game may be slow to load."""
        return self._content if self.obstacle else _kept(self._content)  # type: ignore[no-any-return]


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType) and value.__module__ == "__main__":
            raise pickle.PicklingError(f"{value.__name__} is defined in __main__")
        return NotImplemented


def _unpickled(pickled: bytes) -> Any:
    try:
        return pickle.loads(pickled)
    except Exception as error:
        raise InputError(
            f"a worker cannot load the game or a player: {type(error).__name__}: {error}. "
            "Define them in a module that it can import."
        ) from None


_kept = lru_cache(maxsize=1)(_unpickled)
