"""One game of a match on a `Game`: how a worker plays it, and what is kept of it."""

from collections.abc import Hashable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from planner import clock
from planner.arena.games import Announce, Fixture, Forfeit, Game, Work, running
from planner.arena.parcels import Parcel
from planner.errors import AgentFailed
from planner.games.players.player import Player
from planner.games.players.playing import play_game
from planner.games.players.registry import make_player
from planner.games.simulator import team_count
from planner.limit import Limit


class GameRecord(Game):
    """Its sides are the teams. A game for one team has a side for each player, who plays it alone."""

    scores: tuple[float, ...] | None = None
    actions: tuple[str, ...] = ()  # of the first side, if they play alone

    @property
    def earned(self) -> tuple[float, ...] | None:
        return self.scores

    def mean_score(self, player: int) -> float:
        """Over the teams that it played."""
        assert self.scores
        return fmean(score for seat, score in zip(self.seats, self.scores, strict=True) if seat == player)


@dataclass(frozen=True)
class GameJob:
    fixture: Fixture
    seed: int
    limit: Limit
    patience: float
    start: Parcel[Any]
    players: tuple[Parcel[Player | str], ...]  # by side

    def game(self, **fields: Any) -> GameRecord:
        idle = {"work": tuple(Work() for _ in self.players)}
        return GameRecord(**self.fixture._asdict(), seed=self.seed, **idle | fields)

    def play(self, announce: Announce = lambda side: None) -> GameRecord:
        start, scores, lines = self.start.look(), list[float](), []
        players = [_Monitored(parcel, side, announce) for side, parcel in enumerate(self.players)]
        ending: dict[str, Any]
        try:
            for seated in [[each] for each in players] if team_count(start) == 1 else [players]:
                played = play_game(start, seated, limit=self.limit, seed=self.seed)
                scores += played.scores
                lines.append(played.actions)
            ending = {"scores": scores, "actions": [*map(str, lines[0])]}
        except AgentFailed as failure:
            reason = str(failure).replace(f"the player of team {failure.side}", "it", 1)
            ending = {"forfeit": Forfeit.of(seated[failure.side].side, reason)}
        return self.game(work=[player.work() for player in players], **ending)


class _Monitored(Player):
    def __init__(self, parcel: Parcel[Player | str], side: int, announce: Announce) -> None:
        self.parcel, self.side, self.announce = parcel, side, announce
        self.seconds: list[float] = []

    def begin(self, seed: int) -> None:
        with running(self.side, self.announce):
            given = self.parcel.open()
            self.player = make_player(given) if isinstance(given, str) else given
            self.player.begin(seed)

    def choose(self, game: Any, team: int, limit: Limit) -> Hashable:
        with running(self.side, self.announce):
            start = clock.now()
            action = self.player.choose(game, team, limit)
            self.seconds.append(clock.now() - start)
        return action

    def work(self) -> Work:
        return Work(turns=len(self.seconds), seconds=sum(self.seconds), longest_turn=max(self.seconds, default=0.0))
