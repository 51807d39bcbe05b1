"""What each unit could do in the rest of the turn: its spots, and from each spot whom it could shoot and charge."""

import math
from typing import Annotated

import numpy as np

from planner.clock import Deadline
from planner.errors import InputError, OutOfTime
from planner.heuristics.attacks import harm_this_turn, melee_worth, priority
from planner.heuristics.candidates import Spot
from planner.heuristics.missions import best_action, hiding_worth
from planner.heuristics.objectives import turns_to_reach
from planner.heuristics.shortlist import Shortlist, are_alike, make_shortlist
from planner.heuristics.spending import LAVISH, Spending, find_spending
from planner.heuristics.threat import points_left, strength
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.policies.script_melee import charge_command
from planner.policies.script_shooting import guns_for, shooting_command
from planner.rules.actions import Action, attack_command, move_to
from planner.rules.attack.weapons import rating
from planner.rules.battle import Battle, require_deployed
from planner.rules.board import Board, army, enemies, not_in_classic, team_enemies
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.phases.charge import charge_needed, charge_success, may_charge
from planner.rules.phases.eligibility import CHARGE_RANGE
from planner.rules.phases.shooting import best_guns
from planner.rules.phases.transports import embark_refusal
from planner.rules.position import NOBODY, Phase, in_reserve, is_hidden, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.units import gap
from planner.rules.what_if import as_if_done, as_if_moved, remember_unit

SPOTS, SHOTS, CHARGES = 32, 4, 3  # the most for a unit, and from a spot
LONGEST_CHARGE = 10  # worth a roll


class AttackOption(Record):
    """In place of a shot, it may be to start an action or to hold fire."""

    usual: bool  # the script would make it
    action: int
    card: int
    enemy: int
    weapons: int
    chance: float  # that a charge makes its roll
    harm: float  # the share of what the enemy has left that it should remove
    worth: float  # as the script judges it
    spending: Spending


class SpotOption(Record):
    usual: bool
    action: int  # that takes the unit there
    transport: int  # if that is to embark
    off_table: bool
    spot: Spot
    in_reach: float  # how many objectives it could stand on a turn later
    spending: Spending
    shot_count: int
    charge_count: int
    shots: Annotated[list[AttackOption], SHOTS]  # the best first
    charges: Annotated[list[AttackOption], CHARGES]


class UnitOptions(Record):
    unit: int
    count: int
    spots: Annotated[list[SpotOption], SPOTS]  # the first is where it stands


@entry_point
def add_options(
    board: Board, state: State, places: int, most: int, planned: int, shortlist: Shortlist, options: UnitOptions
) -> None:
    """At `most` so many, which are unlike those that it has.

    It is left at its `planned` spot, or else the script's, so that the next may use its room and need not do its job.
    """
    unit, first, before = options.unit, options.count, remember_unit(state, options.unit)
    make_shortlist(board, state, unit, places, shortlist)
    scripts = shortlist.candidates.spots[shortlist.candidates.usual]
    for index in range(shortlist.count):
        spot, known = shortlist.spots[index], options.count == min(first + most, SPOTS)
        for earlier in range(first):
            known |= are_alike(options.spots[earlier].spot, spot)
        if not known:
            option = options.spots[options.count]
            option.spot, option.action = spot, move_to(state, unit, spot.x, spot.y, spot.travel).action
            option.off_table = spot.travel == 0 and not on_table(before)
            options.count += 1
    if planned == NOBODY:
        planned = int(options.count > 1 and shortlist.spots[1].x == scripts.x and shortlist.spots[1].y == scripts.y)
        options.spots[planned].usual = True
    for index in range(first, options.count):
        option = options.spots[index]
        as_if_moved(board, state, unit, before, option.spot.x, option.spot.y, option.spot.travel)
        for objective in range(0 if in_reserve(state.units[unit]) else board.objective_count):
            turns = turns_to_reach(board, state, unit, option.spot.x, option.spot.y, objective)
            option.in_reach += min(max(1.5 - turns, 0.0), 1.0)
        if _is_to_come(state, unit, Phase.SHOOTING):
            _list_shots(board, state, unit, option)
        if _is_to_come(state, unit, Phase.CHARGE) and may_charge(board, state, unit):
            _list_charges(board, state, unit, option)
        _list_spendings(board, state, options, index)
    if first == 0 and state.phase == Phase.MOVEMENT:
        as_if_moved(board, state, unit, before, before.x, before.y, 0.0)
        _list_transports(board, state, options)
    spot = options.spots[planned].spot
    as_if_moved(board, state, unit, before, spot.x, spot.y, spot.travel)
    as_if_done(state, unit)


