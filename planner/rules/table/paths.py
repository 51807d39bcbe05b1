"""The shortest path that a unit's centre can take, round walls, impassable terrain and enemies."""

import math

from planner.jit.decorators import inlined, jitable
from planner.rules.board import Board, Kind, Profile, Terrain, enemies
from planner.rules.position import NOBODY, Phase, on_table
from planner.rules.state import WAYPOINTS, State, Waypoint
from planner.rules.table.geometry import contains, crosses, distance_to_line, length
from planner.rules.table.terrain import first_pieces, pieces_near, pieces_of
from planner.scenario.checks.consistency import TOLERANCE

START, END = 0, 1  # the first two waypoints
EVERY_ENEMY = -2  # in place of the enemy charged, for a path that minds only terrain
SHORT_DETOUR = 2.5  # inches
# A path rounds an enemy by the corners of an octagon that just holds its footprint.
BERTH = 1.09
OCTAGON = tuple((BERTH * math.cos(turn * math.pi / 4), BERTH * math.sin(turn * math.pi / 4)) for turn in range(8))


@jitable
def bars(piece: Terrain, profile: Profile) -> bool:
    return not profile.flies and (piece.kind == Kind.IMPASSABLE or (piece.kind == Kind.WALL and not profile.on_foot))


@jitable
def terrain_allows(
    board: Board, state: State, unit: int, charged: int, ax: float, ay: float, bx: float, by: float
) -> bool:
    """A wall does not stop a unit that starts on it, or one that charges an enemy standing on it."""
    near = _barriers(board, unit) & pieces_near(board, ax, ay, bx, by)
    while near != 0:
        for index in first_pieces(board, near):
            piece, outline = board.terrain[index], board.terrain[index].outline
            if bars(piece, board.profiles[unit]) and (crosses(outline, ax, ay, bx, by) or contains(outline, bx, by)):
                mover, enemy = state.units[unit], state.units[unit if charged < 0 else charged]
                if not (contains(outline, mover.x, mover.y) or contains(outline, enemy.x, enemy.y)):
                    return False
        near &= near - 1
    return True


@inlined
def _barriers(board: Board, unit: int) -> int:
    return pieces_of(board, Kind.IMPASSABLE) | (0 if board.profiles[unit].on_foot else pieces_of(board, Kind.WALL))


@jitable
def is_clear(board: Board, state: State, unit: int, charged: int, first: int, second: int) -> bool:
    if board.profiles[unit].flies:
        return True
    a, b = state.waypoints[first], state.waypoints[second]
    if charged != EVERY_ENEMY and _meets_unit(board, state, unit, charged, a, b):
        return False
    return terrain_allows(board, state, unit, charged, a.x, a.y, b.x, b.y)


@inlined
def _obstacles(board: Board, state: State, unit: int) -> list[int]:
    """The units that it must go round."""
    mover = state.units[unit]
    if board.ruleset.crossing_units and state.phase == Phase.MOVEMENT.value:
        if mover.engagements > 0 and mover.shocked:
            return board.large_units[:0]
        if mover.engagements == 0 and board.profiles[unit].large:
            return board.large_units[: board.large_count]
    return enemies(board, unit)


@jitable
def _meets_unit(board: Board, state: State, unit: int, charged: int, a: Waypoint, b: Waypoint) -> bool:
    x, y, half_across, half_up = (a.x + b.x) / 2, (a.y + b.y) / 2, abs(a.x - b.x) / 2, abs(a.y - b.y) / 2
    for index in _obstacles(board, state, unit):
        enemy, radius = state.units[index], state.units[index].radius
        beside = max(abs(enemy.x - x) - half_across, abs(enemy.y - y) - half_up) < radius + TOLERANCE
        in_the_way = beside and on_table(enemy) and index != charged and index != unit
        if in_the_way and distance_to_line(enemy.x, enemy.y, a.x, a.y, b.x, b.y) < radius:
            return True
    return False


