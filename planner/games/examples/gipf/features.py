"""What matters in a position, and the estimate that is made of it."""

import math
from typing import NamedTuple

from planner.games.examples.gipf.board import ALL_SPOTS, SPOTS, STEPS, bits, count, ring
from planner.games.examples.gipf.rules import Position
from planner.jit.decorators import entry_point, inlined
from planner.mcts.tree import Reals

MIDDLE = bits(spot for spot in SPOTS if ring(spot) <= 1)
EDGE = bits(spot for spot in SPOTS if ring(spot) == 3)


class Features(NamedTuple):
    """A position's are the team's own less its opponent's."""

    material: float  # pieces that have not been captured
    reserve: float
    shortage: float  # 1 / (1 + reserve), since the last pieces count most
    middle: float  # pieces on the seven middle spots
    edge: float  # pieces on the outer ring
    pairs: float  # of neighbours
    threes: float  # stretches of four spots that lack one piece of a row
    tempo: float  # 1 for the team that pushes next


FEATURES = len(Features._fields)


@entry_point
def list_features(position: Position, team: int, values: Reals) -> None:
    own, other = _features(position, team), _features(position, 1 - team)
    for index in range(FEATURES):
        values[index] = own[index] - other[index]


@entry_point
def estimate(position: Position, team: int, weights: Reals, bias: float) -> float:
    """What a `LinearEvaluation` gives the team."""
    own, other, total = _features(position, team), _features(position, 1 - team), bias
    for index in range(FEATURES):
        total += weights[index] * (own[index] - other[index])
    return 1 / (1 + math.exp(min(-total, 700.0)))


@inlined
def _features(position: Position, team: int) -> Features:
    pieces, reserve = position.pieces[team], position.reserve[team]
    pairs = threes = 0
    for step in STEPS:
        pairs += count(pieces & pieces >> step)
        threes += count(_threes(pieces, step))
    return Features(
        material=float(count(pieces) + reserve),
        reserve=float(reserve),
        shortage=1 / (1 + reserve),
        middle=float(count(pieces & MIDDLE)),
        edge=float(count(pieces & EDGE)),
        pairs=float(pairs),
        threes=float(threes),
        tempo=0.0 if team == position.pusher else 1.0,
    )


@inlined
def _threes(pieces: int, step: int) -> int:
    """The first spot of each such stretch: one half of it is full, and the other has one piece."""
    both, one = pieces & pieces >> step, pieces ^ pieces >> step
    on_board = ALL_SPOTS & ALL_SPOTS >> step & ALL_SPOTS >> 2 * step & ALL_SPOTS >> 3 * step
    return (both & one >> 2 * step | one & both >> 2 * step) & on_board
