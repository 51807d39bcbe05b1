"""Agents against each other at equal thinking time: python -m benchmarks.strength [A,B ...]"""

import argparse

from benchmarks.positions import add_armies_option, is_real, scenario
from planner import Limit, run_match
from planner.arena.statistics.standings import standing
from planner.naming import split_names

MATCHES = ["hybrid,script", "hybrid,mcts", "hybrid,portfolio", "hybrid,benchmarks.yardsticks:GreedyHybrid"]


def score(row) -> str:
    return f"{row.score:.1%} ({100 * row.interval[0]:.0f} to {100 * row.interval[1]:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="A,B")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=1.0, help="seconds a turn")
    parser.add_argument("--rules", default="classic")
    add_armies_option(parser)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games // 2)
    scenarios = [scenario(seed, options.armies, rules=options.rules) for seed in seeds]
    kinds = [
        "Real armies" if is_real(seed, options.armies) else f"{len(each.units)} units"
        for seed, each in zip(seeds, scenarios, strict=True)
    ]
    columns = [
        "Match",
        "Won, drawn, lost",
        "Score (95% interval)",
        "Margin",
        *sorted(set(kinds)),
        "Seconds a turn (most)",
        "Forfeits",
    ]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for agents in map(split_names, options.matches):
        match = run_match(scenarios, agents, games=options.games, limit=Limit(options.time), seed=options.seed)
        ours, theirs = match.standings
        by_kind = (
            standing(ours.name, 0, [game for game in match.games if kinds[game.number] == kind])
            for kind in sorted(set(kinds))
        )
        cells = [
            f"`{ours.name}` v `{theirs.name}`",
            f"{ours.wins}, {ours.draws}, {ours.losses}",
            score(ours),
            f"{ours.margin:+.1f}",
            *map(score, by_kind),
            " v ".join(f"{each.seconds_per_turn:.2f} ({each.longest_turn:.2f})" for each in match.standings),
            f"{ours.forfeits} v {theirs.forfeits}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
