"""What each action asks of the player, in words."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from planner.analysis.table_orders.landmarks import Landmarks
from planner.analysis.table_orders.places import Place
from planner.analysis.table_orders.seat import Seat, inches
from planner.analysis.table_orders.steps import Outcome, target_of
from planner.rules.battle import Battle, weapons_for_odds
from planner.rules.board import includes
from planner.rules.missions.actions import site_for
from planner.rules.orders import Order
from planner.rules.phases.psychic import GREAT_CAST
from planner.rules.phases.transports import DOOR_RANGE
from planner.rules.position import NOBODY, is_hidden
from planner.rules.table.units import gap, leeway, nearest_enemy
from planner.scenario import limits
from planner.scenario.checks.consistency import TOLERANCE
from planner.scenario.teams import listed
from viewer.wording import verb

CLOSING = ("pile-in", "consolidate")


@dataclass
class Wording:
    """For a legal order."""

    battle: Battle
    order: Order
    outcomes: Sequence[Outcome]  # what is said holds in each, and the first gives the path
    seat: Seat
    landmarks: Landmarks
    targets: Sequence[str | None]  # of the unit's later orders, which make the best landmarks

    def __post_init__(self) -> None:
        (self.board, self.state), self.command = self.battle.snapshot(), self.battle.names.command(self.order)
        self.unit = self.state.units[self.command.unit]

    def words(self) -> str:
        return ", ".join(PHRASES.get(self.order.action, Wording.plain)(self))

    @cached_property
    def place(self) -> Place:
        return Place(self.battle, self.outcomes, self.landmarks)

    def plain(self) -> list[str]:
        return [plain_words(self.order)]

    def wait(self) -> list[str]:
        return ["Use nothing" if self.battle.decision.moment else "Do nothing more in this phase"]

    def move(self) -> list[str]:
        if (
            self.order.action in CLOSING
            and (enemy := nearest_enemy(self.board, self.state, self.command.unit)) != NOBODY
        ):
            self.targets = [self.battle.names.units[enemy]]
        return [f"{verb(self.order.action)} {self._journey()}", *self.place.detour(), *self.place.claims()]

    def hold(self) -> list[str]:
        return [f"{'Stay' if self.unit.ready else 'Stand'} on {self.landmarks.objectives[self.command.target]}"]

    def deploy(self) -> list[str]:
        return _led_by("Deploy", self.place.claims())

    def arrive(self) -> list[str]:
        how = "by deep strike" if self.board.profiles[self.command.unit].deep_strike else "from reserve"
        return [f"Arrive {how}", *self.place.claims(), *self.place.berth()]

    def reserve(self) -> list[str]:
        return [f"{'Start' if self.battle.phase == 'deployment' else 'Stay'} in reserve"]

    def embark(self) -> list[str]:
        if self.battle.phase == "deployment":
            return [f"Start the battle in {self.order.target}"]
        if gap(self.board, self.state, self.command.unit, self.command.target) <= leeway(self.unit, DOOR_RANGE):
            return [f"Embark in {self.order.target}"]
        return [f"Move to within {inches(DOOR_RANGE)} of {self.order.target}", "and embark"]

    def disembark(self) -> list[str]:
        leaving, after = f"Disembark from {self.battle.names.units[self.unit.transport]}", self.outcomes[0].unit
        if after.moved > self.unit.moved:
            return [f"{leaving} and move {self._journey()}", *self.place.detour(), *self.place.claims()]
        forced = ["battle-shocked and with hazard rolls"] * bool(after.shocked and not self.unit.shocked)
        return [leaving, *forced, *self.place.claims()]

    def smite(self) -> list[str]:
        return [f"Smite {target_of(self.battle, self.order)} for D3 mortal wounds", f"or D6 on {GREAT_CAST}+"]

    def attack(self) -> list[str]:
        weapons = self._weapons()
        return [plain_words(self.order) + (f" with {listed(weapons)}" if weapons else "")]

    def hold_fire(self) -> list[str]:
        return ["Hold fire", *["to stay hidden"] * bool(is_hidden(self.unit))]

    def act(self) -> list[str]:
        site = int(site_for(self.board, self.state, self.command.unit, self.command.target)).bit_length() - 1
        where = [f"on {self.landmarks.objectives[site]}"] if site < self.board.objective_count else []
        if limits.OBJECTIVES <= site < len(self.board.pieces_by_site):
            where = [f"on {self.landmarks.terrain[self.board.pieces_by_site[site]]}"]
        card = self.battle.names.cards[self.command.target]
        return [*_led_by(plain_words(self.order), where), f"for {card}"]

    def charge(self) -> list[str]:
        if self.command.target == NOBODY:
            return ["Roll to charge", "and then pick a target"]
        apart = inches(_up_to_a_half(gap(self.board, self.state, self.command.unit, self.command.target)))
        words = [plain_words(self.order), f"about {apart} away"]
        if not self.outcomes:
            return words
        return [*words, *self.place.detour(), *(f"ending on {each}" for each in self.place.objectives_held())]

    def use(self) -> list[str]:
        effect = self.battle.names.uses.effect(self.command)
        name = effect.name + ("" if effect.cost is None else f" ({effect.cost} CP)")
        if self.order.roll and self.battle.decision.roll:
            return [f"Use {name} on its {self.order.roll} roll"]
        if self.order.roll:
            return [f"Keep {name} for a bad {self.order.roll} roll"]
        whom = f" on {self.order.target}" if self.order.target else ""
        what = [*[f"roll {effect.roll}"] * bool(effect.roll), *effect.do]
        return [f"Use {name}{whom}: {', '.join(what)}"]

    def _weapons(self) -> list[str]:
        """None if it uses them all. One that only some of its bearers use is named with those bearers."""
        melee, profile = self.order.action == "fight", self.board.profiles[self.command.unit]
        unit, target, named = self.command.unit, self.command.target, self.command.weapons
        chosen, _ = weapons_for_odds(self.board, self.state, unit, target, melee=melee, named=named)
        names = defaultdict[str, dict[str, bool]](dict)
        for index, (group, weapon, use) in enumerate(self.battle.scenario.units[unit].profiles()):
            if self.unit.alive[profile.weapons[index].group] and includes(profile.guns, index) != melee:
                name = weapon.name if use is weapon else f"{weapon.name} ({use.name})"
                names[name][group.name] = names[name].get(group.name) or includes(chosen, index)
        if all(all(used.values()) for used in names.values()):
            return []
        return [
            name if all(used.values()) else f"the {name} of {listed([group for group in used if used[group]])}"
            for name, used in names.items()
            if any(used.values())
        ]

    def _journey(self) -> str:
        length = _up_to_a_half(sum(math.dist(*leg) for leg in pairwise(self.outcomes[0].path)))
        return f"{inches(length)} {self.place.heading(self.seat, self.targets)}" if length else "on the spot"


PHRASES: dict[str, Callable[[Wording], list[str]]] = {
    **dict.fromkeys(("move", "advance", "fall-back", "scout", *CLOSING), Wording.move),
    **dict.fromkeys(("shoot", "fight"), Wording.attack),
    **dict.fromkeys(("stratagem", "ability"), Wording.use),
    "wait": Wording.wait,
    "hold": Wording.hold,
    "deploy": Wording.deploy,
    "arrive": Wording.arrive,
    "reserve": Wording.reserve,
    "embark": Wording.embark,
    "disembark": Wording.disembark,
    "smite": Wording.smite,
    "hold-fire": Wording.hold_fire,
    "act": Wording.act,
    "charge": Wording.charge,
}


def plain_words(order: Order) -> str:
    """With no claim about the position, so they do for a refused order too."""
    if order.name:
        return f"Use {order.name}" + (f" on {order.target}" if order.target else "")
    if order.action == "act":
        return f"Start the {order.target} action"
    return " ".join(filter(None, [verb(order.action), "in" * (order.action == "embark"), order.target]))


def _led_by(lead: str, claims: list[str]) -> list[str]:
    return [" ".join([lead, *claims[:1]]), *claims[1:]]


def _up_to_a_half(length: float) -> float:
    """Never down, or a move would seem to need a lower roll than it does."""
    return math.ceil(2 * (length - 2 * TOLERANCE)) / 2
