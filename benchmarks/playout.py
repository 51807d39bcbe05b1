"""Whole battles played by the script, in one call, with no account kept: the yardstick for `play_battle`."""

from planner.jit.decorators import entry_point
from planner.policies.script import script_command
from planner.rules.board import Board
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.state import State


@entry_point
def play_out(board: Board, state: State) -> None:
    """The script plays both sides to the end."""
    while state.phase != Phase.OVER:
        carry_out(board, state, script_command(board, state))
