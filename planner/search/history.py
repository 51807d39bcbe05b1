"""The orders given in one iteration on a battle, which RAVE learns from."""

from typing import Annotated

from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.rules.actions import Action, plain_command
from planner.rules.board import Board, army
from planner.rules.commands import Command
from planner.rules.state import State
from planner.search.keys import move_key_of

LONGEST_HISTORY = 2048


class MoveMade(Record):
    team: int
    move_key: int


class History(Record):
    kept: bool
    length: int
    moves: Annotated[list[MoveMade], LONGEST_HISTORY]


@jitable
def add_to_history(history: History, board: Board, state: State, command: Command) -> None:
    """To end a phase is to have every unit wait that has yet to act."""
    if not history.kept:
        return
    if command.action != Action.END_PHASE:
        _note_move(history, board.sides[state.decision.side].team, state, command)
        return
    for unit in army(board, state.decision.side):
        if state.units[unit].ready:
            _note_move(history, board.sides[state.decision.side].team, state, plain_command(Action.WAIT, unit))


@jitable
def _note_move(history: History, team: int, state: State, command: Command) -> None:
    if history.length < LONGEST_HISTORY:
        move = history.moves[history.length]
        move.team, move.move_key = team, move_key_of(state, command)
        history.length += 1
