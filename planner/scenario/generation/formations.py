"""Which units of an army start in reserve, and which in its transports."""

from planner.scenario.abilities import UNIT_ABILITIES, modelled
from planner.scenario.checks.tournament import RESERVED_SHARE, points_of, reserved_points
from planner.scenario.generation.roles import Role, roles
from planner.scenario.schema import Unit


def with_formations(army: list[Unit]) -> list[Unit]:
    """Aircraft and the slowest deep strikers wait. The dearest units that must come close ride. A guard stays."""
    role = dict(zip((unit.name for unit in army), roles(army, has_home=True), strict=True))
    units = {unit.name: unit for unit in army}

    def is_free(unit: Unit) -> bool:
        return units[unit.name].location == "table" and role[unit.name] != Role.GUARD and unit.survivors > 0

    for unit in sorted(army, key=lambda unit: ("aircraft" not in unit.keywords, unit.models[-1].move, -unit.points)):
        share = 0.5 if "aircraft" in unit.keywords else RESERVED_SHARE * _has(unit, "deep_strike")
        fits = reserved_points([*units.values()]) + unit.points <= share * points_of(army)
        if share and fits and is_free(unit) and "fortification" not in unit.keywords:
            units[unit.name] = unit.model_copy(update={"at": None, "reserve": True})
    for carrier in (unit for unit in army if unit.survivors and units[unit.name].location == "table"):
        room = carrier.transport.capacity if carrier.transport else 0
        for unit in sorted(army, key=lambda unit: -unit.points):
            stays_back = role[unit.name] == Role.GUNNER and not _has(carrier, "firing_deck")
            admitted = carrier.transport and carrier.transport.admits(unit) and unit.survivors <= room
            if admitted and is_free(unit) and not (stays_back or _has(unit, "infiltrators")):
                units[unit.name] = unit.model_copy(update={"at": None, "embarked": carrier.name})
                room -= unit.survivors
    return list(units.values())


def _has(unit: Unit, field: str) -> bool:
    return any(ability.field == field for ability in modelled(unit.abilities, UNIT_ABILITIES))
