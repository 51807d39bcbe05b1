"""Positions and moves as a person reads and types them."""

from collections.abc import Sequence
from itertools import groupby

from planner import arguments
from planner.errors import InputError
from planner.games.examples.gipf.board import CENTRE, DOTS, POINTS, PUSH_NAMES, PUSHES, SPOTS, Point, bits, count, name
from planner.games.examples.gipf.rules import LONGEST_LULL, PIECES, Position, final_score, row_on, settle
from planner.mcts.simulator import OVER

TEAMS = ("White", "Black")
MARKS, EMPTY, DOT = ("W", "B"), ".", "+"


def move_name(position: Position, move: int) -> str:
    """A push is its dot and the first spot, as in b1-c2. A row is x and the ends of all that goes, as in xe2-e6."""
    if move < PUSHES:
        return PUSH_NAMES[move]
    row = row_on(position, position.actor, move - PUSHES)
    first, *_, last = (spot for spot in SPOTS if bits([spot]) & row)
    return f"x{name(first)}-{name(last)}"


def draw(position: Position) -> str:
    lines = []
    for x, group in groupby(POINTS, key=lambda point: point[0]):
        points = list(group)
        marks = " ".join(_mark(position, point) for point in points)
        lines.append(f"{' ' * abs(x - CENTRE)}{name(points[0])} {marks} {name(points[-1])}")
    for team, reserve in enumerate(position.reserve):
        lost = PIECES - reserve - count(position.pieces[team])
        lines.append(f"{TEAMS[team]} ({MARKS[team]}) has {reserve} in reserve, and has lost {lost}.")
    return "\n".join([*lines, _status(position)])


def _mark(position: Position, point: Point) -> str:
    if point in DOTS:
        return DOT
    return next((mark for mark, pieces in zip(MARKS, position.pieces, strict=True) if pieces & bits([point])), EMPTY)


def _status(position: Position) -> str:
    if position.actor != OVER:
        return f"{TEAMS[position.actor]} to {'choose a row' if position.choosing else 'push'}."
    if final_score(position, position.pusher) == 1:
        return f"{TEAMS[position.pusher]} has won."
    return f"Drawn, after {LONGEST_LULL} pushes with no capture."


def read(diagram: str, team: int, reserves: Sequence[int] | None) -> Position:
    """Only the marks of the spots are read, so the dots and the labels may be there or not."""
    marks = [word for word in arguments.instance("diagram", diagram, str, "text").split() if word in (*MARKS, EMPTY)]
    if len(marks) != len(SPOTS):
        raise InputError(
            f"a diagram needs W, B or . for each of the {len(SPOTS)} spots, with spaces between, and this has "
            f"{len(marks)}. print(Gipf()) shows one."
        )
    if team not in (0, 1):
        arguments.refuse("team", "0 for White or 1 for Black", team)
    spare = [PIECES - marks.count(mark) for mark in MARKS]
    if min(spare) < 0:
        raise InputError(f"a team has {PIECES} pieces, and the diagram shows {PIECES - min(spare)}. Take some off.")
    wanted = f"two whole numbers, from 0 to {spare[0]} and from 0 to {spare[1]}"
    held = spare if reserves is None else arguments.several("reserves", reserves, object, wanted)
    if len(held) != 2 or any(each not in range(most + 1) for each, most in zip(held, spare, strict=True)):
        arguments.refuse("reserves", wanted, reserves)
    position = Position.blank()
    position.pieces = [bits(spot for spot, each in zip(SPOTS, marks, strict=True) if each == mark) for mark in MARKS]
    position.reserve, position.pusher = list(held), 1 - team
    settle(position)
    return position
