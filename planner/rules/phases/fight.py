"""The fight phase."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.attack.combat import chance_to_destroy, resolve_attacks
from planner.rules.attack.damage import roll_explosions
from planner.rules.attack.weapons import best_of, unused
from planner.rules.board import Board, army
from planner.rules.commands import BEST_WEAPONS, Command, target_refusal
from planner.rules.position import NOBODY
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.units import engaged_with


@jitable
def may_fight(board: Board, state: State, unit: int) -> bool:
    fighter = state.units[unit]
    its_turn = not state.first_strikes or fighter.charged or board.profiles[unit].fights_first
    return fighter.ready and fighter.engagements > 0 and its_turn and unused_melee_weapons(board, state, unit) != 0


@jitable
def is_engaged(board: Board, state: State, unit: int) -> bool:
    return state.units[unit].engagements > 0


@jitable
def begin_fights(board: Board, state: State) -> None:
    state.first_strikes = True
    _pass_the_fight(board, state, state.side)


@jitable
def _pass_the_fight(board: Board, state: State, side: int) -> None:
    chooser = _first_with_a_fighter(board, state, side)
    if chooser == NOBODY and state.first_strikes:
        state.first_strikes = False
        chooser = _first_with_a_fighter(board, state, state.side if board.ruleset.active_side_restarts_fights else side)
    state.decision.side = state.side if chooser == NOBODY else chooser


@jitable
def _first_with_a_fighter(board: Board, state: State, first: int) -> int:
    """Going round the sides in turn order."""
    for offset in range(board.side_count):
        side = (first + offset) % board.side_count
        for unit in army(board, side):
            if may_fight(board, state, unit):
                return side
    return NOBODY


@jitable
def unused_melee_weapons(board: Board, state: State, unit: int) -> int:
    return unused(board.profiles[unit], state.units[unit], board.profiles[unit].melee_weapons)


@entry_point
def best_melee_weapons(board: Board, state: State, unit: int, target: int) -> int:
    return best_of(board.profiles[unit], unused_melee_weapons(board, state, unit), target)


@jitable
def fight_refusal(board: Board, state: State, command: Command) -> Rule:
    broken = target_refusal(board, state, command)
    if broken != Rule.KEPT:
        return broken
    if not engaged_with(board, state, command.unit, command.target):
        return Rule.TARGET_NOT_ENGAGED
    if not state.units[command.unit].ready:
        return Rule.ALREADY_ACTED
    weapons = unused_melee_weapons(board, state, command.unit)
    if weapons == 0 or command.weapons & ~weapons != 0:
        return Rule.NO_WEAPON
    return Rule.KEPT if may_fight(board, state, command.unit) else Rule.FIRST_STRIKES


@jitable
def fight(board: Board, state: State, command: Command) -> None:
    unit, target = command.unit, command.target
    weapons = best_melee_weapons(board, state, unit, target) if command.weapons == BEST_WEAPONS else command.weapons
    state.units[unit].ready = False
    resolve_attacks(board, state, unit, target, weapons)
    roll_explosions(board, state)
    _pass_the_fight(board, state, state.decision.side + 1)


def fight_chance(board: Board, state: State, command: Command) -> float:
    weapons = command.weapons or best_melee_weapons(board, state, command.unit, command.target)
    return chance_to_destroy(board, state, command, weapons)