@jitable
def path_length(board: Board, state: State, unit: int, x: float, y: float, most: float, charged: int) -> float:
    """The length of the shortest path, or infinity past `most`. `state.waypoints` then lead back from END to START.

    The footprint of the enemy `charged` is no obstacle. A unit that can fly does so where that is shorter.
    """
    straight_path(state, state.units[unit].x, state.units[unit].y, x, y)
    straight = length(x - state.units[unit].x, y - state.units[unit].y)
    if straight > most + TOLERANCE:
        return math.inf
    if is_clear(board, state, unit, charged, START, END):
        return straight
    flight = straight + board.profiles[unit].flight_cost
    walk = _way_round(board, state, unit, straight, min(most, flight), charged)
    if walk == math.inf and flight <= most + TOLERANCE:
        state.waypoints[END].previous = START
        return flight
    return walk


def last_path(state: State) -> list[tuple[float, float]]:
    """The corners of the path that was last found, from its start to its end."""
    points = [state.waypoints[END]]
    while (previous := points[-1].previous) != START:
        points.append(state.waypoints[previous])
    return [(float(point.x), float(point.y)) for point in (state.waypoints[START], *reversed(points))]


@jitable
def straight_path(state: State, ax: float, ay: float, bx: float, by: float) -> None:
    start, end = state.waypoints[START], state.waypoints[END]
    start.x, start.y, end.x, end.y, end.previous = ax, ay, bx, by, START


@jitable
def _way_round(board: Board, state: State, unit: int, straight: float, most: float, charged: int) -> float:
    if not is_clear(board, state, unit, charged, END, END):  # or every way there would be tried
        return math.inf
    longest, found = straight + SHORT_DETOUR, math.inf
    while found == math.inf and longest < most:  # most detours are short, and a tight bound leaves few waypoints
        found, longest = _shortest_detour(board, state, unit, longest, charged), straight + 4 * (longest - straight)
    return found if found < math.inf else _shortest_detour(board, state, unit, most + TOLERANCE, charged)


@jitable
def _shortest_detour(board: Board, state: State, unit: int, most: float, charged: int) -> float:
    """A* over the waypoints, testing a leg only when it would be an improvement."""
    count, points = _gather_waypoints(board, state, unit, most, charged), state.waypoints
    for index in range(count):
        point = points[index]
        point.cost, point.settled = math.inf, False
        point.remaining = length(points[END].x - point.x, points[END].y - point.y)
    points[START].cost, current = 0.0, START
    while current != END and current != NOBODY:
        here, following, shortest = points[current], NOBODY, math.inf
        here.settled = True
        for index in range(count):
            point = points[index]
            if point.settled:
                continue
            cost = here.cost + length(point.x - here.x, point.y - here.y)
            improves = cost < point.cost and cost + point.remaining <= min(most, points[END].cost)
            if improves and is_clear(board, state, unit, charged, current, index):
                point.cost, point.previous = cost, current
            if point.cost + point.remaining < shortest:
                following, shortest = index, point.cost + point.remaining
        current = following
    return points[END].cost


@jitable
def _gather_waypoints(board: Board, state: State, unit: int, most: float, charged: int) -> int:
    count = END + 1
    for index in range(board.terrain_count):
        piece = board.terrain[index]
        if bars(piece, board.profiles[unit]):
            for corner in range(piece.detour_count):
                count = _add_waypoint(board, state, count, piece.detours[corner].x, piece.detours[corner].y, most)
    if charged == EVERY_ENEMY:
        return count
    start, end = state.waypoints[START], state.waypoints[END]
    for index in _obstacles(board, state, unit):
        enemy, radius = state.units[index], state.units[index].radius
        there, back = length(enemy.x - start.x, enemy.y - start.y), length(enemy.x - end.x, enemy.y - end.y)
        in_reach = there < most + radius and there + back <= most + 2 * BERTH * radius + TOLERANCE
        if on_table(enemy) and in_reach and index != unit:
            for across, up in OCTAGON:
                count = _add_waypoint(board, state, count, enemy.x + across * radius, enemy.y + up * radius, most)
    return count


@jitable
def _add_waypoint(board: Board, state: State, count: int, x: float, y: float, most: float) -> int:
    start, end = state.waypoints[START], state.waypoints[END]
    if count == WAYPOINTS or not (0 < x < board.width and 0 < y < board.depth):
        return count
    if length(x - start.x, y - start.y) + length(x - end.x, y - end.y) > most:
        return count
    state.waypoints[count].x, state.waypoints[count].y = x, y
    return count + 1
