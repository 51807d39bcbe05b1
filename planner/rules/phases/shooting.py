"""The shooting phase. A unit splits its fire by giving an order for each target."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.abilities.deeds import set_off
from planner.rules.abilities.windows import reach_for_opponents, reach_moment
from planner.rules.attack.aftermath import settle_wrecks
from planner.rules.attack.combat import chance_to_destroy, resolve_attacks
from planner.rules.attack.weapons import best_of, limit_attackers, living_bearers, number_used
from planner.rules.board import Board, army, includes, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command, target_refusal
from planner.rules.decisions import resume
from planner.rules.missions.actions import may_act
from planner.rules.phases.targeting import (
    OVERWATCH_RANGE,
    can_fire_from_there,
    gun_refusal,
    guns_that_bear,
    loaded_guns,
)
from planner.rules.position import DecisionKind, firing_platform, fled, is_embarked, is_hidden, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import gap
from planner.scenario.effects.moments import When

REVEALED_TURNS = 2  # this one and the next


@jitable
def takes_part(board: Board, state: State, unit: int) -> bool:
    profile = board.profiles[unit]
    can_shoot = profile.guns != 0 and not fled(state.units[unit])
    return profile.side == state.side and (can_shoot or may_act(board, state, unit))


@jitable
def _man_firing_decks(board: Board, state: State) -> None:
    """Passengers take the places in the order of the army list."""
    for transport in army(board, state.side):
        carrier, places = state.units[transport], board.profiles[transport].firing_deck
        for index in army(board, state.side) if places > 0 and on_table(carrier) else range(0):
            unit, profile = state.units[index], board.profiles[index]
            if unit.transport == transport and profile.guns != 0 and places > 0:
                limit_attackers(profile, unit, places, False)
                unit.ready, places = not fled(carrier), places - unit.models


@entry_point
def best_guns(board: Board, state: State, unit: int, target: int) -> int:
    guns = guns_that_bear(board, state, unit, target, loaded_guns(board, state, unit))
    return best_of(board.profiles[unit], guns, target)


@entry_point
def shot_refusal(board: Board, state: State, command: Command) -> Rule:
    """Each named weapon that still has a bearer must be able to fire. If none is named, any one is enough."""
    unit, target, profile = command.unit, command.target, board.profiles[command.unit]
    broken = target_refusal(board, state, command)
    if broken != Rule.KEPT:
        return broken
    if not can_fire_from_there(state, unit) and state.units[unit].models > 0:
        return Rule.NO_FIRING_DECK if is_embarked(state.units[unit]) else Rule.OFF_THE_TABLE
    platform = firing_platform(state, unit)
    if fled(state.units[platform]):
        return Rule.FELL_BACK
    if state.decision.kind == DecisionKind.OVERWATCH.value and state.decision.unit == unit:
        broken = _overwatch_refusal(board, state, unit, target)
        if broken != Rule.KEPT:
            return broken
    if command.weapons & ~profile.guns != 0:
        return Rule.NO_WEAPON
    distance, seen = gap(board, state, platform, target), sees(board, state, platform, target)
    named, refusal = command.weapons != BEST_WEAPONS, Rule.NO_WEAPON
    for index in range(profile.weapon_count):
        if not includes(command.weapons if named else profile.guns, index):
            continue
        if number_used(profile, state.units[unit], index, 0) == 0:
            if living_bearers(profile, state.units[unit], index) != 0:
                if named:
                    return Rule.WEAPON_USED
                refusal = Rule.WEAPON_USED if refusal == Rule.NO_WEAPON else refusal
            continue
        broken = gun_refusal(board, state, unit, index, target, distance, seen)
        if named != (broken == Rule.KEPT):
            return broken
        if broken != Rule.OUT_OF_RANGE or refusal == Rule.NO_WEAPON:  # a short gun's range explains least
            refusal = broken
    return refusal


@not_in_classic(Rule.KEPT)
def _overwatch_refusal(board: Board, state: State, unit: int, target: int) -> Rule:
    if gap(board, state, unit, target) > OVERWATCH_RANGE:
        return Rule.OUT_OF_RANGE
    return Rule.KEPT if sees(board, state, unit, target) else Rule.OUT_OF_SIGHT


@jitable
def shoot(board: Board, state: State, command: Command) -> None:
    unit, target = command.unit, command.target
    guns = best_guns(board, state, unit, target) if command.weapons == BEST_WEAPONS else command.weapons
    state.units[unit].revealed = REVEALED_TURNS
    resolve_attacks(board, state, unit, target, guns)
    overwatch = state.decision.kind == DecisionKind.OVERWATCH.value
    state.units[unit].ready = not overwatch and loaded_guns(board, state, unit) != 0
    settle_wrecks(board, state)
    if overwatch:
        resume(state)
    else:
        finish_shooting(board, state, unit)


@not_in_classic()
def finish_shooting(board: Board, state: State, index: int) -> None:
    """If it has shot, and will shoot no more."""
    unit = state.units[index]
    if unit.used != 0 and not unit.ready and on_table(unit):
        reach_moment(board, state, state.side, When.AFTER_SHOOTING.value, index)


@not_in_classic()
def begin_shooting(board: Board, state: State) -> None:
    _man_firing_decks(board, state)
    reach_for_opponents(board, state, state.side, When.ENEMY_SHOOTING_BEGINS.value)


@not_in_classic()
def end_shooting(board: Board, state: State) -> None:
    """A unit that had guns to spare gives up what it could have used after shooting, but not what just happens."""
    for unit in army(board, state.side):
        if state.units[unit].ready and state.units[unit].used != 0:
            set_off(board, state, state.side, When.AFTER_SHOOTING.value, unit)


@not_in_classic(Rule.NOT_HIDDEN)
def hold_fire_refusal(board: Board, state: State, command: Command) -> Rule:
    return Rule.KEPT if is_hidden(state.units[command.unit]) or may_act(board, state, command.unit) else Rule.NOT_HIDDEN


def shot_chance(board: Board, state: State, command: Command) -> float:
    return chance_to_destroy(
        board, state, command, command.weapons or best_guns(board, state, command.unit, command.target)
    )
