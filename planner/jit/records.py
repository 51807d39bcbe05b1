"""Classes that describe flat NumPy records.

Compiled code passes a record as one pointer, with no reference counting, and reads its fields by name. Lists have
a fixed capacity; the operating system backs only the pages that a battle touches.
"""

from operator import itemgetter
from typing import Any, ClassVar, Self, cast, get_args

import numpy as np

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_WORD = 8


class Record:
    """Fields are `int`, `float`, `bool`, another record, or `Annotated[list[...], capacity]` of these."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [(name, _dtype(annotation)) for name, annotation in cls.__annotations__.items()]
        attributes = {name: _attribute(name) for name, _ in fields}  # many times quicker than those of np.record
        fields.sort(key=lambda field: field[1].base == np.bool_)  # flags go last, so that numbers stay aligned
        if padding := -np.dtype(fields).itemsize % _WORD:
            fields.append(("padding", np.dtype((np.uint8, (padding,)))))
        cls.dtype = np.dtype((type(cls.__name__, (np.void,), attributes), fields))

    @classmethod
    def blank(cls) -> Self:
        return cls.blanks(1)[0]

    @classmethod
    def blanks(cls, number: int) -> list[Self]:
        return cast(list[Self], np.zeros(number, cls.dtype))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def _dtype(annotation: Any) -> np.dtype[Any]:
    if get_args(annotation):
        items, capacity = get_args(annotation)
        return np.dtype((_dtype(get_args(items)[0]), (capacity,)))
    return np.dtype(_SCALARS.get(annotation) or annotation.dtype)
