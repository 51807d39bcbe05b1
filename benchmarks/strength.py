"""Agents against each other at equal thinking time: python -m benchmarks.strength [A,B ...]"""

import argparse

from benchmarks.positions import add_armies_option, scenario
from planner import Limit, run_match
from planner.agents.registry import split_agents

MATCHES = ["hybrid,script", "hybrid,mcts", "hybrid,portfolio", "hybrid,benchmarks.yardsticks:GreedyHybrid"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="A,B")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=1.0, help="seconds a turn")
    add_armies_option(parser)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games // 2)
    scenarios = [scenario(seed, options.armies) for seed in seeds]
    print("| Match | Won, drawn, lost | Score | 95% interval | Margin | Seconds a turn | Planned orders | Forfeits |")
    print("|---|---|---|---|---|---|---|---|")
    for agents in map(split_agents, options.matches):
        match = run_match(scenarios, agents, games=options.games, limit=Limit(options.time), seed=options.seed)
        ours, theirs = match.standings
        cells = [
            f"`{ours.name}` v `{theirs.name}`",
            f"{ours.wins}, {ours.draws}, {ours.losses}",
            f"{ours.score:.1%}",
            "{:.0%} to {:.0%}".format(*ours.interval),
            f"{ours.margin:+.1f}",
            f"{ours.seconds_per_turn:.2f} v {theirs.seconds_per_turn:.2f}",
            f"{ours.orders.get('fast-downward', 0) / sum(ours.orders.values()):.0%}",
            f"{ours.forfeits} v {theirs.forfeits}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
