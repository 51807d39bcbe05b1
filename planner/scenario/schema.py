"""The scenario format. These models also give editors their JSON Schema."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from planner.scenario import limits
from planner.scenario.abilities import WEAPON_ABILITIES, modelled
from planner.scenario.cards import Card
from planner.scenario.checks.consistency import check_scenario
from planner.scenario.checks.status_checks import check_status
from planner.scenario.checks.tournament import check_tournament
from planner.scenario.effects.checks import check_effects
from planner.scenario.effects.effect import Effects
from planner.scenario.keywords import separated
from planner.scenario.parts import Part, optional
from planner.scenario.status import BattleStatus, Phase, SideStatus, UnitStatus
from planner.scenario.teams import Team, teams_of
from planner.scenario.values import (
    DiceValue,
    Inches,
    Keyword,
    Leadership,
    Millimetres,
    Name,
    OptionalRoll,
    Penetration,
    Point,
    Range,
    Save,
    lowered,
    name_key,
)

FORMAT = 1
MM_PER_INCH = 25.4
FOOTPRINT_SLACK = 1.5  # a squad takes this many times the area of its bases
OBJECTIVE_RADIUS = 3.0
MOST_SCORE = 10_000

Polygon = Annotated[list[Point], Field(min_length=3, max_length=limits.CORNERS)]
Keywords = Annotated[list[Keyword], Field(max_length=limits.KEYWORDS), BeforeValidator(separated)]
CardNames = Annotated[list[Name], Field(max_length=limits.CARDS)]
Rules = Literal["classic", "tournament"]
Abilities = Annotated[list[Name], Field(max_length=limits.ABILITIES)]


def _readable_format(value: object) -> object:
    if str(value) != str(FORMAT):
        raise ValueError(f"this warplan reads format {FORMAT}; upgrade it if the file is newer")
    return FORMAT


Format = Annotated[Literal[1], BeforeValidator(_readable_format)]


class Profile(Part):
    """One way to use a weapon."""

    name: Name
    range: Range = Field(description="Inches, or `melee`")
    attacks: DiceValue
    skill: OptionalRoll = Field(None, description="Not needed with `torrent`")
    strength: int = Field(ge=1, le=99)
    ap: Penetration = 0
    damage: DiceValue
    abilities: Abilities = []

    @model_validator(mode="after")
    def _can_hit(self) -> Self:
        if self.skill is None and all(each.field != "torrent" for each in modelled(self.abilities, WEAPON_ABILITIES)):
            raise ValueError("a weapon without `torrent` needs a `skill`, such as 3+")
        return self


Count = Annotated[int | None, Field(ge=1, le=600, description="In the whole group; one for each model by default")]


class Weapon(Profile):
    count: Count = None

    @property
    def profiles(self) -> list[Profile]:
        return [self]


class VersatileWeapon(Part):
    """A weapon with alternative profiles, of which its bearer uses one."""

    name: Name
    count: Count = None
    profiles: list[Profile] = Field(min_length=1)


def _as_weapon(data: Any) -> Any:
    # Chosen here, since a union would report the faults of both kinds.
    if isinstance(data, Weapon | VersatileWeapon):
        return data
    return (VersatileWeapon if isinstance(data, dict) and "profiles" in data else Weapon).model_validate(data)


class ModelGroup(Part):
    """Models with the same stat line."""

    name: Name
    count: int = Field(1, ge=1, le=limits.MODELS)
    base: Millimetres = Field(description="Diameter in mm")
    move: Inches
    toughness: int = Field(ge=1, le=99)
    save: Save
    invulnerable: OptionalRoll = None
    wounds: int = Field(ge=1, le=limits.UNIT_WOUNDS)
    leadership: Leadership
    control: int = Field(ge=0, le=50)
    character: bool = Field(False, description="A leader joined to the unit")
    lost: int = Field(0, ge=0, description="Models already destroyed")
    wounds_lost: int = Field(0, ge=0, description="Wounds already lost by one of the survivors")
    weapons: list[Annotated[Weapon | VersatileWeapon, BeforeValidator(_as_weapon)]] = []

    @model_validator(mode="after")
    def _losses_fit(self) -> Self:
        if self.lost > self.count:
            raise ValueError(f"`lost` is {self.lost}, but the group has only {self.count} models")
        if self.wounds_lost >= self.wounds or (self.wounds_lost and self.lost == self.count):
            raise ValueError("`wounds_lost` must leave a model alive; count the dead in `lost`")
        return self


class Transport(Part):
    capacity: int = Field(ge=1, le=500, description="In models")
    carries: Keywords = Field(["infantry"], description="A passenger needs one of these keywords")
    excludes: Keywords = Field([], description="and none of these")

    def admits(self, unit: "Unit") -> bool:
        keywords = set(unit.keywords)
        return not unit.transport and not keywords.isdisjoint(self.carries) and keywords.isdisjoint(self.excludes)


def _as_transport(data: Any) -> Any:
    return {"capacity": data} if isinstance(data, int | str) else data


class Unit(Part):
    name: Name
    at: Point | None = Field(None, description="The centre, in inches from the bottom left corner")
    reserve: bool = optional(False, "It is yet to arrive, wherever `at` says")
    embarked: Name | None = optional(None, "The transport that it is in, wherever `at` says")
    points: int = Field(ge=0, le=5000)
    keywords: Keywords = []
    abilities: Abilities = []
    effects: Effects = optional([], "What its other abilities and its enhancements do")
    shocked: bool = False
    revealed: bool = optional(False, "It shot in the last turn, and so is not hidden")
    transport: Annotated[Transport | None, BeforeValidator(_as_transport, int | Transport | None)] = optional(
        None, "What it can carry"
    )
    status: UnitStatus = optional(UnitStatus(), "What it has done and used")
    models: list[ModelGroup] = Field(min_length=1, max_length=limits.GROUPS)

    @property
    def radius(self) -> float:
        """Of the round footprint at full strength, in inches."""
        return self.footprint(shrunk=False)

    def footprint(self, *, shrunk: bool) -> float:
        """Its radius, which if `shrunk` holds only the survivors."""
        if shrunk and self.status.radius:
            return self.status.radius
        bases = [(group.count - shrunk * group.lost, group.base) for group in self.models]
        slack = FOOTPRINT_SLACK if sum(count for count, _ in bases) > 1 else 1
        return math.sqrt(slack * sum(count * (base / 2) ** 2 for count, base in bases)) / MM_PER_INCH

    @property
    def location(self) -> Literal["table", "reserve", "embarked", "undeployed"]:
        return "embarked" if self.embarked else "reserve" if self.reserve else "table" if self.at else "undeployed"

    @property
    def survivors(self) -> int:
        return sum(group.count - group.lost for group in self.models)

    @property
    def weapon_names(self) -> list[str]:
        """A name for each profile, numbered where two groups carry weapons of one name."""
        names, seen = [], Counter[str]()
        for _, weapon, profile in self.profiles():
            name = f"{weapon.name} ({profile.name})" if isinstance(weapon, VersatileWeapon) else weapon.name
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
        return names

    def profiles(self) -> Iterator[tuple[ModelGroup, Weapon | VersatileWeapon, Profile]]:
        for group in self.models:
            for weapon in group.weapons:
                for profile in weapon.profiles:
                    yield group, weapon, profile

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        attacks = [(weapon.count or group.count) * profile.attacks.most for group, weapon, profile in self.profiles()]
        for what, number, most in (
            ("weapon profiles", len(attacks), limits.WEAPONS),
            ("attacks", sum(attacks), limits.UNIT_ATTACKS),
            ("wounds", sum(group.count * group.wounds for group in self.models), limits.UNIT_WOUNDS),
        ):
            if number > most:
                raise ValueError(f"the unit has {number} {what}, and the limit is {most}; split it")
        return self


class Goal(Part):
    """What this turn must achieve."""

    hold: Name | None = Field(None, description="An objective to control at the end of the turn")
    destroy: Name | None = Field(None, description="An enemy unit")

    @model_validator(mode="after")
    def _one_aim(self) -> Self:
        if (self.hold is None) == (self.destroy is None):
            raise ValueError("a goal is either {hold: OBJECTIVE} or {destroy: UNIT}")
        return self

    def __str__(self) -> str:
        return f"hold {self.hold}" if self.hold else f"destroy {self.destroy}"


Units = Annotated[list[Unit], Field(min_length=1, max_length=limits.UNITS_A_SIDE)]


class Imported(Part):
    """Written by `warplan import`, and of no effect on a battle."""

    ignored: dict[str, str] = Field({}, description="Why an ability has no effects")
    partly: dict[str, str] = Field({}, description="What an ability's effects leave out")
    checksums: str = Field("", description="Of the effects as imported. Those that differ are a player's corrections")


class Army(Part):
    """An army file."""

    format: Format = 1
    name: Name | None = None
    abilities: Abilities = optional([], "The names of its rules and stratagems, with those that have no `effects`")
    effects: Effects = optional([], "Its army rules, detachment rules and stratagems")
    units: Units
    imported: Imported | None = optional(None, "The import's own record")

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        check_effects(self)
        return self


class Side(Part):
    name: Name
    team: Name | None = optional(None, "Shared by allied sides")
    score: int = Field(0, ge=0, le=MOST_SCORE, description="Before the command phase, unless there is a `phase`")
    secondary_score: int = optional(0, "The part of `score` that came from secondary missions", ge=0, le=MOST_SCORE)
    command_points: int = optional(0, "At the same moment as `score`", ge=0, le=limits.COMMAND_POINTS)
    goals: list[Goal] = Field([], max_length=20)
    zone: Polygon | None = optional(None, "Its deployment zone")
    territory: Polygon | None = optional(None, "By default, the ground that is nearest to its zone")
    primary: Name | None = optional(None, "One of the `cards`; without one it scores the objectives' `points`")
    fixed: CardNames = optional([], "Its fixed secondary cards")
    hand: CardNames = optional([], "The tactical cards that it holds, with those drawn for the turn at hand")
    deck: CardNames = optional([], "The tactical cards that it has yet to draw, in no order")
    status: SideStatus = optional(SideStatus(), "What it has used, and how its missions stand")
    army: str | None = Field(None, exclude=True, description="An army file, in place of `units`")
    effects: Effects = optional([], "Its army rules, detachment rules and stratagems")
    units: Units

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        check_effects(self)
        return self

    @property
    def cards(self) -> list[str]:
        return [*filter(None, [self.primary]), *self.fixed, *self.hand, *self.deck]

    model_config = ConfigDict(
        json_schema_extra={"required": ["name"], "oneOf": [{"required": ["units"]}, {"required": ["army"]}]}
    )


class Table(Part):
    width: Annotated[Inches, Field(ge=4)]
    depth: Annotated[Inches, Field(ge=4)]


class Terrain(Part):
    name: Name
    kind: Annotated[Literal["ruin", "cover", "wall", "impassable", "light", "dense"], BeforeValidator(lowered)]
    polygon: Polygon


class Objective(Part):
    name: Name
    at: Point | None = Field(None, description="The centre of a 3 inch circle")
    polygon: Polygon | None = Field(None, description="An area, in place of `at`")
    points: int = Field(5, ge=0, le=100)
    role: Annotated[Literal["home", "central", "expansion"] | None, BeforeValidator(lowered)] = optional(
        None, "For missions. By default it follows from where the objective is"
    )

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if (self.at is None) == (self.polygon is None):
            raise ValueError("an objective needs either `at` or `polygon`")
        return self


class Scenario(Part):
    """A table, two to four armies, and what they fight for."""

    format: Format
    name: Name
    rules: Annotated[Rules, BeforeValidator(lowered)] = optional("classic", "Which game is played")
    table: Table
    rounds: int = Field(5, ge=1, le=limits.ROUNDS)
    round: int = Field(1, ge=1, description="The round in which the scenario starts")
    to_move: Name | None = Field(None, description="The side whose turn it is; the first by default")
    phase: Annotated[Phase | None, BeforeValidator(lowered)] = optional(None, "To start part of the way through a turn")
    status: BattleStatus = optional(BattleStatus(), "How far the turn has come")
    score_at: Annotated[Literal["command", "end-of-turn"], BeforeValidator(lowered)] = "command"
    kill_points: int = Field(0, ge=0, le=100)
    terrain: list[Terrain] = Field([], max_length=limits.TERRAIN)
    objectives: list[Objective] = Field([], max_length=limits.OBJECTIVES)
    cards: list[Card] = optional([], "The missions that the sides name", max_length=limits.CARDS)
    sides: list[Side] = Field(min_length=2, max_length=limits.SIDES, description="In turn order")

    @property
    def units(self) -> list[Unit]:
        return [unit for side in self.sides for unit in side.units]

    @property
    def teams(self) -> list[Team]:
        """In the order of their first turns. A side with no `team` is a team of its own."""
        return teams_of(self.sides)

    @property
    def has_teams(self) -> bool:
        return any(side.team for side in self.sides)

    @property
    def side_to_move(self) -> int:
        return self.side_number(self.to_move) if self.to_move else 0

    @property
    def first_side(self) -> int:
        """In each round."""
        return self.side_number(self.status.first) if self.status.first else 0

    @property
    def when(self) -> str:
        """Such as "round 2, Red to move"."""
        if self.phase == "over":
            return "the battle is over"
        if self.phase == "deployment" or any(unit.survivors and unit.location == "undeployed" for unit in self.units):
            return "deployment"
        phase = f", in the {self.phase} phase" if self.phase else ""
        return f"round {self.round}, {self.sides[self.side_to_move].name} to move{phase}"

    def side_number(self, name: str) -> int:
        return [name_key(side.name) for side in self.sides].index(name_key(name))

    def round_of_first_turn(self, side: int) -> int:
        seat, seat_to_move = ((each - self.first_side) % len(self.sides) for each in (side, self.side_to_move))
        return self.round + (seat < seat_to_move and self.phase != "deployment")

    def card_number(self, name: str) -> int:
        return [name_key(card.name) for card in self.cards].index(name_key(name))

    def team_of(self, side: int) -> int:
        return next(number for number, team in enumerate(self.teams) if side in team.sides)

    def opponents(self, side: int) -> list[int]:
        return [other for other in range(len(self.sides)) if self.team_of(other) != self.team_of(side)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_scenario(self)
        check_tournament(self)
        check_status(self)
        return self
