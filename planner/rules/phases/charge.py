"""The charge phase."""

import math

from planner.jit.decorators import entry_point, inlined, jitable
from planner.rules.abilities.choices import may_reroll
from planner.rules.abilities.records import RollKind
from planner.rules.abilities.rerolls import kept_roll, uses_reroll
from planner.rules.abilities.windows import reach_for_opponents, reach_moment
from planner.rules.board import Board, enemies, not_in_classic
from planner.rules.commands import Command, target_refusal
from planner.rules.decisions import interrupt, is_reaction, known_roll, resume
from planner.rules.dice import roll_d6, two_d6_chance, with_reroll
from planner.rules.missions.cards import clear_markers
from planner.rules.phases.eligibility import CHARGE_RANGE, may_intervene_against
from planner.rules.position import NOBODY, DecisionKind, charges_after, on_table
from planner.rules.refusals import Rule
from planner.rules.state import EventKind, State, note
from planner.rules.table.geometry import TURNS, distance_to_line, length
from planner.rules.table.paths import END, START, is_clear, path_length, terrain_allows
from planner.rules.table.units import CONTACT, ENGAGEMENT_RANGE, engagements_at, gap, gap_from, has_room, place
from planner.scenario.checks.consistency import TOLERANCE
from planner.scenario.effects.moments import When

OUT_OF_REACH = 13
STAND_OFFS = (CONTACT, 1 - CONTACT, ENGAGEMENT_RANGE - CONTACT)  # gaps at which a charge may end, the nearest first


@jitable
def may_charge(board: Board, state: State, unit: int) -> bool:
    charger = state.units[unit]
    busy = charger.engagements > 0 or charger.may_not_charge
    busy |= not charges_after(charger, charger.advanced, charger.fell_back)
    if board.profiles[unit].side == state.side and on_table(charger) and not (busy or board.profiles[unit].aircraft):
        for enemy in enemies(board, unit):
            if on_table(state.units[enemy]) and gap(board, state, unit, enemy) <= CHARGE_RANGE:
                return True
    return False


@entry_point
def charge_needed(board: Board, state: State, unit: int, target: int) -> int:
    """The roll that reaches the target. The END waypoint is then where the unit would stand."""
    return _approach(board, state, unit, target, 0)


@jitable
def roll_reaches(board: Board, state: State, unit: int, target: int, roll: int) -> bool:
    """Or any roll, if it is 0. A known roll bounds the search for an exact charge's path."""
    in_reach = gap(board, state, unit, target) <= charge_reach(state, unit, target, roll)
    return (
        in_reach
        and _is_open(board, state, unit, target)
        and _approach(board, state, unit, target, roll) <= (roll or 12)
    )


@inlined
def charge_bonus(state: State, unit: int, target: int) -> int:
    return state.units[unit].modifiers.charge + state.units[target].modifiers.be_charged


@inlined
def charge_reach(state: State, unit: int, target: int, roll: int) -> int:
    """In inches, with this roll, or with any if it is 0. An intervention may have a range of its own."""
    most = (state.decision.inches if state.decision.unit == unit else 0) or CHARGE_RANGE
    return min(max(roll + charge_bonus(state, unit, target), 1), most) if roll > 0 else most


@not_in_classic(True)
def _is_open(board: Board, state: State, unit: int, target: int) -> bool:
    intervenes = state.decision.unit == unit and board.profiles[unit].side != state.side
    return not intervenes or may_intervene_against(board, state, unit, target, state.decision.inches)


@jitable
def _approach(board: Board, state: State, unit: int, target: int, roll: int) -> int:
    """The roll needed. With the `roll` known, the unit takes the best place that it allows."""
    inches = charge_reach(state, unit, target, roll) if roll > 0 else 0
    return _dice_for(state, unit, target, _inches_needed(board, state, unit, target, inches))


@jitable
def _dice_for(state: State, unit: int, target: int, inches: int) -> int:
    if inches > charge_reach(state, unit, target, 0):
        return OUT_OF_REACH
    return min(max(inches - charge_bonus(state, unit, target), 2), OUT_OF_REACH)


@jitable
def _inches_needed(board: Board, state: State, unit: int, target: int, roll: int) -> int:
    enemy, radii = state.units[target], state.units[unit].radius + state.units[target].radius
    most = radii + ((roll or CHARGE_RANGE) + ENGAGEMENT_RANGE if board.ruleset.exact_charges else CHARGE_RANGE)
    way = path_length(board, state, unit, enemy.x, enemy.y, most, target)
    if not on_table(enemy) or way == math.inf:
        return OUT_OF_REACH
    if board.ruleset.exact_charges:
        return _shortest_charge(board, state, unit, target, way, roll)
    return _roll_for(way - radii) if _find_landing(board, state, unit, target) else OUT_OF_REACH


