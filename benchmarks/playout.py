"""Whole battles played by the script, in one call."""

from planner.rules.board import Board
from planner.rules.compiling import entry_point
from planner.rules.referee import carry_out
from planner.rules.state import Phase, State
from planner.tactics.script import script_command


@entry_point
def play_out(board: Board, state: State) -> None:
    """The script plays both sides to the end."""
    while state.phase != Phase.OVER:
        carry_out(board, state, script_command(board, state))
