"""General heuristics, which judge a position of any game. Each gives every team a score from 0 to 1."""

import random
from collections.abc import Collection, Sequence
from statistics import fmean

from planner.games.game import Game
from planner.games.playouts import GameWithPlayouts
from planner.games.simulator import LONGEST_PLAYOUT, team_count
from planner.games.stepping import endless, open_choices, random_step
from planner.mcts.simulator import mix

EVEN_MOBILITY = 10  # so many actions are worth about a draw
LINES, LONGEST_LINE = 6, 12  # played to find a waiting team's next choice
DEPTH_CHARGES = 8


def heuristics(game: Game, names: Collection[str], seed: int = 0) -> dict[str, list[float]]:
    """Several at once, since the mobilities share a count that is slow to make."""
    counts = action_counts(game, seed) if any(name in _MOBILITIES for name in names) else []
    return {name: _MOBILITIES[name](counts) if name in _MOBILITIES else depth_charges(game, seed) for name in names}


def mobility(counts: list[float]) -> list[float]:
    """The more actions a team has, the better."""
    return [_share(count) for count in counts]


def opponent_mobility(counts: list[float]) -> list[float]:
    """The fewer actions the other teams have, the better. A team alone is always even."""
    others = len(counts) - 1
    return [1 - _share((sum(counts) - own) / others) if others else 0.5 for own in counts]


def depth_charges(game: Game, seed: int) -> list[float]:
    """The mean of a few random playouts. Every position gets the same seeds, so that luck tends to cancel."""
    playouts = [_random_playout(game, mix(seed, number)) for number in range(DEPTH_CHARGES)]
    return [fmean(scores) for scores in zip(*playouts, strict=True)]


_MOBILITIES = {"mobility": mobility, "opponent-mobility": opponent_mobility}
HEURISTICS = (*_MOBILITIES, "depth-charges")


def action_counts(game: Game, seed: int) -> list[float]:
    """How many actions each team has at its next choice.

    A team that is waiting has none now, which says nothing of its position. Its count is the mean over a few lines
    of play up to that choice, and 0 in a line where it gets none.
    """
    teams, now = team_count(game), open_choices(game)
    counts = [float(len(now.get(team, ()))) for team in range(teams)]
    if len(now) == teams or (actor := game.to_act()) == Game.OVER:
        return counts
    rng = random.Random(seed)
    if actor in now:
        firsts = rng.sample(list(now[actor]), min(LINES, len(now[actor])))
    else:
        firsts = [random_step(game, rng) for _ in range(LINES)]
    for first in firsts:
        line, waiting = game.copy(), set(range(teams)) - now.keys()
        for step in range(LONGEST_LINE + teams):
            line.apply(random_step(line, rng) if step else first)
            for team, actions in open_choices(line).items():
                if team in waiting:
                    waiting.remove(team)
                    counts[team] += len(actions) / len(firsts)
            if not waiting or line.to_act() == Game.OVER:
                break
    return counts


def _share(actions: float) -> float:
    """Never 0 or 1, so that no position outranks a win or is worse than a loss."""
    return (actions + 1) / (actions + 1 + EVEN_MOBILITY)


def _random_playout(game: Game, seed: int) -> Sequence[float]:
    if isinstance(game, GameWithPlayouts):
        return game.random_playout(seed).scores
    line, rng = game.copy(), random.Random(seed)
    for _ in range(LONGEST_PLAYOUT):
        if line.to_act() == Game.OVER:
            return line.scores()
        line.apply(random_step(line, rng))
    raise endless(game)
