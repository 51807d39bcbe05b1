"""The orders given in one iteration on a battle, which RAVE learns from."""

from typing import Annotated

from planner.rules.board import Board, army
from planner.rules.compiling import jitable
from planner.rules.records import Record
from planner.rules.state import Action, Command, State, plain_command
from planner.search.battle_keys import gist_of

LONGEST_TRAIL = 2048


class MoveMade(Record):
    side: int
    gist: int


class Trail(Record):
    kept: bool
    length: int
    moves: Annotated[list[MoveMade], LONGEST_TRAIL]


@jitable
def leave_trail(trail: Trail, board: Board, state: State, command: Command) -> None:
    """To end a phase is to have every unit wait that has yet to act."""
    if not trail.kept:
        return
    if command.action != Action.END_PHASE:
        _note_move(trail, state, command)
        return
    for unit in army(board, state.actor):
        if state.units[unit].ready:
            _note_move(trail, state, plain_command(Action.WAIT, unit))


@jitable
def _note_move(trail: Trail, state: State, command: Command) -> None:
    if trail.length < LONGEST_TRAIL:
        move = trail.moves[trail.length]
        move.side, move.gist = state.actor, gist_of(state, command)
        trail.length += 1
