"""What a match on a `Game` is to play."""

from dataclasses import dataclass
from functools import cached_property

from planner.arena.any_game.games import GameJob
from planner.arena.games import Fixture, WarmUp
from planner.arena.parcels import Parcel, name_of
from planner.arena.seating import seatings
from planner.arena.settings import Settings, check_can_be_made
from planner.games.game import Game
from planner.games.players.registry import make_player
from planner.games.simulator import team_count


@dataclass(frozen=True, kw_only=True)
class GameSettings(Settings):
    """It has no `scenarios`, and its `agents` are the names of the `entrants`."""

    start: Game

    noun = "player"

    def check_scenarios(self) -> None:
        pass

    def check_agents(self) -> None:
        for name in self.given_by_name:
            check_can_be_made(self.noun, name, make_player)

    @cached_property
    def teams(self) -> int:
        return team_count(self.start)

    @property
    def alone(self) -> bool:
        return self.teams == 1

    @property
    def players(self) -> int:
        """Those who play alone on the same seed count as meeting."""
        return len(self.agents) if self.alone else min(len(self.agents), self.teams)

    @property
    def meetings(self) -> int:
        return 1 if self.alone else super().meetings

    def fixtures(self, number: int) -> list[Fixture]:
        if self.alone:
            return [Fixture(number, tuple(range(len(self.agents))))]
        return [Fixture(number, seating) for seating in seatings(len(self.agents), self.teams, number)]

    @property
    def tables(self) -> int:
        return 1

    def table_name(self, number: int = 0) -> str:
        return name_of(self.start)

    @property
    def warm_up(self) -> WarmUp:
        return WarmUp((), ())

    @property
    def obstacle(self) -> str | None:
        return self._start.obstacle or super().obstacle

    @property
    def is_scripted(self) -> bool:
        return False

    def job(self, fixture: Fixture) -> GameJob:  # type: ignore[override]
        dice = self.dice(fixture.number)
        return GameJob(fixture, dice, self.limit, self.patience_or_usual, self._start, self.seated(fixture))

    @cached_property
    def _start(self) -> Parcel[Game]:
        return Parcel(self.start)
