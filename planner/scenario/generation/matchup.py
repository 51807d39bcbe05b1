"""Two armies and a table make a scenario."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import count

from planner.scenario import limits
from planner.scenario.generation.deployment import deploy
from planner.scenario.generation.ground import Ground
from planner.scenario.schema import Army, Scenario, Side, Unit
from planner.scenario.values import name_key

SIDES = ("Red", "Blue")
ARMY_NAME_LENGTH = 25  # as part of the scenario's


def deploy_armies(armies: Sequence[Army], ground: Ground, *, seed: int = 0) -> Scenario:
    """Deploy both armies, of which the first is Red and moves first. The places in their files are ignored."""
    rng = random.Random(seed)
    sides = [
        Side(name=SIDES[side], units=deploy(units, ground, side, rng)) for side, units in enumerate(_told_apart(armies))
    ]
    names = [_shortened(army.name or side, ARMY_NAME_LENGTH) for army, side in zip(armies, SIDES, strict=True)]
    return Scenario(
        format=1,
        name=_shortened(f"{' v '.join(names)}, {ground.name}", limits.NAME_LENGTH),
        table=ground.table,
        terrain=ground.terrain,
        objectives=ground.objectives,
        sides=sides,
    )


def _told_apart(armies: Sequence[Army]) -> list[list[Unit]]:
    """A name that both armies use gets its side's colour in front. One that is taken even so gets a number."""
    users = Counter(name for army in armies for name in {name_key(unit.name) for unit in army.units})
    taken: set[str] = set()

    def renamed(unit: Unit, side: str) -> Unit:
        wanted = f"{side} {unit.name}" if users[name_key(unit.name)] > 1 else unit.name
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        names = (_shortened(wanted, limits.NAME_LENGTH - len(ending)) + ending for ending in endings)
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        return unit.model_copy(update={"name": name})

    return [[renamed(unit, side) for unit in army.units] for army, side in zip(armies, SIDES, strict=True)]


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
