"""A record as the 64-bit words that it is made of, so that it can be copied or hashed with no list of its fields."""

from typing import Any

import numpy as np
from numba import carray, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from planner.jit.decorators import PART_OPTIONS
from planner.jit.records import Record


def words_of(record: Record, count: int) -> NDArray[np.int64]:
    """The first so many. They are the record's own, not a copy."""
    return np.asarray(record).reshape(1).view(np.int64)[:count]


@intrinsic  # type: ignore[untyped-decorator]
def _address(_: Any, record: Any) -> Any:
    pointer = types.CPointer(types.int64)
    return pointer(record), lambda context, builder, _, values: builder.bitcast(
        values[0], context.get_value_type(pointer)
    )


@overload(words_of, jit_options=PART_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _compiled_words_of(record: Any, count: Any) -> Any:
    return lambda record, count: carray(_address(record), count)


def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


@overload(lowest_bit, jit_options=PART_OPTIONS | {"forceinline": True}, strict=False)  # type: ignore[untyped-decorator]
def _compiled_lowest_bit(bits: Any) -> Any:
    return lambda bits: trailing_zeros(bits)
