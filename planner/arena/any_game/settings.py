"""What a match on a `Game` is to play."""

from dataclasses import dataclass
from functools import cached_property

from planner.arena.any_game.games import GameJob
from planner.arena.games import Fixture, WarmUp
from planner.arena.parcels import Parcel
from planner.arena.seating import seatings
from planner.arena.settings import Settings, check_can_be_made
from planner.games.game import Game
from planner.games.players.player import Player
from planner.games.players.registry import make_player
from planner.games.stepping import team_count


@dataclass(frozen=True, kw_only=True)
class GameSettings(Settings):
    """It has no `scenarios`, and its `agents` are the names of the `entrants`."""

    start: Game
    entrants: tuple[Player | str, ...]

    noun = "player"

    def check_scenarios(self) -> None:
        pass

    def check_agents(self) -> None:
        for name in (each for each in self.entrants if isinstance(each, str)):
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
        start, players = self._parcels
        return next(filter(None, [start.obstacle, *(player.obstacle for player in players)]), None)

    def job(self, fixture: Fixture) -> GameJob:  # type: ignore[override]
        start, players = self._parcels
        seated = tuple(players[seat] for seat in fixture.seats if seat is not None)
        return GameJob(fixture, self.dice(fixture.number), self.limit, self.patience_or_usual, start, seated)

    @cached_property
    def _parcels(self) -> tuple[Parcel[Game], list[Parcel[Player | str]]]:
        return Parcel(self.start), [Parcel(each) for each in self.entrants]


def name_of(game_or_player: object) -> str:
    name = getattr(game_or_player, "name", None)
    return name if isinstance(name, str) else type(game_or_player).__name__
