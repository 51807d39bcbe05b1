"""What a game's symmetries save: in solving tic-tac-toe, and in play at equal iterations and at equal time.

python -m benchmarks.games.symmetries
"""

import argparse
from statistics import fmean

from benchmarks.games.gdl_speed import RULES
from planner import AlphaBeta, AnalysingPlayer, Limit, Mcts, load_gdl, run_match
from planner.gdl.analysis.symmetric_play import CanonicalGame

SEED = 1000


def solving() -> None:
    whole = load_gdl(RULES / "tic-tac-toe.kif")
    print("| Tic-tac-toe | Alpha-beta's nodes | Iterations to a proof by MCTS |\n|---|---|---|")
    for name, game in (("Whole", whole), ("Up to symmetry", CanonicalGame(whole))):
        searches = (Mcts(game, seed=seed, transpositions=True, bounds=True) for seed in range(5))
        iterations = fmean(search.search(iterations=10**6).iterations for search in searches)
        print(f"| {name} | {AlphaBeta(game).search(depth=9).nodes:,} | {iterations:,.0f} |")


def playing(games: int) -> None:
    """Both sides have transpositions, so that symmetry is all that differs."""
    print("\n| Game | Limit | Score with symmetry |\n|---|---|---|")
    for name, iterations, seconds in (("tic-tac-toe", 40, 0.005), ("connect-four", 100, 0.02)):
        for limit in (Limit(iterations=iterations), Limit(time=seconds)):
            players = [AnalysingPlayer("mcts"), "mcts:transpositions=true"]
            match = run_match(load_gdl(RULES / f"{name}.kif"), players, games=games, limit=limit, seed=SEED)
            score, (low, high) = match.standings[0].score, match.standings[0].interval
            bound = f"{limit.time} s" if limit.time else f"{iterations} iterations"
            print(f"| {name} | {bound} | {score:.0%} ({low:.0%} to {high:.0%}) |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    solving()
    playing(parser.parse_args().games)
