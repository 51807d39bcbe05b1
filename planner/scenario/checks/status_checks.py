"""Checks of a battle under way: that all it names exists, and that play can go on from it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from planner.scenario import limits
from planner.scenario.checks.consistency import Place, check_known, refuse
from planner.scenario.checks.tournament import AREAS
from planner.scenario.effects.checks import chosen_effects
from planner.scenario.effects.phrases import plain
from planner.scenario.status import AN_ENEMY, INTERRUPTIONS, OPENED_IN, ROLLED, Decision, Use
from planner.scenario.values import name_key

if TYPE_CHECKING:
    from planner.scenario.schema import Scenario, Side, Unit

START_AGAIN = "Remove `decisions`, and the phase starts again."
ONLY_TOURNAMENT = ("formations", "deployment", "scouting", "pile-in", "consolidation")


def site_names(scenario: Scenario) -> dict[int, str]:
    """By its bit. An area goes by its place in `terrain`, since names there may repeat."""
    areas = [f"terrain {number}" for number, piece in enumerate(scenario.terrain, 1) if piece.kind in AREAS]
    names = dict(enumerate(each.name for each in scenario.objectives))
    return names | dict(enumerate(areas if scenario.rules != "classic" else (), limits.OBJECTIVES))


def parts_used(scenario: Scenario, side: Side, use: Use) -> list[int]:
    """The numbers, among the side's effects that take an order, of those that it means."""
    wanted = plain(use.name), name_key(use.of or "")
    effects = enumerate(chosen_effects(side, scenario.rules))
    parts = [n for n, (unit, effect) in effects if (plain(effect.name), name_key(unit.name if unit else "")) == wanted]
    return parts[use.part - 1 : use.part] if use.part else parts


def check_status(scenario: Scenario) -> None:
    if scenario.phase == "deployment" and (scenario.rules == "classic" or scenario.round > 1):
        refuse(("phase",), "only the tournament rules have deployment, before round 1. Name another phase.")
    check_known(("status", "first"), "side", scenario.status.first, [side.name for side in scenario.sides])
    for number, decision in enumerate(scenario.status.decisions):
        _check_decision(scenario, ("status", "decisions", number), decision, interrupts=number > 0)
    for s, side in enumerate(scenario.sides):
        _check_side(scenario, ("sides", s, "status"), side)
        for u, unit in enumerate(side.units):
            _check_unit(scenario, ("sides", s, "units", u, "status"), unit)


def _check_all_known(place: Place, what: str, names: Iterable[str] | None, known: Iterable[str]) -> None:
    for name in names or ():
        check_known(place, what, name, list(known))


def _check_decision(scenario: Scenario, place: Place, decision: Decision, *, interrupts: bool) -> None:
    if not scenario.phase:
        refuse(place, "belongs to a phase. Add `phase`, or remove `decisions`.")
    kinds = INTERRUPTIONS * (scenario.phase not in ("over", "deployment")) if interrupts else OPENED_IN[scenario.phase]
    if decision.kind not in kinds or (scenario.rules == "classic" and decision.kind in ONLY_TOURNAMENT):
        refuse((*place, "kind"), f"'{decision.kind}' cannot come here in the {scenario.phase} phase. {START_AGAIN}")
    check_known((*place, "side"), "side", decision.side, [side.name for side in scenario.sides])
    number = scenario.side_number(decision.side)
    if not interrupts and scenario.phase not in ("fight", "deployment") and number != scenario.side_to_move:
        refuse((*place, "side"), f"is not the side to move. {START_AGAIN}")
    needs = ("moment", "asked") if decision.kind == "window" else ("unit",) * interrupts
    for key in (*needs, *["roll"] * (decision.kind in ROLLED)):
        if not getattr(decision, key):
            refuse(place, f"a decision of this kind needs `{key}`. {START_AGAIN}")
    if decision.roll and decision.kind not in ROLLED:
        refuse((*place, "roll"), "only a short advance or charge has one. Remove it.")
    at_hand = decision is scenario.status.decisions[-1]
    units = [unit.name for unit in scenario.sides[number].units if unit.survivors or not at_hand]
    for key in ("unit", "asked"):
        check_known((*place, key), f"living unit of {decision.side}", getattr(decision, key), units)


def _check_side(scenario: Scenario, place: Place, side: Side) -> None:
    status, objectives = side.status, [each.name for each in scenario.objectives]
    for key in ("kept", "held_at_start"):
        _check_all_known((*place, key), "objective", getattr(status, key), objectives)
    for key in ("markers", "marked"):
        _check_all_known((*place, key), "objective or area", getattr(status, key), site_names(scenario).values())
    _check_all_known((*place, "fixed_points"), f"fixed card of {side.name}", status.fixed_points, side.fixed)
    for number, use in enumerate(status.used):
        _check_use(scenario, (*place, "used", number), side, use)


def _check_use(scenario: Scenario, place: Place, side: Side, use: Use) -> None:
    for key in ("of", "by", "kept_for"):
        check_known((*place, key), f"unit of {side.name}", getattr(use, key), [unit.name for unit in side.units])
    check_known((*place, "target"), "unit", use.target, [unit.name for unit in scenario.units])
    if bool(use.kept_for) != bool(use.roll):
        refuse(place, "a re-roll that is kept needs both `kept_for` and `roll`. Add the other.")
    if not parts_used(scenario, side, use):
        effects = chosen_effects(side, scenario.rules)
        check_known((*place, "name"), "stratagem or ability to order", use.name, [each.name for _, each in effects])
        owners = [unit.name for unit, each in effects if unit and plain(each.name) == plain(use.name)]
        remedy = f"Give `of: {owners[0]}`" if owners else "Leave out `of`"
        refuse(place, f"{use.of or 'the army itself'} has no such effect. {remedy}, and no `part` that it lacks.")


def _check_unit(scenario: Scenario, place: Place, unit: Unit) -> None:
    status = unit.status
    for key in ("spent", "used"):
        _check_all_known(
            (*place, key), "weapon", getattr(status, key), unit.weapon_names if getattr(status, key) else ()
        )
    if status.hit_by:
        check_known((*place, "hit_by"), "unit", status.hit_by, [each.name for each in scenario.units])
    if status.began.on or status.action:
        sites = [*site_names(scenario).values()]
        _check_all_known((*place, "began", "on"), "objective or area", status.began.on, sites)
        if status.action:
            check_known((*place, "action", "card"), "card", status.action.card, [each.name for each in scenario.cards])
            check_known((*place, "action", "at"), "objective or area", status.action.at, [*sites, AN_ENEMY])
    for below, counts in ((("idle",), status.idle), (("began", "models"), status.began.models)):
        if counts and len(counts) != len(unit.models):
            refuse((*place, *below), f"needs a number for each of the unit's {len(unit.models)} model groups.")
    if status.radius is not None and not 0 < status.radius <= unit.radius + 1e-6:
        refuse((*place, "radius"), f"should be above 0, and at most the {unit.radius:.2f} of its full strength.")