@not_in_classic()
def _list_spendings(board: Board, state: State, options: UnitOptions, index: int) -> None:
    unit, option = options.unit, options.spots[index]
    if state.phase == Phase.MOVEMENT:
        stake = (option.spot.holding - option.spot.approach) / max(option.spot.chance, 0.1)
        find_spending(board, state, move_of(options, index), option.spot.chance, stake, LAVISH, option.spending)
    for number in range(option.shot_count + option.charge_count):
        attack = option.shots[number] if number < option.shot_count else option.charges[number - option.shot_count]
        if attack.action == Action.SHOOT or attack.action == Action.CHARGE:
            stake = attack.worth / attack.chance
            find_spending(board, state, attack_of(unit, attack), attack.chance, stake, LAVISH, attack.spending)


@not_in_classic()
def _list_transports(board: Board, state: State, options: UnitOptions) -> None:
    for transport in army(board, state.side):
        command = attack_command(Action.EMBARK, options.unit, transport, BEST_WEAPONS)
        if options.count < SPOTS and embark_refusal(board, state, command) == Rule.KEPT:
            option, here = options.spots[options.count], options.spots[0].spot
            option.action, option.transport, option.off_table = command.action, transport, True
            option.spot.x, option.spot.y, option.spot.chance = here.x, here.y, 1.0
            option.spot.holding = option.spot.approach = here.approach
            option.spot.staging = here.staging
            options.count += 1


@jitable
def _is_to_come(state: State, unit: int, phase: Phase) -> bool:
    return state.phase < phase.value or (state.phase == phase.value and state.units[unit].ready)


@jitable
def _list_shots(board: Board, state: State, unit: int, option: SpotOption) -> None:
    scripts = shooting_command(board, state, unit)
    usual = scripts.target if scripts.action == Action.SHOOT else NOBODY
    for enemy in enemies(board, unit):
        guns = best_guns(board, state, unit, enemy) if scripts.action != Action.WAIT else 0
        if guns != 0:
            fire = harm_this_turn(board, state, unit, enemy)[0]
            worth = fire * priority(board, state, unit, enemy)
            place = _make_room(option.shots, option.shot_count, worth, enemy == usual)
            option.shot_count = min(option.shot_count + 1, SHOTS)
            if place < SHOTS:
                shot = option.shots[place]
                shot.action = Action.SHOOT.value
                shot.enemy, shot.weapons, shot.usual = enemy, guns_for(board, state, unit, enemy, guns), enemy == usual
                if shot.weapons != guns:  # the rest are kept for another target
                    fire = min(fire, rating(board.profiles[unit], state.units[unit], shot.weapons, enemy))
                shot.chance, shot.harm, shot.worth = 1.0, fire / points_left(board, state, enemy), worth
    (card, gain), can_shoot = best_action(board, state, unit), option.shot_count > 0
    if card != NOBODY:
        _list_in_place_of_a_shot(option, Action.ACT, card, gain, scripts.action == Action.ACT)
    if is_hidden(state.units[unit]) if can_shoot else card != NOBODY:
        quiet = scripts.action == Action.HOLD_FIRE or scripts.action == Action.WAIT
        _list_in_place_of_a_shot(option, Action.HOLD_FIRE, NOBODY, hiding_worth(board, state, unit, 0.0), quiet)