@jitable
def _roll_for(inches: float) -> int:
    return max(2, math.ceil(inches - 2 * TOLERANCE))


@not_in_classic(OUT_OF_REACH)
def _shortest_charge(board: Board, state: State, unit: int, target: int, way: float, roll: int) -> int:
    """The roll must cover both the gap and the move. Of equal places, the nearest that engages the target alone."""
    enemy, end = state.units[target], state.waypoints[END]
    corner = state.waypoints[end.previous]
    across, up = corner.x - enemy.x, corner.y - enemy.y
    before, least = way - length(across, up), max(_roll_for(gap(board, state, unit, target)), roll)
    flying = end.previous == START and before > TOLERANCE
    best, best_alone, landing = OUT_OF_REACH, True, (end.x, end.y)
    for stand_off in STAND_OFFS:
        scale = (state.units[unit].radius + enemy.radius + stand_off) / length(across, up)
        for cosine, sine in TURNS:
            end.x, end.y = (
                enemy.x + scale * (across * cosine - up * sine),
                enemy.y + scale * (across * sine + up * cosine),
            )
            needed = max(least, _roll_for(before + length(end.x - corner.x, end.y - corner.y)))
            if needed > best or (needed == best and best_alone):
                break  # the places further round are further away
            round_it = distance_to_line(enemy.x, enemy.y, corner.x, corner.y, end.x, end.y) >= enemy.radius
            reached = flying or (round_it and is_clear(board, state, unit, target, end.previous, END))
            if reached and has_room(board, state, unit, end.x, end.y):
                needed = max(needed, _roll_for_all_engaged(board, state, unit, end.x, end.y))
                alone = engagements_at(board, state, unit, end.x, end.y) == 1
                if needed < best or (needed == best and alone):
                    best, best_alone, landing = needed, alone, (end.x, end.y)
    end.x, end.y = landing
    return best


@jitable
def _roll_for_all_engaged(board: Board, state: State, unit: int, x: float, y: float) -> int:
    """Every enemy that the unit engages there is one of its targets."""
    needed = 0
    for enemy in enemies(board, unit):
        if on_table(state.units[enemy]) and gap_from(board, state, unit, x, y, enemy) <= ENGAGEMENT_RANGE:
            needed = max(needed, _roll_for(gap(board, state, unit, enemy)))
    return needed


@entry_point
def _needed_for(board: Board, state: State, command: Command, roll: int) -> int:
    """An order may say where the charge is to end, so as to engage several enemies."""
    if command.target == NOBODY:
        return OUT_OF_REACH
    if not board.ruleset.exact_charges or (command.x == 0 and command.y == 0):
        return _approach(board, state, command.unit, command.target, roll)
    return _needed_for_a_place(board, state, command)


@not_in_classic(OUT_OF_REACH)
def _needed_for_a_place(board: Board, state: State, command: Command) -> int:
    unit, x, y = command.unit, command.x, command.y
    way = path_length(board, state, unit, x, y, float(CHARGE_RANGE), NOBODY)
    engages = gap_from(board, state, unit, x, y, command.target) <= ENGAGEMENT_RANGE
    if way == math.inf or not engages or not has_room(board, state, unit, x, y):
        return OUT_OF_REACH
    return _dice_for(state, unit, command.target, max(_roll_for(way), _roll_for_all_engaged(board, state, unit, x, y)))


@jitable
def _find_landing(board: Board, state: State, unit: int, target: int) -> bool:
    """The nearest place in contact that engages the target alone, or else the nearest with room."""
    enemy, end = state.units[target], state.waypoints[END]
    across, up = state.waypoints[end.previous].x - enemy.x, state.waypoints[end.previous].y - enemy.y
    scale = (state.units[unit].radius + enemy.radius + CONTACT) / length(across, up)
    found = False
    for cosine, sine in TURNS:
        x, y = enemy.x + scale * (across * cosine - up * sine), enemy.y + scale * (across * sine + up * cosine)
        if not has_room(board, state, unit, x, y):
            continue
        alone = engagements_at(board, state, unit, x, y) == 1
        if (alone or not found) and terrain_allows(board, state, unit, target, enemy.x, enemy.y, x, y):
            end.x, end.y, found = x, y, True
            if alone:
                break
    return found


