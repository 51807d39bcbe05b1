"""The command re-roll. It is paid for beforehand and kept for one kind of roll, so that an attack need not stop."""

from planner.jit.decorators import jitable
from planner.rules.abilities.records import Resources, RollKind
from planner.rules.board import Board, effect_of, not_in_classic
from planner.rules.state import EventKind, State, note


@not_in_classic(0)
def kept_roll(board: Board, state: State, unit: int) -> int:
    resources = state.resources[board.profiles[unit].side]
    return resources.kept_roll if resources.kept_for == unit else RollKind.NONE.value


@not_in_classic(False)
def uses_reroll(board: Board, state: State, unit: int, kind: int) -> bool:
    """Of a roll that has just gone badly."""
    if kind == RollKind.NONE.value or kept_roll(board, state, unit) != kind:
        return False
    _forget(state.resources[board.profiles[unit].side])
    note(state, EventKind.REROLL, unit, unit, kind)
    return True


@not_in_classic()
def release_reroll(board: Board, state: State, unit: int) -> None:
    """Once the unit has acted. One for a save is kept to the end of the phase."""
    if not state.units[unit].ready and RollKind.NONE.value < kept_roll(board, state, unit) < RollKind.SAVE.value:
        refund_reroll(board, state, board.profiles[unit].side)


@jitable
def refund_reroll(board: Board, state: State, side: int) -> None:
    """One that was not needed is as though it had never been used."""
    resources = state.resources[side]
    if resources.kept_roll != RollKind.NONE.value:
        effect = effect_of(board, side, resources.kept_by)
        resources.command_points += effect.cost
        resources.recent &= ~effect.rivals
        resources.times[effect.choice] -= effect.uses > 0
        state.units[resources.kept_for].targeted &= not effect.is_stratagem
        _forget(resources)


@jitable
def _forget(resources: Resources) -> None:
    resources.kept_roll = resources.kept_for = resources.kept_by = 0
