"""Playing on from the end of a turn to the horizon."""

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.referee import carry_out
from planner.rules.state import Command, Phase, State
from planner.search.battle_settings import BattleSettings
from planner.search.evaluation import Judge, evaluate, turns_left
from planner.search.simulator import mix
from planner.tactics.script import script_command

TO_THE_END = 1000  # turns


class Playbook(Record):
    """How playouts are played and judged."""

    horizon: int  # turns, the one at hand included
    judge: Judge


def new_playbook(settings: BattleSettings) -> Playbook:
    playbook = Playbook.blank()
    playbook.horizon = TO_THE_END if settings.horizon is None else max(settings.horizon, 1)
    return playbook


@entry_point
def play_on(playbook: Playbook, board: Board, state: State, seed: int) -> float:
    """The first side's score."""
    last = turns_left(board, state) - playbook.horizon
    while state.phase != Phase.OVER and turns_left(board, state) > last:
        carry_out_on_common_dice(board, state, playout_command(playbook, board, state), seed)
    return evaluate(playbook.judge, board, state)


@jitable
def playout_command(playbook: Playbook, board: Board, state: State) -> Command:
    return script_command(board, state)


@jitable
def carry_out_on_common_dice(board: Board, state: State, command: Command, seed: int) -> None:
    """An order's dice depend only on the seed and on whose order it is, so that playouts which part stay comparable."""
    when = ((state.battle_round * 2 + state.side) * 8 + state.phase) * 256 + command.unit + 1
    state.dice = mix(mix(seed, when), state.units[max(command.unit, 0)].used)
    carry_out(board, state, command)
