"""Conditions that might end a stage. They are only guesses, each of which has then to be proved."""

import random
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from planner.gdl.analysis.parts.logic import Logic, holds, literal_of, negation, proposition_of
from planner.gdl.closure import closure
from planner.gdl.reasoners.network import Bits

WALK = 60  # random moves, which spare the prover such conditions as whose turn it is


def possible_ends(logic: Logic, start: Bits) -> list[int] | None:
    """The literals that would take away the grounds of every opening move. None if no role gets a choice."""
    walk = [*dropwhile(lambda values: not _choices(logic, values), _walk(logic, start))]
    if not walk or walk[0][logic.terminal]:
        return None
    grounds = set.intersection(*(_grounds(logic, walk[0], move) for move in _choices(logic, walk[0])))
    return [
        negation(literal)
        for literal in sorted(grounds)
        if all(holds(literal, before) or not holds(literal, after) for before, after in pairwise(walk))
    ]


def _legal(logic: Logic, values: Bits) -> list[list[int]]:
    legal = values[logic.legals.start : logic.legals.stop].tolist()
    return [[move for move in moves if legal[move]] for moves in logic.role_moves]


def _choices(logic: Logic, values: Bits) -> list[int]:
    return [move for moves in _legal(logic, values) if len(moves) > 1 for move in moves]


def _walk(logic: Logic, values: Bits) -> Iterator[Bits]:
    rng = random.Random(0)
    for _ in range(WALK):
        yield values
        if values[logic.terminal] or not all(legal := _legal(logic, values)):
            return
        values = logic.after(values, [*map(rng.choice, legal)])


def _grounds(logic: Logic, values: Bits, move: int) -> set[int]:
    """The literals by which the move is legal here."""

    def reasons(literal: int) -> Iterator[int]:
        for body in logic.rules.get(proposition_of(literal), ()):
            if all(holds(each, values) for each in body):
                yield from body

    return closure([literal_of(logic.legals[move])], reasons)
