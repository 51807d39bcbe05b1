"""Battles between searches, kept as arrays to train a network on."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from planner import arguments
from planner.environment.actions import Fixed
from planner.environment.episode import Episode
from planner.environment.spaces import Source, spaces_of
from planner.games.playouts import GameWithPlayouts, Playout
from planner.games.search import Mcts
from planner.limit import Limit, checked_limit
from planner.mcts.flat import FLAT
from planner.rules.dice import dice_state
from planner.rules.secrets import as_seen
from planner.rules.state import State, copy_position
from planner.search.playouts import Playouts, carry_out_on_common_dice, new_playouts, play_on
from planner.search.settings import FOR_BATTLES
from viewer.files import check_writable, replacing

FORMAT = 1
SELF_PLAY_LIMIT = Limit(iterations=200)
SEARCH: dict[str, Any] = {"expand_after": FLAT["expand_after"], "paired": True, "exploration": 0.1}


class Decision(GameWithPlayouts):
    """The choice at hand as a game of one move, after which the script plays on as it does for `mcts`."""

    def __init__(self, episode: Episode, playouts: Playouts, scratch: State) -> None:
        spaces, self.playouts, self.scratch = episode.spaces, playouts, scratch
        self.board, self.state = as_seen(episode.battle, seed=0).snapshot(seed=0)
        self.team, self.action = int(self.board.sides[episode.battle.to_act].team), Fixed.SCRIPT.value
        # The script's order is often a listed one too, and the two would split its visits.
        actions = {spaces.command(episode.state, action): action for action in spaces.mask.nonzero()[0].tolist()}
        self.commands = {action: command for command, action in actions.items()}

    def to_act(self) -> int:
        return self.team

    def legal_actions(self) -> Sequence[int]:
        return [*self.commands]

    def apply(self, action: int) -> None:
        self.action = action

    def scores(self) -> Sequence[float]:
        return self.playouts.scores[: self.board.team_count]

    def random_playout(self, seed: int) -> Playout:
        copy_position(self.board, self.state, self.scratch)
        carry_out_on_common_dice(self.board, self.scratch, self.commands[self.action], seed)
        play_on(self.playouts, self.board, self.scratch, seed)
        return Playout(self.scores(), 0)

    def copy(self) -> Self:
        return self


def save_self_play(
    scenario: Source,
    path: str | Path,
    *,
    games: int,
    limit: Limit = SELF_PLAY_LIMIT,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> None:
    """Writes a `.npz` file with a row for each decision. The limit is for each of those."""
    path, games, limit = arguments.path("path", path), arguments.count("games", games), checked_limit(limit).or_usual()
    seed = arguments.whole_number("seed", seed)
    arguments.optional_function("progress", progress)
    check_writable(path)
    episode, columns = Episode(spaces_of(scenario), "score"), defaultdict[str, list[Any]](list)
    for game in range(games):
        for name, column in _played(episode, seed + game, limit).items():
            columns[name] += column
        columns["games"] += [game] * (len(columns["sides"]) - len(columns["games"]))
        if progress:
            progress(game + 1, games)
    names = {"action_names": episode.spaces.action_names, "observation_names": episode.spaces.observation_names}
    arrays: dict[str, Any] = {"format": FORMAT, **columns, **names}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **arrays)


def _played(episode: Episode, seed: int, limit: Limit) -> dict[str, list[Any]]:
    spaces, rng, columns = episode.spaces, random.Random(dice_state(seed)), defaultdict[str, list[Any]](list)
    playouts, scratch = new_playouts(FOR_BATTLES), State.blank()
    episode.begin(seed)
    while not episode.battle.over:
        search = Mcts(Decision(episode, playouts, scratch), seed=rng.getrandbits(31), **SEARCH)
        found, side = search.search(iterations=limit.iterations, time=limit.time), episode.battle.to_act
        policy = np.zeros(len(spaces.mask), np.float32)
        policy[[*found.policy]] = [*found.policy.values()]
        row = {"observations": spaces.observe(episode.state, side), "masks": episode.mask(side), "policies": policy}
        for name, value in (row | {"actions": found.best, "values": found.candidates[0].value, "sides": side}).items():
            columns[name].append(value)
        episode.step(found.best)
    leads = spaces.leads(episode.state)[columns["sides"]]
    return columns | {"leads": [*leads], "results": [*np.sign(leads)]}
