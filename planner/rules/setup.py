"""From a scenario to the engine's records."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

import shapely

from planner.jit.decorators import entry_point
from planner.rules import board as records
from planner.rules.abilities.granting import grant, grant_to_weapon
from planner.rules.abilities.setup import all_effects, fill_effects
from planner.rules.attack.damage import NEVER, recount
from planner.rules.attack.ratings import rate_weapons
from planner.rules.board import Board, ClassicBoard, Kind, TournamentBoard, army
from planner.rules.missions.cards import place_opening_markers
from planner.rules.missions.setup import card_set, fill_mission
from planner.rules.phases.reserves import LAST_ROUND
from planner.rules.phases.shooting import REVEALED_TURNS
from planner.rules.position import NOBODY, Location, is_embarked, on_table
from planner.rules.ruleset import RULESETS
from planner.rules.state import State
from planner.rules.status.reading import StatusReader
from planner.rules.table.footprints import radius_of_survivors
from planner.rules.table.terrain import index_terrain
from planner.rules.table.units import engagements_at, survey
from planner.scenario import limits, schema
from planner.scenario.abilities import UNIT_ABILITIES, modelled, words
from planner.scenario.checks.tournament import points_of
from planner.scenario.keywords import LARGE, ON_FOOT
from planner.scenario.regions import area_sites, territory_of
from planner.scenario.values import name_key

CLEARANCE = 0.05  # inches by which a path clears a corner
FLIGHT_COST = 2.0


def build_board(scenario: schema.Scenario) -> Board:
    board, units = (TournamentBoard if all_effects(scenario) else ClassicBoard).blank(), scenario.units
    board.width, board.depth = scenario.table.width, scenario.table.depth
    board.ruleset = RULESETS[scenario.rules]
    _fill_sides(board, scenario)
    board.unit_count, board.terrain_count = len(units), len(scenario.terrain)
    board.objective_count = len(scenario.objectives)
    for record, piece in zip(board.terrain, scenario.terrain, strict=False):
        _fill_terrain(record, piece)
    index_terrain(board)
    for site, number in area_sites(scenario).items() if board.ruleset.terrain_areas else ():
        board.terrain[number].site, board.pieces_by_site[site] = 1 << site, number
    for marker, objective in zip(board.objectives, scenario.objectives, strict=False):
        marker.points = marker.worth = objective.points
        marker.x, marker.y = objective.at or _fill_outline(marker.outline, objective.polygon or [])
    keywords = [{" ".join(words(keyword)) for keyword in unit.keywords} for unit in units]
    for index, unit in enumerate(units):
        _fill_profile(board.profiles[index], unit, keywords)
        _apply_ruleset(board, index, units)
    large = [unit for unit in range(len(units)) if board.profiles[unit].large]
    board.large_count, board.large_units[: len(large)] = len(large), large
    fill_mission(board, scenario)
    fill_effects(board, scenario)
    rate_weapons(board, opening_state(scenario, board, full_strength=True))
    return board


def opening_state(scenario: schema.Scenario, board: Board, *, full_strength: bool = False) -> State:
    """The position as the scenario gives it, before any phase has begun."""
    state = State.blank()
    state.battle_round, state.side = scenario.round, scenario.side_to_move
    state.score[: board.side_count] = [side.score for side in scenario.sides]
    for scorecard, side in zip(state.scorecards, scenario.sides, strict=False):
        scorecard.primary, scorecard.secondary = side.score - side.secondary_score, side.secondary_score
        scorecard.hand, scorecard.deck = card_set(scenario, side.fixed + side.hand), card_set(scenario, side.deck)
    for resources, side in zip(state.resources, scenario.sides, strict=False):
        resources.command_points = side.command_points
    place_opening_markers(board, state)
    numbers = {name_key(unit.name): number for number, unit in enumerate(scenario.units)}
    for record, unit in zip(state.units, scenario.units, strict=False):
        record.location = Location.TABLE if full_strength else Location[unit.location.upper()]
        aboard = unit.embarked and unit.survivors and not full_strength
        record.transport = numbers[name_key(str(unit.embarked))] if aboard else NOBODY
        record.x, record.y = unit.at if unit.at and unit.location == "table" else (0, 0)
        record.shocked, record.revealed = unit.shocked, REVEALED_TURNS * unit.revealed
        record.has_arrived = unit.location == "table" or scenario.round > LAST_ROUND
        for index, group in enumerate(unit.models):
            record.alive[index] = group.count if full_strength else group.count - group.lost
            record.hurt[index] = 0 if full_strength else group.wounds_lost
        record.radius = 0 if full_strength else unit.status.radius or 0
    reader = StatusReader(scenario, board, state)
    if not full_strength:
        reader.read()
    take_positions(board, state)
    reader.read_beginnings()
    undeployed = any(unit.location == Location.UNDEPLOYED for unit in state.units[: board.unit_count])
    if undeployed or scenario.phase == "deployment":
        state.battle_round = 0
    return state


def _fill_sides(board: Board, scenario: schema.Scenario) -> None:
    board.side_count, board.team_count, teams = len(scenario.sides), len(scenario.teams), list[int]()
    for number, side in enumerate(scenario.sides):
        record, others = board.sides[number], sorted(scenario.opponents(number), key=lambda other: other < number)
        record.team, record.first_unit, record.army_size = scenario.team_of(number), len(teams), len(side.units)
        record.opponent_count, record.opponents[: len(others)] = len(others), others
        record.points = points_of(side.units)
        if side.zone:
            _fill_outline(record.zone, side.zone)
        if scenario.cards:
            _fill_outline(record.territory, territory_of(scenario, number).exterior.coords[:-1])
        for unit in army(board, number):
            board.profiles[unit].side, board.profiles[unit].team = number, record.team
            teams.append(record.team)
    for number, team in enumerate(board.teams[: board.team_count]):
        ours, theirs = ([unit for unit, its in enumerate(teams) if (its == number) == own] for own in (True, False))
        team.unit_count, team.units[: len(ours)] = len(ours), ours
        team.enemy_count, team.enemies[: len(theirs)] = len(theirs), theirs


def _fill_outline(outline: records.Outline, polygon: list[tuple[float, float]]) -> tuple[float, float]:
    """Returns a point well inside."""
    shape = shapely.Polygon(polygon)
    outline.left, outline.bottom, outline.right, outline.top = shape.bounds
    outline.corner_count = len(polygon)
    _fill_points(outline.corners, [*polygon, polygon[0]])
    inside = shape.representative_point()
    return inside.x, inside.y


def _fill_points(points: list[records.Point], places: Sequence[tuple[float, float]]) -> None:
    for point, place in zip(points, places, strict=False):
        point.x, point.y = place


def _fill_terrain(record: records.Terrain, piece: schema.Terrain) -> None:
    record.kind = Kind[piece.kind.upper()]
    record.x, record.y = _fill_outline(record.outline, piece.polygon)
    detours = shapely.Polygon(piece.polygon).buffer(CLEARANCE, join_style="mitre", mitre_limit=50).exterior.coords[:-1]
    record.detour_count = min(len(detours), limits.CORNERS)
    _fill_points(record.detours, detours)


def _fill_profile(profile: records.Profile, unit: schema.Unit, keywords: list[set[str]]) -> None:
    profile.radius, profile.points = unit.radius, unit.points
    profile.models = sum(group.count for group in unit.models)
    profile.wounds = sum(group.count * group.wounds for group in unit.models)
    profile.wound_worth = max(unit.points, 1) / profile.wounds
    profile.fortification, profile.titanic = "fortification" in unit.keywords, "titanic" in unit.keywords
    profile.dedicated_transport = "dedicated transport" in unit.keywords
    profile.on_foot, profile.large = not ON_FOOT.isdisjoint(unit.keywords), not LARGE.isdisjoint(unit.keywords)
    profile.feel_no_pain, profile.group_count = NEVER, len(unit.models)
    grant(profile, modelled(unit.abilities, UNIT_ABILITIES))
    for index, group in enumerate(unit.models):
        record = profile.groups[index]
        record.models, record.invulnerable = group.count, group.invulnerable or NEVER
        record.base = group.base / 2 / schema.MM_PER_INCH
        led = any(each.character for each in unit.models)
        record.is_character = group.character if led else "character" in unit.keywords
        for stat in ("move", "toughness", "save", "wounds", "leadership", "control", "character"):
            setattr(record, stat, getattr(group, stat))
        _arm_group(profile, index, group, keywords)


def _apply_ruleset(board: Board, index: int, units: list[schema.Unit]) -> None:
    profile, rules, unit = board.profiles[index], board.ruleset, units[index]
    flies, profile.own_moves = "fly" in unit.keywords, rules.own_moves
    profile.flies = flies and (profile.hover or not rules.costly_flight)
    profile.flight_cost = FLIGHT_COST if flies else math.inf
    if rules.reserves_and_transports:
        profile.aircraft = "aircraft" in unit.keywords
    if rules.reserves_and_transports and unit.transport:
        profile.capacity = unit.transport.capacity
        for friend in army(board, profile.side):
            profile.admits[friend] = unit.transport.admits(units[friend])


def _arm_group(profile: records.Profile, index: int, group: schema.ModelGroup, keywords: list[set[str]]) -> None:
    slots: list[list[int]] = []  # for each weapon, where its profiles went
    for weapon in group.weapons:
        slots.append([profile.weapon_count + offset for offset in range(len(weapon.profiles))])
        profile.weapon_count += len(weapon.profiles)
        for slot, stats in zip(slots[-1], weapon.profiles, strict=True):
            profile.weapons[slot].group = index
            _fill_weapon(profile.weapons[slot], stats, keywords)
            if stats.range:
                profile.guns |= 1 << slot
                profile.longest_range = max(profile.longest_range, stats.range)
            else:
                profile.melee_weapons |= 1 << slot
    _deal_weapons(profile, group, slots)
    _mark_alternatives(profile, slots)


def _fill_weapon(weapon: records.Weapon, stats: schema.Profile, keywords: list[set[str]]) -> None:
    weapon.melee, weapon.range = not stats.range, stats.range
    weapon.attacks.number, weapon.attacks.sides, weapon.attacks.bonus = stats.attacks
    weapon.damage.number, weapon.damage.sides, weapon.damage.bonus = stats.damage
    weapon.skill, weapon.strength, weapon.ap = stats.skill or NEVER, stats.strength, stats.ap
    weapon.critical_hit = 6
    grant_to_weapon(weapon, stats.abilities, keywords)


def _deal_weapons(profile: records.Profile, group: schema.ModelGroup, slots: list[list[int]]) -> None:
    """Deal each kind of weapon round the models, the rarest first, since the first models are the last to die."""
    dealt: Counter[tuple[bool, bool]] = Counter()
    everyone = (1 << group.count) - 1
    counts = [weapon.count or group.count for weapon in group.weapons]
    for count, profiles in sorted(zip(counts, slots, strict=True)):
        first = profile.weapons[profiles[0]]
        kind = first.melee, first.pistol or first.extra_attacks
        each, spare = divmod(count, group.count)
        some = sum(1 << (dealt[kind] + offset) % group.count for offset in range(spare))
        dealt[kind] += spare
        for slot in profiles:
            weapon = profile.weapons[slot]
            weapon.bearers, weapon.each, weapon.one_more = (everyone, each, some) if each else (some, 1, 0)


def _mark_alternatives(profile: records.Profile, slots: list[list[int]]) -> None:
    """A model uses one profile of a weapon, one melee weapon, and its pistols or its other guns."""
    weapon_of = {slot: number for number, profiles in enumerate(slots) for slot in profiles}

    def priority(slot: int) -> tuple[int, bool, int]:
        return int(profile.weapons[slot].bearers).bit_count(), profile.weapons[slot].pistol, slot

    for slot, other in permutations(weapon_of, 2):
        weapon, alternative = profile.weapons[slot], profile.weapons[other]
        if weapon.melee:
            exclusive = not (weapon.extra_attacks or alternative.extra_attacks)
        else:
            exclusive = weapon.pistol != alternative.pistol and not profile.large
        if weapon.melee == alternative.melee and (exclusive or weapon_of[slot] == weapon_of[other]):
            weapon.excludes |= 1 << other
            weapon.yields_to |= (priority(other) < priority(slot)) << other
            weapon.replaced_by |= int(weapon.bearers & ~alternative.bearers == 0) << other


@entry_point
def take_positions(board: Board, state: State) -> None:
    """Work out what follows from each unit's place, `alive` and `hurt`."""
    for index in range(board.unit_count):
        profile, unit = board.profiles[index], state.units[index]
        recount(profile, unit)
        usual = radius_of_survivors(profile, unit) if board.ruleset.shrinking_footprints else profile.radius
        unit.radius = unit.radius or usual
        if unit.models == 0:
            unit.location, unit.radius = Location.DESTROYED.value, profile.radius
        unit.wounds = 0
        for group in range(profile.group_count):
            unit.wounds += unit.alive[group] * profile.groups[group].wounds - unit.hurt[group]
    for index in range(board.unit_count):
        unit = state.units[index]
        if on_table(unit):
            survey(board, state, index)
            unit.engagements = engagements_at(board, state, index, unit.x, unit.y)
        elif is_embarked(unit):
            unit.x, unit.y = state.units[unit.transport].x, state.units[unit.transport].y
