"""Orders as the engine sees them."""

from typing import NamedTuple

from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.rules.board import Board, are_enemies, enemies
from planner.rules.position import NOBODY, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State

BEST_WEAPONS = 0  # leaves the choice of weapons to the referee


class Command(NamedTuple):
    action: int
    unit: int
    target: int  # an enemy unit, or the objective to hold
    weapons: int  # or which stratagem or ability is used
    x: float
    y: float


class StoredCommand(Record):
    """As an array can hold it."""

    action: int
    unit: int
    target: int
    weapons: int
    x: float
    y: float


@jitable
def store(command: Command, stored: StoredCommand) -> None:
    stored.action, stored.unit, stored.target, stored.weapons, stored.x, stored.y = command


@jitable
def command_of(stored: StoredCommand) -> Command:
    return Command(stored.action, stored.unit, stored.target, stored.weapons, stored.x, stored.y)


class Option(NamedTuple):
    """What an action might be aimed at."""

    target: int = NOBODY
    x: float = 0.0
    y: float = 0.0
    use: int = BEST_WEAPONS


def no_options(board: Board, state: State, unit: int) -> list[Option]:
    return []


def one_option(board: Board, state: State, unit: int) -> list[Option]:
    return [Option()]


def each_enemy(board: Board, state: State, unit: int) -> list[Option]:
    return [Option(int(enemy)) for enemy in enemies(board, unit)]


@jitable
def target_refusal(board: Board, state: State, command: Command) -> Rule:
    if command.target == NOBODY or not are_enemies(board, command.unit, command.target):
        return Rule.NO_TARGET
    if on_table(state.units[command.target]):
        return Rule.KEPT
    return Rule.TARGET_DESTROYED if state.units[command.target].models == 0 else Rule.OFF_THE_TABLE
