"""A match: battles on common dice, with the agents taking each seat in turn."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from pathlib import Path
from typing import Any

import numpy as np

from planner import arguments
from planner.agents.agent import Agent
from planner.agents.runner import checked_agent
from planner.arena.games import Game
from planner.arena.parcels import name_of
from planner.arena.replays import replay_of
from planner.arena.running import Progress, play_games
from planner.arena.settings import Settings
from planner.arena.statistics.elo import ratings
from planner.arena.statistics.sequential import SequentialTest
from planner.arena.statistics.standings import Standing, standing
from planner.errors import InputError
from planner.games.game import Game as AnyGame
from planner.games.players.player import Player
from planner.limit import Limit
from planner.scenario.files import checked_scenario
from planner.scenario.schema import Scenario
from viewer.replay import Replay


@dataclass(frozen=True, repr=False)
class Match:
    """`decided` is whether the sequential test told the agents apart, or None if there was no such test."""

    settings: Settings
    games: list[Game]
    decided: bool | None = None

    @cached_property
    def standings(self) -> Sequence[Standing]:
        """In the order in which the agents were given."""
        table = [standing(name, agent, self.games) for agent, name in enumerate(self.settings.names)]
        if len(table) == 2:
            return table
        elos = ratings(_score_tables(self.games, self.settings))
        return [replace(row, elo=elo.mean, elo_interval=elo.interval) for row, elo in zip(table, elos, strict=True)]

    def head_to_head(self, agent: int, opponent: int) -> Standing:
        """By which of the two finished ahead, whoever won."""
        shared = (game for game in self.games if opponent in game.seats)
        return standing(self.settings.names[agent], agent, shared, opponent)

    @property
    def median_game(self) -> Game | None:
        """By the first agent's margin, among its games that were played to the end."""
        finished = [game for game in self.games if 0 in game.seats and not game.forfeit]
        return sorted(finished, key=lambda game: game.margin(0) or 0)[(len(finished) - 1) // 2] if finished else None

    def replay(self, game: Game) -> Replay:
        return replay_of(self.settings, game)

    def __repr__(self) -> str:
        scores = ", ".join(f"{row.name} {row.score:.1%}" for row in self.standings)
        return f"<Match of {len(self.games)} games: {scores}>"


def run_match(
    scenarios: Sequence[Scenario] | AnyGame,
    agents: Sequence[str | Agent | Player],
    *,
    games: int,
    limit: Limit,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    results: str | Path | None = None,
    sequential: bool = False,
    patience: float | None = None,
    cluster: str | None = None,
) -> Match:
    """Every two agents meet in `games` battles, rounded up to whole rotations of the seats, going round the scenarios.

    An agent is a name, or an object of which each game gets a copy. A `Game` in place of the scenarios takes players in
    place of the agents. `progress` is called with the number of games played and the number in all.
    """
    games, seed = arguments.count("games", games), arguments.whole_number("seed", seed)
    how: dict[str, Any] = {"workers": workers, "cluster": cluster, "results": results, "progress": progress}
    how |= {"games": games, "sequential": sequential}
    if isinstance(scenarios, AnyGame):
        from planner.arena.any_game.match import compare_players  # whose result is a subclass of Match

        return compare_players(scenarios, agents, limit=limit, seed=seed, patience=patience, **how)
    scenarios = arguments.several("scenarios", scenarios, Scenario, "a list of scenarios from load_scenario, or a Game")
    wanted = 'a list of names or of Agent objects, such as ["script", "random"]'
    entrants = tuple(map(_checked_entrant, arguments.several("agents", agents, object, wanted)))
    # Its games are played again for their replays, whatever has become of the caller's lists by then.
    copies = tuple(checked_scenario(each).model_copy(deep=True) for each in scenarios)
    settings = Settings(copies, tuple(map(name_of, entrants)), limit, seed, patience, entrants=entrants)
    return play_match(settings, **how)


def _checked_entrant(agent: object) -> Agent | str:
    if isinstance(agent, Player):
        raise InputError(f"'{name_of(agent)}' is a Player, which plays a Game. A scenario needs an Agent, or its name.")
    return checked_agent(agent)


def play_match(settings: Settings, *, games: int, sequential: bool = False, **where: Any) -> Match:
    """`where` is as for `play_games`."""
    each = settings.meetings
    seeds = -(-games // each)
    _warn_of_uneven(games, seeds, each, settings.tables)
    stop = _Stop(settings)
    played = play_games(settings, seeds, is_enough=lambda latest: sequential and stop.after(latest), **where)
    return Match(settings, played, stop.decided if sequential else None)


class _Stop:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.decided = settings, False
        self.matchups = list(combinations(range(len(settings.agents)), 2))
        self.test = SequentialTest(len(self.matchups))

    def after(self, games: Sequence[Game]) -> bool:
        table = _score_tables(games, self.settings)[0]
        self.test.add([table[matchup] for matchup in self.matchups])
        self.decided = (games[0].number + 1) % self.settings.tables == 0 and self.test.decided
        return self.decided


def _score_tables(games: Sequence[Game], settings: Settings) -> np.ndarray:
    """For each set of dice, each agent's score against each other."""
    first, agents = games[0].number, len(settings.agents)
    tables = np.zeros((games[-1].number - first + 1, agents, agents))
    for game in games:
        for agent, opponent in permutations(game.agents, 2):
            tables[game.number - first, agent, opponent] += game.score(agent, opponent)
    return tables / settings.meetings


def _warn_of_uneven(games: int, seeds: int, each: int, scenarios: int) -> None:
    """Two agents meet in `each` games on every seed."""
    log = logging.getLogger("warplan")
    if games % each:
        sets = "side-swapped pairs" if each == 2 else f"sets of {each}, in which the seats rotate"
        log.warning("games come in %s, so %d is rounded up to %d.", sets, games, each * seeds)
    if seeds < scenarios:
        log.warning(
            "only %d of the %d scenarios will be played; all need %d games.", seeds, scenarios, each * scenarios
        )
