from typing import NamedTuple

import numba

from planner.jit.methods import let_compiled_code_call


class Square(NamedTuple):
    side: int

    def extent(self):
        return self.side * self.side


class Cube(NamedTuple):
    side: int

    def extent(self):
        return self.side * self.side * self.side


def test_two_classes_may_have_methods_of_one_name():
    measure = numba.njit(lambda shape: shape.extent())
    let_compiled_code_call(Square, "extent")
    assert measure(Square(3)) == 9
    let_compiled_code_call(Cube, "extent")
    assert numba.njit(lambda square, cube: (square.extent(), cube.extent()))(Square(2), Cube(2)) == (4, 8)
