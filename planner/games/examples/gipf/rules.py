"""The rules, written once. A move is a push's number, or `PUSHES` plus the number of the line whose row is taken."""

from typing import Annotated

from planner.games.examples.gipf.board import (
    LINE_SPOTS,
    LINE_STEP,
    LINES,
    PUSH_ENTRY,
    PUSH_SPOTS,
    PUSH_STEP,
    PUSHES,
    STEPS,
    count,
    shifted,
)
from planner.jit.decorators import entry_point, inlined, jitable
from planner.jit.records import Record
from planner.mcts.simulator import OVER, mix
from planner.mcts.tree import Numbers

PIECES = 15  # for each team
LONGEST_LULL = 100  # pushes with no capture. GIPF has no draw, but a program needs every game to end.


class Position(Record):
    """All that changes, in 64 bytes."""

    choosing: bool  # the actor must choose between rows that cross
    actor: int
    pusher: int  # the team that pushed last
    lull: int  # pushes since the last capture
    pieces: Annotated[list[int], 2]  # a bitboard for each team
    reserve: Annotated[list[int], 2]


@entry_point
def list_moves(position: Position, moves: Numbers) -> int:
    """Fill in the legal moves, and say how many there are."""
    found = 0
    if position.choosing:
        for line in range(LINES):
            if row_on(position, position.actor, line):
                moves[found], found = PUSHES + line, found + 1
    elif position.actor != OVER:
        for push in range(PUSHES):
            if PUSH_SPOTS[push] & ~occupied(position):  # no piece may be pushed off the board
                moves[found], found = push, found + 1
    return found


@entry_point
def play(position: Position, move: int) -> None:
    if move < PUSHES:
        _push(position, move)
    else:
        _take(position, position.actor, row_on(position, position.actor, move - PUSHES))
    settle(position)


@jitable
def _push(position: Position, push: int) -> None:
    """The new piece moves those before it by one spot, as far as the first gap."""
    team, step = position.actor, PUSH_STEP[push]
    spot, moved = PUSH_ENTRY[push], 0
    while spot & occupied(position):
        spot, moved = shifted(spot, step), moved | spot
    for each in range(2):
        position.pieces[each] = position.pieces[each] & ~moved | shifted(position.pieces[each] & moved, step)
    position.pieces[team] |= PUSH_ENTRY[push]
    position.reserve[team] -= 1
    position.pusher, position.lull = team, position.lull + 1


@jitable
def settle(position: Position) -> None:
    """The pusher's rows are taken, and then the other team's, which must then have a piece to bring in."""
    waiting = 1 - position.pusher
    for team in (position.pusher, waiting):
        if _has_row(position.pieces[team]) and _take_lone_rows(position, team):
            position.actor, position.choosing = team, True
            return
    over = position.reserve[waiting] == 0 or position.lull >= LONGEST_LULL
    position.actor, position.choosing = OVER if over else waiting, False


@jitable
def _take_lone_rows(position: Position, team: int) -> bool:
    """Returns whether rows are left that cross, of which the team must choose one."""
    in_rows = crossings = 0
    for line in range(LINES):
        row = row_on(position, team, line)
        in_rows, crossings = in_rows | row, crossings | in_rows & row
    for line in range(LINES):
        row = row_on(position, team, line)
        if row and not row & crossings:
            _take(position, team, row)
    return crossings != 0


@jitable
def _take(position: Position, team: int, row: int) -> None:
    """The team's own pieces return to its reserve, and the others are captured."""
    position.reserve[team] += count(position.pieces[team] & row)
    if position.pieces[1 - team] & row:
        position.lull = 0
    for each in range(2):
        position.pieces[each] &= ~row


@jitable
def row_on(position: Position, team: int, line: int) -> int:
    """The team's four in a row on this line, if it has them, with the pieces of both teams that extend them."""
    step, filled = LINE_STEP[line], occupied(position) & LINE_SPOTS[line]
    row, grown = 0, _fours(position.pieces[team] & filled, step)
    while grown != row:
        row, grown = grown, (grown | grown << step | grown >> step) & filled
    return row


@inlined
def _has_row(pieces: int) -> bool:
    return _fours(pieces, STEPS[0]) | _fours(pieces, STEPS[1]) | _fours(pieces, STEPS[2]) != 0


@inlined
def _fours(pieces: int, step: int) -> int:
    """The first spot of each four in a row."""
    pairs = pieces & pieces >> step
    return pairs & pairs >> 2 * step


@inlined
def occupied(position: Position) -> int:
    return position.pieces[0] | position.pieces[1]


@inlined
def final_score(position: Position, team: int) -> float:
    if position.reserve[1 - position.pusher] > 0:
        return 0.5
    return 1.0 if team == position.pusher else 0.0


@entry_point
def play_out(position: Position, seed: int, moves: Numbers) -> int:
    """Play at random to the end, and say how many moves that took."""
    played = 0
    while position.actor != OVER:
        play(position, moves[mix(seed, played) % list_moves(position, moves)])
        played += 1
    return played
