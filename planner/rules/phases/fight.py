"""The fight phase."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.attack.combat import resolve_attacks
from planner.rules.attack.weapons import best_of, unused
from planner.rules.board import Board, army
from planner.rules.refusals import Rule
from planner.rules.state import BEST_WEAPONS, Command, State
from planner.rules.table.units import engaged_with


@jitable
def may_fight(board: Board, state: State, unit: int) -> bool:
    fighter = state.units[unit]
    its_turn = not state.first_strikes or fighter.charged or board.profiles[unit].fights_first
    return fighter.ready and fighter.engagements > 0 and its_turn and unused_melee_weapons(board, state, unit) != 0


@jitable
def has_fighter(board: Board, state: State, side: int) -> bool:
    for unit in army(board, side):  # noqa: SIM110 (Numba compiles no generator expressions)
        if may_fight(board, state, unit):
            return True
    return False


@jitable
def alternate(board: Board, state: State, side: int) -> None:
    """Hand the next fight to `side` if it has a unit that may fight, or else to the other side."""
    if state.first_strikes and not (has_fighter(board, state, side) or has_fighter(board, state, 1 - side)):
        state.first_strikes, side = False, state.side
    if has_fighter(board, state, side):
        state.actor = side
    else:
        state.actor = 1 - side if has_fighter(board, state, 1 - side) else state.side


@jitable
def unused_melee_weapons(board: Board, state: State, unit: int) -> int:
    return unused(board.profiles[unit], state.units[unit], board.profiles[unit].melee_weapons)


@entry_point
def best_melee_weapons(board: Board, state: State, unit: int, target: int) -> int:
    return best_of(board.profiles[unit], unused_melee_weapons(board, state, unit), target)


@jitable
def fight_refusal(board: Board, state: State, command: Command) -> Rule:
    if not engaged_with(board, state, command.unit, command.target):
        return Rule.TARGET_NOT_ENGAGED
    if not state.units[command.unit].ready:
        return Rule.ALREADY_ACTED
    melee_weapons = unused_melee_weapons(board, state, command.unit)
    if melee_weapons == 0 or command.weapons & ~melee_weapons != 0:
        return Rule.NO_WEAPON
    return Rule.KEPT if may_fight(board, state, command.unit) else Rule.FIRST_STRIKES


@jitable
def fight(board: Board, state: State, command: Command) -> None:
    unit, target = command.unit, command.target
    melee_weapons = (
        best_melee_weapons(board, state, unit, target) if command.weapons == BEST_WEAPONS else command.weapons
    )
    state.units[unit].ready = False
    resolve_attacks(board, state, unit, target, melee_weapons)
