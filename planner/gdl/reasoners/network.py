"""A network of propositions: the ground rules as arrays, in an order in which one sweep works them all out.

A proposition is true if all the literals of any one of its rules hold. The first are numbered in blocks: `true` of
each fact, `does` of each move, `next` of each fact, `legal` of each move, each `goal`, and `terminal`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]
Bits = NDArray[np.uint8]
NO_LOOP = -1


class Circuit(NamedTuple):
    """What the compiled code reads. It has the same type for every game, so that it is compiled only once.

    The rules come in three runs: those that need only the state; those that need one move besides, filed by that move;
    and the other ones that depend on moves.
    """

    facts: int
    moves: int
    terminal: int
    propositions: int
    heads: Indices
    starts: Indices  # of each rule's literals, and the end of the last one's
    literals: Indices  # twice the proposition, and 1 more if it is negated
    loops: Indices  # for the last rule of a recursion, its first; for others NO_LOOP
    move_rules: Indices  # where the rules of each move start, and the end of the last one's
    role_moves: Indices  # likewise for each role's moves


@dataclass(frozen=True, eq=False)
class Network:
    circuit: Circuit
    roles: tuple[str, ...]
    facts: list[str]
    moves: list[tuple[int, str]]  # each with its role
    goals: list[tuple[int, str]]  # likewise
    initial: Bits  # for each fact

    def does(self, move: int) -> int:
        return len(self.facts) + move

    def next(self, fact: int) -> int:
        return len(self.facts) + len(self.moves) + fact

    def legal(self, move: int) -> int:
        return 2 * len(self.facts) + len(self.moves) + move

    def goal(self, goal: int) -> int:
        return 2 * (len(self.facts) + len(self.moves)) + goal

    def rules(self) -> Iterator[tuple[int, list[int]]]:
        """Each one's head and literals."""
        literals = self.circuit.literals.tolist()
        bodies = (literals[start:end] for start, end in pairwise(self.circuit.starts.tolist()))
        return zip(self.circuit.heads.tolist(), bodies, strict=True)

    def recursive(self) -> set[int]:
        """The propositions that rest on themselves."""
        heads, loops = self.circuit.heads, self.circuit.loops
        return {head for last in (loops != NO_LOOP).nonzero()[0] for head in heads[loops[last] : last + 1].tolist()}