@jitable
def charge_refusal(board: Board, state: State, command: Command) -> Rule:
    charger, roll = state.units[command.unit], known_roll(state, command.unit)
    broken = target_refusal(board, state, command)
    if command.target == NOBODY and board.ruleset.exact_charges and roll == 0:  # it rolls first, and then chooses
        return Rule.KEPT if is_reaction(state) or may_charge(board, state, command.unit) else Rule.CANNOT_CHARGE
    if broken != Rule.KEPT:
        return broken
    if charger.may_not_charge or board.profiles[command.unit].aircraft:
        return Rule.BUSY if charger.may_not_charge else Rule.AIRCRAFT
    if not charges_after(charger, False, charger.fell_back):
        return Rule.FELL_BACK
    if not charges_after(charger, charger.advanced, False) or (charger.engagements > 0 and not charger.charged):
        return Rule.CANNOT_CHARGE
    if not _is_open(board, state, command.unit, command.target):
        return Rule.NO_INTERVENTION
    if gap(board, state, command.unit, command.target) > CHARGE_RANGE:
        return Rule.CHARGE_TOO_FAR
    if roll > 0 and _needed_for(board, state, command, roll) > roll:
        return Rule.ROLL_TOO_LOW
    return Rule.KEPT


@jitable
def charge(board: Board, state: State, command: Command) -> None:
    """If the roll misses this target but reaches another, the unit may pick that one."""
    unit, charger = command.unit, state.units[command.unit]
    roll = known = known_roll(state, unit)
    needed = _needed_for(board, state, command, known)
    if known == 0:
        roll = roll_d6(state, 2)
        if roll < needed and _rerolls_at_once(board, state, command, roll):
            roll = roll_d6(state, 2)
        note(state, EventKind.ROLL, unit, command.target, roll).needed = needed
    if roll < needed:
        _fall_short(board, state, unit, roll)
        return
    if board.ruleset.exact_charges and known == 0 and roll > needed:
        _needed_for(board, state, command, roll)
    resume(state)
    place(board, state, unit, state.waypoints[END].x, state.waypoints[END].y)
    clear_markers(board, state, unit)
    charger.ready, charger.charged = False, True
    reach_moment(board, state, board.profiles[unit].side, When.AFTER_CHARGING.value, unit)


@jitable
def _reaches_any(board: Board, state: State, unit: int, roll: int) -> bool:
    reaches = False
    for enemy in enemies(board, unit):
        reaches = reaches or roll_reaches(board, state, unit, enemy, roll)
    return reaches


@jitable
def _fall_short(board: Board, state: State, unit: int, roll: int) -> None:
    side, inches = state.decision.side, state.decision.inches
    chooses = may_reroll(board, state, unit) or _reaches_any(board, state, unit, roll)
    resume(state)
    state.units[unit].ready = chooses
    if chooses:
        interrupt(state, side, DecisionKind.SHORT_CHARGE.value, unit, roll)
        state.decision.inches = inches


@not_in_classic(False)
def _rerolls_at_once(board: Board, state: State, command: Command, roll: int) -> bool:
    """A unit that has named no target keeps a roll that reaches one."""
    unit = state.units[command.unit]
    if state.average or (command.target == NOBODY and _reaches_any(board, state, command.unit, roll)):
        return False
    unit.rerolled = unit.modifiers.reroll_charges != 0 or uses_reroll(board, state, command.unit, RollKind.CHARGE.value)
    return unit.rerolled


@jitable
def reroll_charge(board: Board, state: State, unit: int) -> None:
    """Of one that has fallen short. The unit then chooses again, if it can reach anybody."""
    state.units[unit].rerolled, roll = True, roll_d6(state, 2)
    note(state, EventKind.ROLL, unit, NOBODY, roll).needed = 0
    _fall_short(board, state, unit, roll)


@not_in_classic()
def end_charges(board: Board, state: State) -> None:
    reach_for_opponents(board, state, state.side, When.ENEMY_CHARGES_END.value)


@jitable
def charge_success(state: State, unit: int, needed: int) -> float:
    chance = two_d6_chance(needed)
    return with_reroll(chance) if state.units[unit].modifiers.reroll_charges else chance


def charge_chance(board: Board, state: State, command: Command) -> float:
    chance = charge_success(state, command.unit, _needed_for(board, state, command, 0))
    free = state.units[command.unit].modifiers.reroll_charges
    return with_reroll(chance) if kept_roll(board, state, command.unit) == RollKind.CHARGE and not free else chance
