"""The shooting phase. A unit splits its fire by giving an order for each target."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.attack.combat import chance_to_destroy, resolve_attacks
from planner.rules.attack.damage import roll_explosions
from planner.rules.attack.weapons import best_of, living_bearers, number_used, unused
from planner.rules.board import Board, includes
from planner.rules.commands import BEST_WEAPONS, Command, target_refusal
from planner.rules.position import on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import ENGAGEMENT_RANGE, gap

LONE_OPERATIVE_RANGE = 12.0


@jitable
def may_shoot(board: Board, state: State, unit: int) -> bool:
    profile = board.profiles[unit]
    return profile.side == state.side and profile.guns != 0 and not state.units[unit].fell_back


@jitable
def gun_refusal(board: Board, state: State, unit: int, index: int, target: int, distance: float, seen: bool) -> Rule:
    profile, firer = board.profiles[unit], state.units[unit]
    weapon, locked_together = profile.weapons[index], distance <= ENGAGEMENT_RANGE
    if distance > weapon.range:
        return Rule.OUT_OF_RANGE
    if not seen and not weapon.indirect_fire:
        return Rule.OUT_OF_SIGHT
    if firer.advanced and not weapon.assault:
        return Rule.NOT_ASSAULT
    if firer.engagements > 0 and not profile.large and not (weapon.pistol and locked_together):
        return Rule.PISTOLS_ONLY
    if state.units[target].engagements > 0 and not (locked_together or board.profiles[target].large):
        return Rule.TARGET_ENGAGED
    if state.units[target].engagements > 0 and weapon.blast > 0:
        return Rule.BLAST_INTO_MELEE
    if board.profiles[target].lone_operative and distance > LONE_OPERATIVE_RANGE:
        return Rule.LONE_OPERATIVE
    return Rule.KEPT


@entry_point
def guns_that_bear(board: Board, state: State, unit: int, target: int, guns: int) -> int:
    """Those of the guns that may fire at the target."""
    profile, distance = board.profiles[unit], gap(board, state, unit, target)
    if distance > profile.longest_range or not on_table(state.units[target]) or state.units[unit].fell_back:
        return 0
    seen = sees(board, state, unit, target)
    for index in range(profile.weapon_count):
        if includes(guns, index) and gun_refusal(board, state, unit, index, target, distance, seen) != Rule.KEPT:
            guns &= ~(1 << index)
    return guns


@jitable
def loaded_guns(board: Board, state: State, unit: int) -> int:
    return unused(board.profiles[unit], state.units[unit], board.profiles[unit].guns)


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
    if state.units[unit].fell_back:
        return Rule.FELL_BACK
    if command.weapons & ~profile.guns != 0:
        return Rule.NO_WEAPON
    distance, seen = gap(board, state, unit, target), sees(board, state, unit, target)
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


@jitable
def shoot(board: Board, state: State, command: Command) -> None:
    unit, target = command.unit, command.target
    guns = best_guns(board, state, unit, target) if command.weapons == BEST_WEAPONS else command.weapons
    resolve_attacks(board, state, unit, target, guns)
    state.units[unit].ready = loaded_guns(board, state, unit) != 0
    roll_explosions(board, state)


def shot_chance(board: Board, state: State, command: Command) -> float:
    return chance_to_destroy(
        board, state, command, command.weapons or best_guns(board, state, command.unit, command.target)
    )
