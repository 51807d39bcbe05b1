"""Missions as data. A card has awards, which count things in the position, and may have an action."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from planner.scenario import limits
from planner.scenario.parts import Part, one_or_more
from planner.scenario.values import Name, lowered

# docs/missions.md says what each of these means.
Measure = Literal[
    "objective-points",
    "objectives",
    "new-objectives",
    "objective-lead",
    "marked",
    "markers",
    "markers-held",
    "markers-guarded",
    "enemy-markers",
    "enemy-markers-guarded",
    "actions",
    "kills",
    "kills-in-marked",
    "kills-from-objectives",
    "kill-lead",
    "condemned-gone",
    "models-killed",
    "characters-killed",
    "enemy-models",
    "enemy-characters",
    "enemy-units",
    "enemies-in-territory",
    "enemies-in-zone",
    "enemies-at-centre",
    "units-in-enemy-zone",
    "units-at-centre",
    "no-mans-land-lead",
    "quarters",
    "flanks",
]
Region = Literal[
    "any",
    "objectives",
    "home",
    "not-home",
    "enemy-home",
    "central",
    "expansion",
    "no-mans-land",
    "areas",
    "objective-areas",
    "enemy-territory",
    "outside-territory",
    "outside-zone",
]
Moment = Literal["command", "end-of-turn", "end-of-enemy-turn", "end-of-battle"]
CardRule = Literal["condemn", "consecrate", "place-markers", "clear-markers"]
Round = Annotated[int, Field(ge=1, le=limits.ROUNDS)]
Number = Annotated[int, Field(ge=0, le=1000)]
_WORD = BeforeValidator(lowered)


class Count(Part):
    count: Annotated[Measure, _WORD]
    among: Annotated[Region, _WORD] = Field("any", description="The objectives or areas that count")
    size: Number = Field(0, description="The least models or wounds that count, or the inches from the centre")
    least: Number | None = Field(None, description="For a condition to hold: 1 by default, or 0 with `most`")
    most: Number | None = None

    @model_serializer(mode="wrap")
    def _as_a_word(self, serialise: SerializerFunctionWrapHandler) -> Any:
        return self.count if self == Count(count=self.count) else serialise(self)

    @property
    def bounds(self) -> tuple[int, int]:
        return int(self.most is None) if self.least is None else self.least, 1000 if self.most is None else self.most


CountOrWord = Annotated[
    Count, BeforeValidator(lambda data: {"count": data} if isinstance(data, str) else data, Measure | Count)
]


class Award(Part):
    points: int = Field(ge=1, le=100)
    at: Annotated[list[Annotated[Moment, _WORD]], Field(min_length=1), one_or_more(Moment)] = ["end-of-turn"]
    from_round: Round = 1
    to_round: Round = limits.ROUNDS
    per: CountOrWord | None = Field(None, description="The points are for each of these")
    when: Annotated[list[CountOrWord], Field(max_length=limits.CONDITIONS), one_or_more(CountOrWord)] = []
    most: Number | None = Field(None, description="Points at one time")
    group: Name | None = Field(None, description="Of the awards in one group, only the best is paid")

    @property
    def counts(self) -> list[Count]:
        return [*filter(None, [self.per]), *self.when]

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.from_round > self.to_round or any(least > most for least, most in (each.bounds for each in self.when)):
            raise ValueError("it can never be paid. Keep `from_round` up to `to_round`, and `least` up to `most`")
        return self


class MissionAction(Part):
    name: Name
    at: Annotated[Literal["objective", "area", "enemy"], _WORD] = "objective"
    among: Annotated[Region, _WORD] = "any"
    from_round: Round = 1
    once: bool = Field(False, description="In a turn, and otherwise once at each place")
    immediate: bool = Field(False, description="It completes at once, and otherwise as the turn ends")
    marker: Annotated[Literal["none", "place", "stack", "remove-own", "remove-enemy"], _WORD] = "none"


class Card(Part):
    name: Name
    awards: list[Award] = Field(min_length=1, max_length=limits.AWARDS)
    action: MissionAction | None = None
    rules: Annotated[list[Annotated[CardRule, _WORD]], one_or_more(CardRule)] = []
    from_round: Round = Field(1, description="A tactical card is not drawn before this round")
    not_with: Name | None = Field(None, description="or while this card is in the hand")
    needs: CountOrWord | None = Field(None, description="or unless this holds")
