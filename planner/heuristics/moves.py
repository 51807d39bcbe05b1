"""The places that a unit could move to, and what each has to offer."""

import math
from typing import Annotated

from planner.heuristics.assignment import Errands, assign_errands, turns_to_reach
from planner.heuristics.threat import THROUGH_COVER, points_left, strength, threat_next_turn
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.rules.attack.weapons import rating
from planner.rules.board import UNITS, Board, Kind, army, enemies, includes, team_enemies
from planner.rules.decisions import known_roll
from planner.rules.dice import two_d6_chance
from planner.rules.phases.movement import spot_refusal
from planner.rules.phases.psychic import MEAN_D3, smite_target
from planner.rules.phases.shooting import best_guns
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.geometry import contains, length, nearest_on_line
from planner.rules.table.paths import path_length
from planner.rules.table.units import ENGAGEMENT_RANGE, gap, sees
from planner.rules.what_if import as_if_moved, remember_unit
from planner.scenario.schema import OBJECTIVE_RADIUS

SPOTS = 400
AVERAGE_ADVANCE = 4
MARGIN = 0.1  # inches kept in hand, so that a place can be given to two decimals
HALF_RANGE_BONUS = 1.5  # roughly, for rapid fire and melta
COMPASS = tuple((math.cos(point * math.pi / 8), math.sin(point * math.pi / 8)) for point in range(16))


class Spot(Record):
    x: float
    y: float
    distance: float  # along the path
    objectives: int
    in_cover: bool
    exposure: float  # points that it should lose to the reply
    nearness: float  # to its errand: 1 when there, and a half when a turn away
    staging: float  # the most points that it could remove next turn
    fire: Annotated[list[float], UNITS]  # points that it should remove from each enemy this turn, at range
    melee: Annotated[list[float], UNITS]  # and by charging


class Survey(Record):
    errands: Errands
    attention: Annotated[list[float], UNITS]  # the share of each enemy's reply that falls on any one unit
    count: int
    spots: Annotated[list[Spot], SPOTS]  # the first is where the unit stands


@entry_point
def survey_spots(board: Board, state: State, unit: int, survey: Survey) -> None:
    before = remember_unit(state, unit)
    survey.count, survey.spots[0].x, survey.spots[0].y, survey.spots[0].distance = 1, before.x, before.y, 0.0
    if state.phase == Phase.MOVEMENT and before.ready:
        _gather(board, state, unit, survey)
    for index in range(survey.count - 1, -1, -1):  # so that it ends where it stood
        spot = survey.spots[index]
        as_if_moved(board, state, unit, before, spot.x, spot.y, spot.distance)
        _appraise(board, state, unit, survey, spot)


@entry_point
def size_up(board: Board, state: State, survey: Survey) -> None:
    """What holds for every unit of the side to move. It comes before their surveys."""
    assign_errands(board, state, survey.errands)
    for enemy in team_enemies(board, board.sides[state.side].team):
        total, most = 1e-9, 1e-9
        for unit in army(board, state.side):
            closer = gap(board, state, enemy, unit) - state.units[unit].move / 2
            threat = threat_next_turn(board, state, enemy, unit, closer, True, False)
            total, most = total + threat, max(most, threat)
        survey.attention[enemy] = math.sqrt(most / total)


@jitable
def _gather(board: Board, state: State, unit: int, survey: Survey) -> None:
    mover, radius = state.units[unit], board.profiles[unit].radius
    advance = 0 if mover.engagements > 0 else known_roll(state, unit) or AVERAGE_ADVANCE
    most, stride = mover.move + advance, max(mover.move - MARGIN, 0.0)
    for index in range(board.objective_count):
        marker, rim = board.objectives[index], OBJECTIVE_RADIUS + radius - MARGIN
        _offer_toward(board, state, unit, survey, marker.x, marker.y, rim, most)
        _offer_toward(board, state, unit, survey, marker.x, marker.y, 0.0, most)
        _offer_toward(board, state, unit, survey, marker.x, marker.y, 0.0, mover.move)
        for across, up in COMPASS:
            _offer(board, state, unit, survey, marker.x + rim * across, marker.y + rim * up, most)
        for corner in range(marker.outline.corner_count):  # the shortest way to touch each edge of an area
            p, q = marker.outline.corners[corner], marker.outline.corners[corner + 1]
            x, y = nearest_on_line(mover.x, mover.y, p.x, p.y, q.x, q.y)
            if length(x - mover.x, y - mover.y) < most + radius:
                _offer_toward(board, state, unit, survey, x, y, radius - MARGIN, most)
    for point in range(len(COMPASS)):
        across, up = COMPASS[point]
        for reach in (stride, stride / 2, stride + advance * (1 + point % 2) / 2):
            _offer(board, state, unit, survey, mover.x + reach * across, mover.y + reach * up, most)
    for index in range(board.terrain_count):
        piece = board.terrain[index]
        if piece.kind == Kind.RUIN or piece.kind == Kind.COVER:
            for corner in range(piece.outline.corner_count):
                edge = piece.outline.corners[corner]
                _offer(board, state, unit, survey, (3 * edge.x + piece.x) / 4, (3 * edge.y + piece.y) / 4, most)
            _offer(board, state, unit, survey, piece.x, piece.y, most)
    for index in enemies(board, unit):
        enemy, clear = state.units[index], radius + board.profiles[index].radius + ENGAGEMENT_RANGE + MARGIN
        if on_table(enemy) and gap(board, state, unit, index) < mover.move + board.profiles[unit].useful_range + 12:
            _offer_toward(board, state, unit, survey, enemy.x, enemy.y, clear, mover.move)


