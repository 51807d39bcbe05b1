"""Scenarios to order: random armies or the user's, on a random table or a tournament layout."""

import math
import os
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from numbers import Integral
from pathlib import Path

import shapely

from planner import arguments
from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.checks.consistency import placement_fault
from planner.scenario.dataset.layouts import load_layout
from planner.scenario.files import load_army
from planner.scenario.generation.deployment import NoRoom, covered_area, deploy
from planner.scenario.generation.ground import Ground
from planner.scenario.generation.lineup import TWO_SIDES, Lineup
from planner.scenario.generation.matchup import deploy_armies
from planner.scenario.generation.tables import random_ground, tables_for, turned, zone_depth, zones_on
from planner.scenario.generation.terms import CLASSIC, Terms, rules_named, warn_of_cards_left_out
from planner.scenario.reading.document import read_document
from planner.scenario.schema import Army, Scenario, Unit

SMALL_GAME = 1000  # the most points a team that the smallest table is used for
FULLEST_ZONE = 0.45  # the share of a deployment zone that a team may cover, if there is a larger table


def generate_scenario(
    units: int | None = None,
    *,
    seed: int = 0,
    sides: int | None = None,
    teams: bool = False,
    armies: Sequence[str | Path] = (),
    layout: str | None = None,
    rules: str | None = None,
    mission: str | None = None,
    secondaries: str | None = None,
    deployed: bool = True,
) -> Scenario:
    """Every side gets the same `units` random units, or else its own file of `armies`.

    With `teams` the sides make two teams, which take turns. There are then four by default, and otherwise two.
    The `rules` are tournament for two `armies`, or with any of the last three arguments, and otherwise classic.
    """
    seed = int(seed) if isinstance(seed, Integral) else seed  # `random` refuses NumPy's
    example = 'such as ["red.yaml", "blue.yaml"]'
    units = None if units is None else arguments.whole_number("units", units)
    sides = None if sides is None else arguments.whole_number("sides", sides)
    armies = arguments.several("armies", armies or (), str | os.PathLike, f"a list of files, {example}")
    layout = layout if layout is None else arguments.instance("layout", layout, str, "a name from `warplan list`")
    for name, text in {"rules": rules, "mission": mission, "secondaries": secondaries}.items():
        arguments.instance(name, "" if text is None else text, str, "a name")
    usual = "tournament" if len(armies) == 2 or mission or secondaries or not deployed else "classic"
    terms = Terms(rules_named(rules or usual), mission, secondaries, bool(deployed))
    if (units is None) == (not armies):
        raise InputError(f"give either the number of units a side, or armies {example}.")
    if armies and sides not in (None, len(armies)):
        raise InputError(f"{sides} sides need {sides} army files, not {len(armies)}. A file may be given twice.")
    lineup = Lineup((len(armies) or (4 if teams else 2)) if sides is None else sides, teams)
    if layout is not None and lineup.team_count > 2:
        raise InputError(
            f"a tournament layout has two deployment zones, too few for {lineup.sides} sides that play alone. "
            "Put them in teams, or leave out the layout."
        )
    if units is None:
        forces = [load_army(Path(file)) for file in armies]
    else:
        most = min(limits.UNITS_A_SIDE, limits.UNITS // lineup.sides)
        if not 1 <= units <= most:
            raise InputError(f"each of {lineup.sides} sides has from 1 to {most} units, not {units}.")
        if layout is None and terms == CLASSIC:
            return _symmetric_scenario(units, lineup, seed)
        forces = lineup.sides * [generate_army(units, seed=seed)]
    scenario = put_on_table(forces, layout, lineup, seed=seed, terms=terms)
    warn_of_cards_left_out(scenario)
    return scenario


def put_on_table(
    armies: Sequence[Army], layout: str | None, lineup: Lineup = TWO_SIDES, *, seed: int, terms: Terms
) -> Scenario:
    """On the layout of that name, or else on a random table."""
    if (total := sum(len(army.units) for army in armies)) > limits.UNITS:
        raise InputError(f"the armies have {total} units in all, and the limit is {limits.UNITS}. Remove some.")
    if layout is None:
        return deploy_on_random_ground(armies, lineup, seed=seed, terms=terms)
    return deploy_armies(armies, load_layout(layout, terms.rules), lineup, seed=seed, terms=terms)


def generate_army(units: int, *, seed: int = 0) -> Army:
    return Army(units=_army(units, random.Random(f"{units} {seed}")))


def deploy_on_random_ground(
    armies: Sequence[Army], lineup: Lineup = TWO_SIDES, *, seed: int = 0, terms: Terms = CLASSIC
) -> Scenario:
    """On the smallest of the tables that suits the armies."""
    forces = [[unit for side in allies for unit in armies[side].units] for allies in lineup.team_sides]
    points, covered = max(sum(unit.points for unit in force) for force in forces), max(map(covered_area, forces))
    teams, name = lineup.team_count, f"random table {seed}"
    *smaller, largest = tables_for(teams).values()
    for table in smaller[1:] if points > SMALL_GAME else smaller:
        if covered <= FULLEST_ZONE * zones_on(table, teams)[0].area:
            with suppress(NoRoom):
                return deploy_armies(
                    armies, random_ground(name, table, teams, random.Random(seed)), lineup, seed=seed, terms=terms
                )
    return deploy_armies(
        armies, random_ground(name, largest, teams, random.Random(seed)), lineup, seed=seed, terms=terms
    )


def _symmetric_scenario(units: int, lineup: Lineup, seed: int) -> Scenario:
    """The first team is deployed, and the others stand as it does."""
    rng, teams, allies = random.Random(f"{units} {seed}"), lineup.team_count, lineup.team_sides[0]
    tables = tables_for(teams)
    table = next((table for most, table in tables.items() if units * len(allies) <= most), tables[max(tables)])
    ground = random_ground(f"random table {seed}", table, teams, rng)
    army = _army(units, rng)
    force = [unit.model_copy(update={"name": f"{side} {unit.name}"}) for side in allies for unit in army]
    deployed = _along_the_front(force, ground, rng) if teams == 2 else deploy(force, ground, 0, rng)
    places = [unit.at for unit in deployed if unit.at]
    sides = []
    for side, colour in enumerate(lineup.names):
        ally, team = divmod(side, teams)
        placed = [
            unit.model_copy(update={"name": f"{colour} {unit.name}", "at": turned(at, table, team / teams)})
            for unit, at in zip(army, places[ally * units :], strict=False)
        ]
        sides.append(lineup.side(side, placed))
    return ground.scenario(f"Generated {lineup.versus([str(units)] * lineup.sides)}, seed {seed}", sides)


@cache
def _catalogue() -> list[Unit]:
    return Army.model_validate(read_document(Path(__file__).with_name("catalogue.yaml")).data).units


def _army(size: int, rng: random.Random) -> list[Unit]:
    """Deal from whole shuffled catalogues, so that no kind repeats before each has had its turn."""
    army = []
    for deal in range(1, math.ceil(size / len(_catalogue())) + 1):
        for unit in rng.sample(_catalogue(), len(_catalogue())):
            army.append(unit.model_copy(update={"name": unit.name.lower() + (f" {deal}" if deal > 1 else "")}))
    return [unit.model_copy(deep=True) for unit in army[:size]]  # a caller may change their lists in place


def _along_the_front(army: list[Unit], ground: Ground, rng: random.Random) -> list[Unit]:
    """Place the largest first, each as near the front of a long table's first zone as a few tries find."""
    table, front = ground.table, zone_depth(ground.table)
    walls = shapely.union_all(ground.shapes("wall"))
    placed: dict[str, Unit] = {}
    for unit in sorted(army, key=lambda unit: -unit.radius):
        tries = 0
        while unit.name not in placed:
            tries += 1
            at = (
                round(rng.uniform(0.05, 0.95) * table.width, 1),
                round(front - unit.radius - rng.uniform(0, min(tries, front)), 1),
            )
            moved = unit.model_copy(update={"at": at})
            if not placement_fault(moved, table, ground.terrain, list(placed.values())) and not walls.dwithin(
                shapely.Point(at), unit.radius
            ):
                placed[unit.name] = moved
    return [placed[unit.name] for unit in army]
