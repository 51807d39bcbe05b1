"""Checks of what only the tournament rules have: reserves, passengers, deployment and cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from planner.scenario import limits
from planner.scenario.checks.consistency import Place, check_known, check_unique, refuse, units_by_place
from planner.scenario.values import name_key

if TYPE_CHECKING:
    from planner.scenario.schema import Scenario, Side, Unit

AREAS = ("ruin", "cover")
FEATURES = ("light", "dense")
TOURNAMENT_KEYS = ("primary", "fixed", "hand", "deck", "command_points")  # of a side
FIXED_CARDS = 2
RESERVED_SHARE = 0.35  # of its points that an army sensibly keeps back, where the rules allow half


def check_tournament(scenario: Scenario) -> None:
    if scenario.rules == "classic":
        for place in _tournament_keys(scenario):
            refuse(place, "the classic rules have no use for this. Add `rules: tournament` at the top, or remove it.")
        for place, unit in units_by_place(scenario).items():
            if not unit.at:
                refuse((*place, "at"), "missing. Add it.")
        return
    if (areas := sum(piece.kind in AREAS for piece in scenario.terrain)) > limits.AREAS:
        refuse(("terrain",), f"has {areas} ruins and pieces of cover, and the limit is {limits.AREAS}. Remove some.")
    check_unique("card", ((("cards", c), card.name) for c, card in enumerate(scenario.cards)))
    for c, card in enumerate(scenario.cards):
        check_known(("cards", c, "not_with"), "card", card.not_with, [each.name for each in scenario.cards])
    for s, side in enumerate(scenario.sides):
        _check_cards(scenario, ("sides", s), side)
        for u, unit in enumerate(side.units):
            if fault := location_fault(scenario, side, unit):
                refuse(("sides", s, "units", u, "embarked" if unit.embarked else "name"), fault)


def _tournament_keys(scenario: Scenario) -> Iterator[Place]:
    yield from [("cards",)] * bool(scenario.cards)
    yield from (("terrain", t, "kind") for t, piece in enumerate(scenario.terrain) if piece.kind in FEATURES)
    for s, side in enumerate(scenario.sides):
        yield from (("sides", s, key) for key in TOURNAMENT_KEYS if getattr(side, key))
    for place, unit in units_by_place(scenario).items():
        yield from ((*place, key) for key in ("reserve", "embarked") if getattr(unit, key))


def _check_cards(scenario: Scenario, place: Place, side: Side) -> None:
    names = [card.name for card in scenario.cards]
    check_known((*place, "primary"), "card", side.primary, names)
    for key in ("fixed", "hand", "deck"):
        for number, name in enumerate(getattr(side, key)):
            check_known((*place, key, number), "card", name, names)
            if list(map(name_key, side.cards)).count(name_key(name)) > 1:
                refuse((*place, key, number), f"{side.name} has '{name}' twice. Keep one.")
    if len(side.fixed) > FIXED_CARDS or (side.fixed and (side.hand or side.deck)):
        refuse((*place, "fixed"), f"a side has up to {FIXED_CARDS} fixed cards, or else tactical ones. Remove some.")
    if side.secondary_score > side.score:
        refuse((*place, "secondary_score"), "is a part of `score`, and cannot be more. Lower it, or raise `score`.")
    if scenario.cards and not side.zone:
        refuse((*place, "zone"), "missing. Missions need every side's deployment zone. Add it.")


def location_fault(scenario: Scenario, side: Side, unit: Unit) -> str | None:
    """Why one of the side's units cannot be in reserve, aboard or undeployed as it is."""
    if not unit.survivors:
        return None
    if unit.embarked:
        return _passenger_fault(side, unit)
    if unit.reserve and "fortification" in unit.keywords:
        return f"'{unit.name}' is a fortification, which cannot be in reserve. Give it an `at`."
    is_new = scenario.round == 1 and not scenario.status.first  # later, units may go back into reserve
    if unit.reserve and is_new and 2 * reserved_points(side.units) > (total := points_of(side.units)):
        held = f"{side.name} has {reserved_points(side.units)} of its {total} points in reserve"
        return f"{held}, and the limit is half. Put some on the table."
    if unit.location == "undeployed" and not side.zone:
        return f"'{unit.name}' has no `at`, and {side.name} has no `zone` to deploy it in. Add one of them."
    has_begun = scenario.round > 1 or scenario.side_to_move or scenario.phase not in (None, "deployment")
    if unit.location == "undeployed" and has_begun:
        return f"'{unit.name}' is not deployed, though the battle has begun. Give it `at`, `reserve` or `embarked`."
    if unit.location == "undeployed" and any(each.hand for each in scenario.sides):
        return f"'{unit.name}' is not deployed, so no card has been drawn yet. Give it `at`, or move `hand` to `deck`."
    return None


def _passenger_fault(side: Side, unit: Unit) -> str | None:
    carrier = carrier_of(unit, side.units)
    if unit.reserve:
        return f"'{unit.name}' goes wherever its transport does. Remove its `reserve`."
    if not carrier or not carrier.transport or not carrier.survivors:
        names = ", ".join(each.name for each in side.units if each.transport and each.survivors) or "none"
        return f"{side.name} has no transport named '{unit.embarked}' for '{unit.name}'. Its transports are: {names}."
    if not carrier.transport.admits(unit):
        return f"'{carrier.name}' cannot carry '{unit.name}'. See its `carries` and `excludes`."
    aboard = sum(each.survivors for each in side.units if carrier_of(each, side.units) is carrier)
    if aboard > carrier.transport.capacity:
        return f"'{carrier.name}' has room for {carrier.transport.capacity} models, not {aboard}. Leave a unit out."
    return None


def carrier_of(unit: Unit, army: list[Unit]) -> Unit | None:
    return next((each for each in army if unit.embarked and name_key(each.name) == name_key(unit.embarked)), None)


def points_of(army: list[Unit]) -> int:
    return sum(unit.points for unit in army)


def reserved_points(army: list[Unit]) -> int:
    return points_of([unit for unit in army if (carrier_of(unit, army) or unit).reserve])
