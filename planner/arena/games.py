"""A game to be played, and what is kept of it afterwards."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from planner.agents.agent import Limit
from planner.scenario.schema import Scenario

Seats = tuple[int | None, int | None]


class Fixture(NamedTuple):
    """Fixtures with the same `number` have the same scenario and dice."""

    number: int
    seats: Seats  # each side's agent, by its number; None where the script only fights back


@dataclass(frozen=True)
class Job:
    """All that a worker needs."""

    fixture: Fixture
    scenario: Scenario
    agents: tuple[str, ...]  # by side
    seed: int
    limit: Limit
    patience: float

    @property
    def one_turn(self) -> bool:
        return None in self.fixture.seats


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
    side: int = Field(ge=0, le=1)
    reason: str


class Outcome(Record):
    """How a single turn ended, for the side that played it."""

    points_on_offer: int
    enemy_points_lost: float
    own_points_lost: float
    goals: dict[str, bool]


class Game(Record):
    """`orders` are packed: with the seed, they give the replay."""

    number: int
    seats: Seats
    seed: int
    points: tuple[int, int] | None = None
    outcome: Outcome | None = None
    forfeit: Forfeit | None = None
    work: tuple[Work, Work] = (Work(), Work())
    orders: str = ""

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.number, self.seats)

    def margin(self, agent: int) -> int | None:
        side = self.seats.index(agent)
        return None if self.points is None else self.points[side] - self.points[1 - side]

    def score(self, agent: int) -> float:
        if self.forfeit:
            return float(self.seats[self.forfeit.side] != agent)
        margin = self.margin(agent)
        return float(margin > 0) if margin else 0.5

    def forfeited_by(self, agent: int) -> bool:
        return self.forfeit is not None and self.seats[self.forfeit.side] == agent

    def work_of(self, agent: int) -> Work:
        return self.work[self.seats.index(agent)]
