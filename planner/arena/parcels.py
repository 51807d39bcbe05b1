"""A game, a player or an agent on its way to a worker process."""

import copy
import hashlib
import io
import pickle
from functools import lru_cache
from types import FunctionType, NoneType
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
        return _copied(self._content) if self.obstacle else _unpickled(self._content)  # type: ignore[no-any-return]

    def look(self) -> Content:
        """One that must be left as it is. The rules of a game may be slow to load."""
        return self._content if self.obstacle else _kept(self._content)  # type: ignore[no-any-return]

    def digest(self) -> str | None:
        """Of its class's name and all that it holds, if pickle can tell that."""
        try:
            return _digest(self._content if self.obstacle else self.open())
        except Exception:
            return None


def name_of(entrant: object) -> str:
    """Of a game, a player or an agent, which may be only a name."""
    name = entrant if isinstance(entrant, str) else getattr(entrant, "name", None)
    return name if isinstance(name, str) and name else type(entrant).__name__


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType) and value.__module__ == "__main__":
            raise pickle.PicklingError(f"{value.__name__} is defined in __main__")
        return NotImplemented


class _SortingPickler(pickle.Pickler):
    """A set's order changes from one run to the next."""

    def persistent_id(self, value: object) -> str | None:
        return " ".join(sorted(map(_digest, value))) if isinstance(value, set | frozenset) else None


def _digest(content: object) -> str:
    _SortingPickler(file := io.BytesIO()).dump(content)
    return hashlib.sha256(file.getvalue()).hexdigest()[:16]


def _copied(content: Any) -> Any:
    """What cannot be copied at all, such as a lock or an open file, is shared with the original."""
    try:
        return copy.deepcopy(content)
    except Exception:
        shared: dict[int, object] = {}

    class Sharing(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if _has_copies(value):
                return None
            shared[id(value)] = value
            return id(value)

    class Restoring(pickle.Unpickler):
        def persistent_load(self, key: int) -> object:
            return shared[key]

    Sharing(file := io.BytesIO()).dump(content)
    return Restoring(io.BytesIO(file.getvalue())).load()


def _has_copies(value: object) -> bool:
    """Whatever may be true of the things that it holds."""
    if type(value) in (int, float, str, bytes, tuple, list, dict, bool, NoneType):
        return True
    try:
        return not isinstance(value, type | FunctionType) and isinstance(value.__reduce_ex__(4), tuple)
    except Exception:
        return False


def _unpickled(pickled: bytes) -> Any:
    try:
        return pickle.loads(pickled)
    except Exception as error:
        raise InputError(
            f"a worker cannot load the game, a player or an agent: {type(error).__name__}: {error}. "
            "Define them in a module that it can import."
        ) from None


_kept = lru_cache(maxsize=1)(_unpickled)
