"""A game to be played, and what is kept of it afterwards."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, Field, field_serializer

from planner.arena.parcels import Parcel
from planner.limit import Limit
from planner.scenario.generation.schedule import Recipe
from planner.scenario.schema import Rules, Scenario

Seats = tuple[int | None, ...]
Source = Literal["objectives", "actions", "kills", "position"]  # of victory points
Announce = Callable[[int | None], None]  # told which side's agent is running, and None when it has returned


@contextmanager
def running(side: int, announce: Announce) -> Iterator[None]:
    announce(side)
    yield
    announce(None)


class Fixture(NamedTuple):
    """Fixtures with the same `number` have the same scenario and dice."""

    number: int
    seats: Seats  # each side's agent, by its number; None where the script only fights back


class WarmUp(NamedTuple):
    """What a worker compiles or loads before any clock starts."""

    agents: tuple[str, ...]
    rulesets: tuple[Rules, ...]


class AnyJob(Protocol):
    """What those who hand out the games know of one."""

    @property
    def patience(self) -> float: ...

    def game(self, **fields: Any) -> "Game": ...


@dataclass(frozen=True)
class Job:
    """All that a worker needs for a battle."""

    fixture: Fixture
    source: Scenario | Recipe
    agents: tuple[str, ...]  # by side
    seed: int
    limit: Limit
    patience: float
    entrants: tuple[Parcel[Any], ...] = ()  # by side, if `agents` only names them

    @property
    def one_turn(self) -> bool:
        return None in self.fixture.seats

    @cached_property
    def scenario(self) -> Scenario:
        return self.source.scenario() if isinstance(self.source, Recipe) else self.source

    @property
    def army_sizes(self) -> list[int]:
        """By side, if the game is to keep account of each unit, as it does between two lists."""
        return [len(army.units) for army in self.source.armies] if isinstance(self.source, Recipe) else []

    def game(self, **fields: Any) -> "Game":
        source, sides = self.source, range(len(self.agents))
        teams = tuple(map(source.team_of, sides)) if isinstance(source, Scenario) and source.has_teams else None
        fields["work"] = fields.get("work") or tuple(Work() for _ in sides)
        return Game(number=self.fixture.number, seats=self.fixture.seats, seed=self.seed, teams=teams, **fields)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Work(Record):
    """What one side's agent did. `seconds` includes its fights in the enemy's turns."""

    turns: int = 0
    fallback_turns: int = 0
    seconds: float = 0.0
    longest_turn: float = 0.0
    orders: dict[str, int] = {}


class Forfeit(Record):
    side: int = Field(ge=0)
    reason: str

    @classmethod
    def of(cls, side: int, reason: str) -> "Forfeit":
        """An exception's text may not be fit to write."""
        return cls(side=side, reason=reason.encode(errors="backslashreplace").decode())


class Outcome(Record):
    """How a single turn ended, for the team that played it."""

    points_on_offer: int
    enemy_points_lost: float
    own_points_lost: float
    goals: dict[str, bool]


class UnitRecord(Record):
    """What one unit did in a battle. `killed` and `lost` are in army points."""

    killed: float
    lost: float
    died: bool
    scored: dict[Source, float]


class Game(Record):
    model_config = ConfigDict(serialize_by_alias=True)

    number: int
    seats: Seats
    seed: int
    teams: tuple[int, ...] | None = None  # each side's, unless they all play for themselves
    points: tuple[int, ...] | None = None
    outcome: Outcome | None = None
    forfeit: Forfeit | None = None
    work: tuple[Work, ...] = (Work(), Work())
    units: tuple[tuple[UnitRecord, ...], ...] | None = None  # by side
    transcript: str | Callable[[], str] = Field("", alias="orders", repr=False)  # or a way to work it out
    warplan: str | None = None  # the version that played it, if that did not begin its results file

    @cached_property
    def orders(self) -> str:
        """Packed. With the seed, they give the replay."""
        return self.transcript if isinstance(self.transcript, str) else self.transcript()

    @field_serializer("transcript")
    def _written(self, _: object) -> str:
        return self.orders

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.number, self.seats)

    @property
    def agents(self) -> list[int]:
        return [agent for agent in dict.fromkeys(self.seats) if agent is not None]

    @property
    def earned(self) -> tuple[float, ...] | None:
        """By side: what decides who has won."""
        return self.points

    def margin(self, agent: int, rival: int | None = None) -> float | None:
        """Victory points ahead of that rival, or of the best of them."""
        if self.earned is None:
            return None
        rivals = [each for each in self.agents if each != agent] if rival is None else [rival]
        return self._total(agent) - max(map(self._total, rivals))

    def score(self, agent: int, rival: int | None = None) -> float:
        """Its share of first place, among all or against one rival. After a forfeit the others share it."""
        field = self.agents if rival is None else [agent, rival]
        merits = {each: -self.forfeited_by(each) if self.forfeit else self._total(each) for each in field}
        leaders = [each for each in field if merits[each] == max(merits.values())]
        return (agent in leaders) / len(leaders)

    def forfeited_by(self, agent: int) -> bool:
        return self.forfeit is not None and self.seats[self.forfeit.side] == agent

    def work_of(self, agent: int) -> list[Work]:
        """For each side that it played."""
        return [work for seat, work in zip(self.seats, self.work, strict=True) if seat == agent]

    def _total(self, agent: int) -> float:
        """Of its best team."""
        assert self.earned
        totals = defaultdict[int, float](int)
        for side, seat in enumerate(self.seats):
            if seat == agent:
                totals[self.teams[side] if self.teams else side] += self.earned[side]
        return max(totals.values())
