"""The terms of a generated battle: its rules, its missions, and whether the armies are deployed."""

import logging
import random
from dataclasses import dataclass
from typing import Any, cast, get_args

import shapely

from planner.errors import InputError
from planner.scenario.cards import Card
from planner.scenario.checks.tournament import FIXED_CARDS
from planner.scenario.dataset import missions
from planner.scenario.generation.ground import Ground
from planner.scenario.generation.lineup import Lineup
from planner.scenario.schema import Rules, Scenario, Side

log = logging.getLogger("warplan")
OPENING_HAND = 2


@dataclass(frozen=True)
class Terms:
    rules: Rules = "classic"
    mission: str | None = None
    secondaries: str | None = None  # tactical, none, or fixed cards with commas between
    deployed: bool = True

    def __post_init__(self) -> None:
        if self.rules not in get_args(Rules):
            raise InputError(f"there are no rules named '{self.rules}'. Give {' or '.join(get_args(Rules))}.")
        if self.rules == "classic" and (self.mission or self.secondaries or not self.deployed):
            raise InputError(
                "missions, secondaries and deploying in the battle need the tournament rules, not classic."
            )

    def settle(self, sides: list[Side], ground: Ground, lineup: Lineup, rng: random.Random) -> dict[str, Any]:
        """The keys of the scenario that follow from them."""
        if self.rules == "classic":
            return {"sides": sides}
        if lineup.sides > 2 and (self.mission or self.secondaries):
            raise InputError(f"mission cards are for two sides, not {lineup.sides}. Leave them out.")
        mission = self.mission or (ground.mission if lineup.sides == 2 else None)
        primaries = missions.primaries(mission) if mission else ()
        kind, secondaries = _secondaries(self.secondaries or ("tactical" if mission else "none"))
        keys: list[dict[str, Any]] = [{kind: [card.name for card in secondaries]} for _ in sides]
        for number, own in enumerate(keys):
            team = number % lineup.team_count
            own["zone"] = _corners(ground.zones[team])
            own["territory"] = _corners(ground.territories[team]) if ground.territories else None
            own["primary"] = primaries[number].name if primaries else None
        if kind == "deck" and secondaries and self.deployed:  # so that `solve` knows what the first turn is for
            keys[0]["hand"] = hand = _opening_hand(secondaries, rng)
            keys[0]["deck"] = [name for name in keys[0]["deck"] if name not in hand]
        return {
            "rules": self.rules,
            "cards": list({card.name: card for card in (*primaries, *secondaries)}.values()),
            "sides": [side.model_copy(update=own) for side, own in zip(sides, keys, strict=True)],
        }


CLASSIC = Terms()


def rules_named(name: str) -> Rules:
    """`Terms` checks them."""
    return cast(Rules, name.strip().lower())


def warn_of_cards_left_out(scenario: Scenario) -> None:
    if any(side.deck for side in scenario.sides) and (left_out := missions.tactical_deck()[1]):
        log.warning("These cards cannot be scored, and are left out of the decks: %s.", ", ".join(left_out))


def _secondaries(choice: str) -> tuple[str, list[Card]]:
    if choice.strip().lower() == "none":
        return "deck", []
    if choice.strip().lower() == "tactical":
        return "deck", missions.tactical_deck()[0]
    cards = [missions.fixed_card(name.strip()) for name in choice.split(",")]
    if len({card.name for card in cards}) != FIXED_CARDS or len(cards) != FIXED_CARDS:
        raise InputError(f"fixed secondaries are {FIXED_CARDS} different cards, such as assassination,bring-it-down.")
    return "fixed", cards


def _opening_hand(cards: list[Card], rng: random.Random) -> list[str]:
    """Of those that are never put back in the first round, whatever the enemy brings."""
    hand = list[str]()
    for card in rng.sample(cards, len(cards)):
        if card.from_round == 1 and not card.needs and card.not_with not in hand:
            hand.append(card.name)
    return hand[:OPENING_HAND]


def _corners(shape: shapely.Polygon) -> list[tuple[float, float]]:
    return [(round(x, 2) or 0.0, round(y, 2) or 0.0) for x, y in shape.exterior.coords[:-1]]
