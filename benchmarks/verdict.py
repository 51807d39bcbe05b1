"""Every agent, and each option on and off, at equal time: python -m benchmarks.verdict [AGENT ...]

Each plays the script on the same scenarios and dice, so any two can be compared scenario by scenario.
"""

import argparse

import numpy as np
from scipy.special import logit
from scipy.stats import bootstrap

from benchmarks.positions import UNSEEN
from planner import Limit, generate_scenario, run_match
from planner.arena.match import Match
from planner.arena.statistics.elo import ELO_PER_LOGIT, PRIOR_WINS
from planner.arena.statistics.standings import pair_scores

BASE = "mcts"
OPTIONS = [
    "places=0",
    "blend=0",
    "paired=false",
    "widening=0",
    "bias=0",
    "horizon=2",
    "evaluation=balance",
    "evaluation=material",
    "evaluation=nearness",
    "evaluation=mobility",
    "playouts=tree",
    "hoo=0.25",
    "freeze=50",
]
# These act below the root, so they are tried on a tree that grows early.
DEEP = "expand_after=8"
DEEP_OPTIONS = ["rave=300", "transpositions=true", "bounds=true", "dice=average", "dice=sampled", "dice=vote"]
AGENTS = [
    "hybrid",
    "hybrid:min_plans=0",
    "planner",
    "flat",
    "flat:places=0",
    "portfolio",
    "expectiminimax",
    "expectiminimax:places=0",
    "random",
]
ENTRANTS = [
    *AGENTS,
    *(f"{BASE}:{option}" for option in [*OPTIONS, DEEP]),
    *(f"{BASE}:{DEEP},{option}" for option in DEEP_OPTIONS),
]
SIZES = (4, 5)  # small, so that a short turn still has hundreds of playouts for each move


def elo(scores: np.ndarray, axis: int = -1) -> np.ndarray:
    """Above the script's, from the scores of pairs of games."""
    return ELO_PER_LOGIT * logit((scores.sum(axis) + PRIOR_WINS) / (scores.shape[axis] + 2 * PRIOR_WINS))


def with_interval(statistic, *samples: np.ndarray, digits: int = 0) -> str:
    generator = np.random.default_rng(0)
    found = bootstrap(samples, statistic, paired=True, method="percentile", random_state=generator)
    low, high = found.confidence_interval
    return f"{statistic(*samples, axis=-1):+.{digits}f} ({low:+.{digits}f} to {high:+.{digits}f})"


def pair_results(match: Match) -> tuple[np.ndarray, np.ndarray]:
    margins = np.reshape([game.margin(0) or 0 for game in match.games], (-1, 2)).mean(axis=1)
    return np.array(pair_scores(0, match.games)), margins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entrants", nargs="*", default=ENTRANTS, metavar="AGENT")
    parser.add_argument("--games", type=int, default=160, help="for each")
    parser.add_argument("--time", type=float, default=0.2, help="seconds a turn")
    parser.add_argument("--seed", type=int, default=UNSEEN + 2000, help="of the first scenario")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games // 2)
    scenarios = [generate_scenario(SIZES[seed % len(SIZES)], seed=seed) for seed in seeds]
    print(f"| Entrant | Score | Elo | Elo above `{BASE}` | Margin above `{BASE}` | Seconds a turn | Forfeits |")
    print("|---|---|---|---|---|---|---|")
    for entrant in [BASE, *options.entrants]:
        limit = Limit(options.time)
        match = run_match(scenarios, [entrant, "script"], games=options.games, limit=limit, seed=options.seed)
        (scores, margins), standing = pair_results(match), match.standings[0]
        if entrant == BASE:
            base_scores, base_margins = scores, margins
        cells = [
            f"`{entrant}`",
            f"{standing.score:.0%}",
            with_interval(elo, scores),
            with_interval(lambda ours, base, axis: elo(ours, axis) - elo(base, axis), scores, base_scores),
            with_interval(np.mean, margins - base_margins, digits=1),
            f"{standing.seconds_per_turn:.2f}",
            str(standing.forfeits),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
