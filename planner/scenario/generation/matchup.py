"""Armies and a table make a scenario."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import count

from planner.scenario import limits
from planner.scenario.generation.deployment import deploy
from planner.scenario.generation.formations import with_formations
from planner.scenario.generation.ground import Ground
from planner.scenario.generation.lineup import TWO_SIDES, Lineup
from planner.scenario.generation.terms import CLASSIC, Terms
from planner.scenario.schema import Army, Scenario, Unit
from planner.scenario.values import name_key

ARMY_NAMES_LENGTH = 50  # of them all, as part of the scenario's


def deploy_armies(
    armies: Sequence[Army], ground: Ground, lineup: Lineup = TWO_SIDES, *, seed: int = 0, terms: Terms = CLASSIC
) -> Scenario:
    """The armies are in turn order, and allies share a zone. The places in their files are ignored."""
    rng, forces = random.Random(seed), _told_apart(armies, lineup.names)
    if not terms.deployed:
        forces = [[unit.model_copy(update={"at": None}) for unit in force] for force in forces]
    elif terms.rules == "tournament":
        forces = [with_formations(force) for force in forces]
    placed = {
        unit.name: unit
        for team, allies in enumerate(lineup.team_sides if terms.deployed else ())
        for unit in deploy([unit for side in allies for unit in forces[side] if unit.at], ground, team, rng)
    }
    sides = [
        lineup.side(side, [placed.get(unit.name, unit) for unit in force], armies[side].effects)
        for side, force in enumerate(forces)
    ]
    most = ARMY_NAMES_LENGTH // lineup.sides
    names = [_shortened(army.name or colour, most) for army, colour in zip(armies, lineup.names, strict=True)]
    name = _shortened(f"{lineup.versus(names)}, {ground.name}", limits.NAME_LENGTH)
    return ground.scenario(name, **terms.settle(sides, ground, lineup, rng))


def _told_apart(armies: Sequence[Army], colours: Sequence[str]) -> list[list[Unit]]:
    """A name that several armies use gets its side's colour in front. One that is taken even so gets a number."""
    users = Counter(name for army in armies for name in {name_key(unit.name) for unit in army.units})
    taken: set[str] = set()

    def renamed(unit: Unit, side: str) -> Unit:
        wanted = f"{side} {unit.name}" if users[name_key(unit.name)] > 1 else unit.name
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        names = (_shortened(wanted, limits.NAME_LENGTH - len(ending)) + ending for ending in endings)
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        return unit.model_copy(update={"name": name})

    return [[renamed(unit, side) for unit in army.units] for army, side in zip(armies, colours, strict=True)]


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
