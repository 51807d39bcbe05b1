"""Classes that describe flat NumPy records.

Compiled code passes a record as one pointer, with no reference counting, and reads its fields by name. Lists have
a fixed capacity; the operating system backs only the pages that a battle touches.
"""

import zlib
from collections.abc import Callable
from dataclasses import field, make_dataclass
from functools import cache
from operator import itemgetter
from typing import Any, ClassVar, Self, cast, get_args

import numpy as np

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
WORD = 8  # bytes


class Record:
    """Fields are `int`, `float`, `bool`, another record, or `Annotated[list[...], capacity]` of these.

    A record that extends another begins with that one's bytes.
    """

    dtype: ClassVar[np.dtype[Any]]
    _fields: ClassVar[list[tuple[str, np.dtype[Any]]]] = []

    def __init_subclass__(cls) -> None:
        own = [(name, _dtype(annotation)) for name, annotation in cls.__annotations__.items()]
        flags = [each for each in own if each[1].base == np.bool_]
        numbers = [each for each in own if each not in flags]
        if padding := -np.dtype(flags).itemsize % WORD:  # so that numbers stay aligned
            flags.append((f"padding{len(cls._fields)}", np.dtype((np.uint8, (padding,)))))
        cls._fields = [*cls._fields, *flags, *numbers]
        attributes = {name: _attribute(name) for name, _ in cls._fields}  # many times quicker than those of np.record
        cls.dtype = np.dtype((type(cls.__name__, (np.void,), attributes), cls._fields))

    @classmethod
    def words_before(cls, field: str) -> int:
        assert cls.dtype.fields
        return cls.dtype.fields[field][1] // WORD

    @classmethod
    def blank(cls) -> Self:
        return cls.blanks(1)[0]

    @classmethod
    def blanks(cls, number: int) -> list[Self]:
        return cast(list[Self], np.zeros(number, cls.dtype))

    @classmethod
    def unpacked(cls, data: bytes) -> list[Self]:
        return cast(list[Self], np.frombuffer(zlib.decompress(data), cls.dtype).copy())

    @classmethod
    @cache  # making a class takes as long as a short search
    def plain(cls, **capacities: int) -> Callable[[], Self]:
        """Makes blank Python objects with these fields, which interpreted code reads ten times as fast.

        The record must be flat. A list may be given another capacity.
        """
        fields = [(name, Any, _blank_field(kind, capacities.get(name))) for name, kind in cls.__annotations__.items()]
        return cast(Callable[[], Self], make_dataclass(cls.__name__, fields, slots=True, eq=False))


def packed(records: object) -> bytes:
    """A record, or an array of them, in a form that pickle takes."""
    return zlib.compress(np.asarray(records).data, 1)


def _blank_field(annotation: Any, capacity: int | None) -> Any:
    if not get_args(annotation):
        return field(default=annotation())
    items, usual = get_args(annotation)
    return field(default_factory=([get_args(items)[0]()] * (capacity or usual)).copy)


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def _dtype(annotation: Any) -> np.dtype[Any]:
    if get_args(annotation):
        items, capacity = get_args(annotation)
        (item,) = get_args(items)
        return np.dtype((np.uint8 if item is bool else _dtype(item), (capacity,)))  # Numba has no arrays of flags
    return np.dtype(_SCALARS.get(annotation) or annotation.dtype)