@jitable
def _offer_toward(
    board: Board, state: State, unit: int, survey: Survey, x: float, y: float, short: float, most: float
) -> None:
    mover = state.units[unit]
    distance = length(x - mover.x, y - mover.y)
    if distance > short:
        share = min(distance - short, most - MARGIN) / distance
        _offer(board, state, unit, survey, mover.x + share * (x - mover.x), mover.y + share * (y - mover.y), most)


@jitable
def _offer(board: Board, state: State, unit: int, survey: Survey, x: float, y: float, most: float) -> None:
    x, y = math.floor(x * 100 + 0.5) / 100, math.floor(y * 100 + 0.5) / 100
    distance = path_length(board, state, unit, x, y, most, NOBODY)
    if survey.count == SPOTS or not MARGIN < distance <= most or spot_refusal(board, state, unit, x, y) != Rule.KEPT:
        return
    for index in range(board.terrain_count):
        if board.terrain[index].kind == Kind.WALL and contains(board.terrain[index].outline, x, y):
            return
    spot = survey.spots[survey.count]
    spot.x, spot.y, spot.distance = x, y, distance
    survey.count += 1


@jitable
def _appraise(board: Board, state: State, unit: int, survey: Survey, spot: Spot) -> None:
    """The unit stands on the spot."""
    mover, profile, errand = state.units[unit], board.profiles[unit], survey.errands.objective[unit]
    spot.objectives, spot.in_cover = mover.objectives, mover.in_cover
    spot.nearness = 0.0 if errand == NOBODY else 1 / (1 + turns_to_reach(board, state, unit, spot.x, spot.y, errand))
    spot.staging = threat = 0.0
    for enemy in enemies(board, unit):
        spot.fire[enemy] = spot.melee[enemy] = 0.0
        if not on_table(state.units[enemy]):
            continue
        distance, seen = gap(board, state, unit, enemy), sees(board, state, unit, enemy)
        threat += survey.attention[enemy] * threat_next_turn(board, state, enemy, unit, distance, seen, mover.in_cover)
        next_turn = threat_next_turn(board, state, unit, enemy, distance, seen, state.units[enemy].in_cover)
        power = (profile.firepower[enemy] + profile.melee_power[enemy]) * strength(board, state, unit)
        spot.staging = max(spot.staging, next_turn + power / (2 + distance / 6))  # so that far units close in too
        spot.fire[enemy] = _fire(board, state, unit, enemy, distance)
        if not (mover.advanced or mover.fell_back):
            chance = 1.0 if distance <= ENGAGEMENT_RANGE else two_d6_chance(math.ceil(distance))
            spot.melee[enemy] = chance * profile.melee_power[enemy] * strength(board, state, unit)
    struck = smite_target(board, state, unit) if profile.smite else NOBODY
    if struck != NOBODY:
        spot.fire[struck] += MEAN_D3 * board.profiles[struck].wound_worth
    at_stake = points_left(board, state, unit)
    spot.exposure = at_stake * threat / (at_stake + threat)


@jitable
def _fire(board: Board, state: State, unit: int, enemy: int, distance: float) -> float:
    profile, guns = board.profiles[unit], best_guns(board, state, unit, enemy)
    if guns == 0:
        return 0.0
    close = 0
    for index in range(profile.weapon_count):
        weapon = profile.weapons[index]
        better_close = weapon.melta + weapon.rapid_fire.number + weapon.rapid_fire.bonus > 0
        if includes(guns, index) and better_close and distance <= weapon.range / 2:
            close |= 1 << index
    firer = state.units[unit]
    points = rating(profile, firer, guns, enemy) + (HALF_RANGE_BONUS - 1) * rating(profile, firer, close, enemy)
    return points * (THROUGH_COVER if state.units[enemy].in_cover else 1.0)
