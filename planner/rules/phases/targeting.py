"""Which guns may fire at which enemies."""

import math

from planner.jit.decorators import entry_point, inlined, jitable
from planner.rules.attack.weapons import unused
from planner.rules.board import Board, includes
from planner.rules.position import Phase, firing_platform, fled, is_embarked, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import ENGAGEMENT_RANGE, gap

LONE_OPERATIVE_RANGE = 12.0
OVERWATCH_RANGE = 24.0


@jitable
def gun_refusal(board: Board, state: State, unit: int, index: int, target: int, distance: float, seen: bool) -> Rule:
    platform = firing_platform(state, unit)
    profile, firer = board.profiles[platform], state.units[platform]
    weapon, locked_together = board.profiles[unit].weapons[index], distance <= ENGAGEMENT_RANGE
    if distance > weapon.range:
        return Rule.OUT_OF_RANGE
    if not seen and not weapon.indirect_fire:
        return Rule.OUT_OF_SIGHT
    if not seen and board.ruleset.indirect_needs_calm and (firer.advanced or firer.engagements > 0):
        return Rule.NOT_CALM
    if platform != unit and weapon.one_shot:
        return Rule.NO_FIRING_DECK
    if firer.advanced and not weapon.assault and firer.modifiers.shoots_after_advancing == 0:
        return Rule.NOT_ASSAULT
    if firer.engagements > 0 and not profile.large and not (weapon.pistol and locked_together):
        return Rule.PISTOLS_ONLY
    if state.units[target].engagements > 0 and not (locked_together or board.profiles[target].large):
        return Rule.TARGET_ENGAGED
    if state.units[target].engagements > 0 and weapon.blast > 0:
        return Rule.BLAST_INTO_MELEE
    return Rule.LONE_OPERATIVE if distance > targeted_within(board, state, target) else Rule.KEPT


@inlined
def targeted_within(board: Board, state: State, unit: int) -> float:
    own, granted = (
        LONE_OPERATIVE_RANGE if board.profiles[unit].lone_operative else math.inf,
        state.units[unit].modifiers,
    )
    return min(own, granted.targeted_within) if granted.targeted_within > 0 else own


@entry_point
def guns_that_bear(board: Board, state: State, unit: int, target: int, guns: int) -> int:
    """Those of the guns that may fire at the target."""
    profile, platform = board.profiles[unit], firing_platform(state, unit)
    distance = gap(board, state, platform, target)
    if distance > profile.longest_range or not on_table(state.units[target]) or fled(state.units[platform]):
        return 0
    if not can_fire_from_there(state, unit):
        return 0
    seen = sees(board, state, platform, target)
    for index in range(profile.weapon_count):
        if includes(guns, index) and gun_refusal(board, state, unit, index, target, distance, seen) != Rule.KEPT:
            guns &= ~(1 << index)
    return guns


@inlined
def can_fire_from_there(state: State, index: int) -> bool:
    unit = state.units[index]
    return on_table(unit) or (is_embarked(unit) and unit.ready and state.phase == Phase.SHOOTING.value)


@jitable
def loaded_guns(board: Board, state: State, unit: int) -> int:
    return unused(board.profiles[unit], state.units[unit], board.profiles[unit].guns)
