"""What counts as the same position in a battle, and as the same move."""

from planner.jit.decorators import jitable
from planner.mcts.simulator import mix
from planner.rules.board import Board
from planner.rules.state import NOBODY, Command, State, Unit

FINENESS = 1_000_000  # steps in an inch


@jitable
def position_key(board: Board, state: State) -> int:
    """62 bits, from all that can matter to the rest of the battle."""
    return _digest(board, state, 1) << 31 | _digest(board, state, 2)


@jitable
def _digest(board: Board, state: State, key: int) -> int:
    roll = state.roll if state.roller != NOBODY else 0
    for fact in (state.battle_round, state.side, state.actor, state.phase, state.casts, state.roller, roll):
        key = mix(key, fact)
    key = mix(mix(mix(key, state.score[0]), state.score[1]), int(state.first_strikes))
    for index in range(board.unit_count):
        key = _digest_unit(state.units[index], key)
    return key


@jitable
def _digest_unit(unit: Unit, key: int) -> int:
    flags = 0
    for flag in (unit.ready, unit.shocked, unit.removed, unit.advanced, unit.fell_back, unit.charged):
        flags = 2 * flags + int(flag)
    for inches in (unit.x, unit.y, unit.moved):
        key = mix(key, int(inches * FINENESS))
    for weapons in (unit.used if unit.ready else 0, unit.spent):
        key = mix(mix(key, weapons), weapons >> 31)
    for group in range(len(unit.alive)):
        if unit.alive[group] > 0:
            key = mix(mix(mix(key, group), unit.alive[group]), unit.hurt[group])
    return mix(mix(key, flags), unit.partial_wound)


@jitable
def move_key_of(state: State, command: Command) -> int:
    """The same for orders that differ only in their weapons, or in where they end within a square inch."""
    move_key = mix(state.phase, command.action)
    return mix(mix(mix(mix(move_key, command.unit), command.target), int(command.x)), int(command.y))
