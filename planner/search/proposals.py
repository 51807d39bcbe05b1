"""The few orders that are worth a unit's thought, the most promising first."""

import math

from planner.heuristics.attacks import priority
from planner.heuristics.moves import Spot, Survey, size_up, survey_spots
from planner.heuristics.threat import points_left
from planner.jit.decorators import jitable
from planner.mcts.tree import Numbers
from planner.policies.following import CompiledPlan
from planner.policies.script import script_command_for
from planner.rules.actions import Action, attack_command, goes_to_a_place, move_to, plain_command
from planner.rules.attack.weapons import rating
from planner.rules.board import Board, enemies, includes
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import known_roll
from planner.rules.phases.charge import OUT_OF_REACH, charge_needed
from planner.rules.phases.shooting import best_guns
from planner.rules.position import NOBODY, Phase
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.search.codes import decode, encode

MOST_TARGETS = 4
ALIKE = 1.0  # inches between places that are as good as one
APART = 2.0  # and between those that are worth playing out for their difference alone
ON_AN_OBJECTIVE = 40.0  # army points
A_GOAL = 10.0  # times as tempting
LONG_ADVANCE = 5.0  # army points off a place for each inch of advance that it needs
# Weights for (holding, attacking, safety, nearing its errand, staging).
STYLES = (
    (1.0, 1.0, 0.4, 40.0, 0.3),  # even
    (0.3, 2.0, 0.1, 10.0, 0.5),  # fierce
    (0.5, 0.5, 2.0, 10.0, 0.1),  # wary
    (0.0, 0.2, 0.1, 100.0, 0.1),  # hasty
)


@jitable
def propose(board: Board, state: State, usual: Command, plan: CompiledPlan, survey: Survey, codes: Numbers) -> int:
    """Fill in legal orders for the unit of the `usual` one, which comes first, and say how many."""
    unit = usual.unit
    count = _add(board, state, usual, codes, 0)
    count = _add(board, state, script_command_for(board, state, unit), codes, count)
    if state.phase == Phase.MOVEMENT:
        count = _add_moves(board, state, unit, plan, survey, codes, count)
    elif state.phase != Phase.PSYCHIC:
        count = _add_attacks(board, state, unit, plan, codes, count)
    pointless = state.phase == Phase.SHOOTING and count > 0 and not _has_hazard(board, unit)
    return count if pointless else _add(board, state, plain_command(Action.WAIT, unit), codes, count)


@jitable
def add_places(
    board: Board, state: State, plan: CompiledPlan, survey: Survey, codes: Numbers, count: int, places: int
) -> int:
    """After `propose` for a move: so many more places, each the best that is well apart from those listed."""
    unit = decode(codes[0]).unit
    for _ in range(places):
        best, most = 0, -math.inf
        for index in range(1, survey.count):
            merit = spot_merit(board, state, unit, plan, survey.spots[index], STYLES[0])
            if merit > most and _is_apart(survey.spots[index], codes, count):
                best, most = index, merit
        if best == 0:
            break
        count = _add(board, state, move_to_spot(state, unit, survey.spots[best]), codes, count)
    return count


@jitable
def _is_apart(spot: Spot, codes: Numbers, count: int) -> bool:
    for earlier in range(count):
        other = decode(codes[earlier])
        if goes_to_a_place(other.action) and length(other.x - spot.x, other.y - spot.y) < APART:
            return False
    return True


@jitable
def _add(board: Board, state: State, command: Command, codes: Numbers, count: int) -> int:
    code = encode(command)
    for earlier in range(count):
        other = decode(codes[earlier])
        moves_alike = other.action == command.action and length(other.x - command.x, other.y - command.y) < ALIKE
        if codes[earlier] == code or (goes_to_a_place(command.action) and moves_alike):
            return count
    codes[count] = code
    return count + (refusal(board, state, decode(code)) == Rule.KEPT)


@jitable
def _has_hazard(board: Board, unit: int) -> bool:
    hazard = False
    for index in range(board.profiles[unit].weapon_count):
        hazard |= board.profiles[unit].weapons[index].hazardous
    return hazard


@jitable
def _add_moves(
    board: Board, state: State, unit: int, plan: CompiledPlan, survey: Survey, codes: Numbers, count: int
) -> int:
    size_up(board, state, survey)
    survey_spots(board, state, unit, survey)
    for purpose in range(board.objective_count + len(STYLES)):
        objective = purpose - 1 if 0 < purpose <= board.objective_count else NOBODY
        weights = STYLES[max(purpose - board.objective_count, 0)]
        best, most = 0, -math.inf
        for index in range(survey.count):
            spot = survey.spots[index]
            if objective == NOBODY or includes(spot.objectives, objective):
                merit = spot_merit(board, state, unit, plan, spot, weights)
                if merit > most:
                    best, most = index, merit
        if best > 0:
            count = _add(board, state, move_to_spot(state, unit, survey.spots[best]), codes, count)
    return count


@jitable
def spot_merit(
    board: Board, state: State, unit: int, plan: CompiledPlan, spot: Spot, weights: tuple[float, ...]
) -> float:
    holding, attacking, safety, nearing, staging = weights
    attack = 0.0
    for enemy in enemies(board, unit):
        harm = min(spot.fire[enemy] + spot.melee[enemy], points_left(board, state, enemy))
        attack = max(attack, harm * (A_GOAL if plan.to_destroy[enemy] else 1.0))
    merit = holding * ON_AN_OBJECTIVE * (spot.objectives != 0) + attacking * attack - safety * spot.exposure
    merit -= LONG_ADVANCE * max(spot.distance - state.units[unit].move, 0.0) * (known_roll(state, unit) == 0)
    return merit + nearing * spot.nearness + staging * spot.staging


@jitable
def _add_attacks(board: Board, state: State, unit: int, plan: CompiledPlan, codes: Numbers, count: int) -> int:
    ceiling = math.inf
    for _ in range(MOST_TARGETS):
        best, most = plain_command(Action.WAIT, unit), 0.0
        for enemy in enemies(board, unit):
            command, harm = attack_on(board, state, unit, enemy)
            if harm > 0:
                appeal = harm * priority(board, state, unit, enemy) * (A_GOAL if plan.to_destroy[enemy] else 1.0)
                appeal *= 1 - enemy * 1e-9  # so that twins take their turns
                if most < appeal < ceiling:
                    best, most = command, appeal
        if most == 0:
            break
        count, ceiling = _add(board, state, best, codes, count), most
    return count


@jitable
def attack_on(board: Board, state: State, unit: int, enemy: int) -> tuple[Command, float]:
    """This phase's attack, and roughly the points that it should remove."""
    profile, left = board.profiles[unit], points_left(board, state, enemy)
    if state.phase == Phase.SHOOTING:
        guns = best_guns(board, state, unit, enemy)
        harm = rating(profile, state.units[unit], guns, enemy)
        return attack_command(Action.SHOOT, unit, enemy, guns), min(harm, left)
    action = Action.CHARGE if state.phase == Phase.CHARGE else Action.FIGHT
    command = attack_command(action, unit, enemy, BEST_WEAPONS)
    possible = refusal(board, state, command) == Rule.KEPT
    if possible and action == Action.CHARGE:
        possible = charge_needed(board, state, unit, enemy) < OUT_OF_REACH
    return command, min(profile.melee_power[enemy] + 1, left) * possible


@jitable
def move_to_spot(state: State, unit: int, spot: Spot) -> Command:
    return move_to(state, unit, spot.x, spot.y, spot.distance)
