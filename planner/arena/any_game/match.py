"""Players meet in a `Game`, on common seeds, and take each seat in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, NoReturn, cast

from planner.analysis.intervals import Interval, share_interval
from planner.arena.any_game.games import GameRecord
from planner.arena.any_game.settings import GameSettings
from planner.arena.match import Match, play_match
from planner.arena.parcels import name_of
from planner.arena.statistics.standings import Standing, means_by_dice, unforfeited
from planner.errors import InputError
from planner.games.game import Game
from planner.games.players.playing import checked_players
from planner.games.stepping import checked_game
from planner.limit import Limit


@dataclass(frozen=True, kw_only=True)
class PlayerStanding(Standing):
    mean_score: float | None  # of the game's own `scores`, over the rotations with no forfeit
    mean_score_interval: Interval | None


@dataclass(frozen=True, repr=False)
class GameMatch(Match):
    settings: GameSettings

    @cached_property
    def standings(self) -> Sequence[PlayerStanding]:
        return [self._with_mean_score(player, row) for player, row in enumerate(super().standings)]

    def _with_mean_score(self, player: int, row: Standing) -> PlayerStanding:
        finished = unforfeited([game for game in self.games if player in game.seats])
        scores = means_by_dice(finished, lambda game: cast(GameRecord, game).mean_score(player))
        mean, interval = (fmean(scores), share_interval(scores)) if scores else (None, None)
        return PlayerStanding(**vars(row), mean_score=mean, mean_score_interval=interval)

    def replay(self, game: object) -> NoReturn:
        raise InputError("only a battle has a replay. A game of this match has its `actions`.")


def compare_players(
    game: Game, players: object, *, limit: Limit, seed: int, patience: float | None, **how: Any
) -> GameMatch:
    """`how` is as for `play_match`."""
    if how.get("results") is not None:
        raise InputError("a results file could not tell if a Game had changed, so it is for scenarios. Leave it out.")
    entrants = checked_players(players)
    names = tuple(map(name_of, entrants))
    settings = GameSettings((), names, limit, seed, patience, start=checked_game(game).copy(), entrants=entrants)
    match = play_match(settings, **how)
    return GameMatch(settings, match.games, match.decided)