@jitable
def _list_in_place_of_a_shot(option: SpotOption, action: Action, card: int, worth: float, usual: bool) -> None:
    shot = option.shots[_make_room(option.shots, option.shot_count, math.inf, usual)]
    option.shot_count = min(option.shot_count + 1, SHOTS)
    shot.action, shot.card, shot.enemy, shot.weapons, shot.usual = action.value, card, 0, BEST_WEAPONS, usual
    shot.chance, shot.harm, shot.worth = 1.0, 0.0, worth


@jitable
def _list_charges(board: Board, state: State, unit: int, option: SpotOption) -> None:
    usual = charge_command(board, state, unit).target
    for enemy in enemies(board, unit):
        if not on_table(state.units[enemy]) or gap(board, state, unit, enemy) > CHARGE_RANGE:
            continue
        needed = charge_needed(board, state, unit, enemy)
        if needed <= LONGEST_CHARGE:
            chance = charge_success(state, unit, needed)
            worth = chance * melee_worth(board, state, unit, enemy)
            place = _make_room(option.charges, option.charge_count, worth, enemy == usual)
            option.charge_count = min(option.charge_count + 1, CHARGES)
            if place < CHARGES:
                blows = board.profiles[unit].melee_power[enemy] * strength(board, state, unit)
                charge = option.charges[place]
                charge.action = Action.CHARGE.value
                charge.enemy, charge.weapons, charge.usual = enemy, BEST_WEAPONS, enemy == usual
                charge.chance, charge.worth = chance, worth
                charge.harm = chance * min(blows / points_left(board, state, enemy), 1.0)


@jitable
def _make_room(attacks: list[AttackOption], count: int, worth: float, usual: bool) -> int:
    """The place for one more, where the script's comes first. The worst may drop off the end."""
    place = count
    while place > 0 and (usual or (worth > attacks[place - 1].worth and not attacks[place - 1].usual)):
        if place < len(attacks):
            attacks[place] = attacks[place - 1]
        place -= 1
    return place


@jitable
def move_of(options: UnitOptions, spot: int) -> Command:
    option = options.spots[spot]
    transport = option.transport if option.action == Action.EMBARK else NOBODY
    return Command(option.action, options.unit, transport, BEST_WEAPONS, option.spot.x, option.spot.y)


@jitable
def attack_of(unit: int, option: AttackOption) -> Command:
    is_attack = option.action == Action.SHOOT or option.action == Action.CHARGE
    return Command(option.action, unit, option.enemy if is_attack else option.card, option.weapons, 0.0, 0.0)


def options_now(battle: Battle, places: int, deadline: Deadline) -> list[UnitOptions]:
    """In the order in which the units move: the foremost first, since they make room for the others.

    Passengers go before their transport, and reserves last.
    """
    require_deployed(battle)
    (board, state), shortlist = battle.snapshot(), Shortlist.blank()
    units = [unit for unit in army(board, state.side) if on_table(state.units[unit]) or state.units[unit].ready]
    if not units:
        raise InputError("the side to move has no unit on the table, so there is no turn to plan.")
    foes = [enemy for enemy in team_enemies(board, board.sides[state.side].team) if on_table(state.units[enemy])]
    at = np.array([(unit.x, unit.y) for unit in state.units[: board.unit_count]])
    distances = np.linalg.norm(at[:, None] - at[foes], axis=2).min(axis=1, initial=np.inf)
    options = UnitOptions.blanks(len(units))

    def rank(unit: int) -> tuple[bool, float, bool]:
        return in_reserve(state.units[unit]), distances[unit], on_table(state.units[unit])

    for own, unit in zip(options, sorted(units, key=rank), strict=True):
        if deadline.passed:
            raise OutOfTime("time ran out while the units' options were being worked out. Allow more time.")
        own.unit = unit
        add_options(board, state, places, SPOTS, NOBODY, shortlist, own)
    return options


def widen(battle: Battle, options: list[UnitOptions], planned: list[int], most: int) -> None:
    """Add the spots that have become good, or free, now that friends mean to go to their `planned` ones."""
    (board, state), shortlist = battle.snapshot(), Shortlist.blank()
    for own, spot in zip(options, planned, strict=True):
        add_options(board, state, 0, most, spot, shortlist, own)
