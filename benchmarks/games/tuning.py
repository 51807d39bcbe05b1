"""An evaluation tuned by self-play against untuned ones, all under alpha-beta to the same depth.

python -m benchmarks.games.tuning [GAME.kif ...]
"""

import argparse
import time
from pathlib import Path

from planner import Game, Limit, LinearEvaluation, load_gdl, run_match, tune_evaluation
from planner.arena.reports.tables import results
from planner.games.examples.gipf.game import Gipf
from planner.games.examples.light_cycles import LightCycles
from planner.games.players.built_in import AlphaBetaPlayer

GDL_FEATURES = ("goal-nearness", "novelty", "mobility", "opponent-mobility")
TUNING_SEED, MATCH_SEED = 0, 1000
OPENING = 2  # random moves by each, so that every seed is another game


def measure(name: str, game: Game, features: tuple[str, ...] | None, single: str, options: argparse.Namespace) -> None:
    start = time.process_time()
    tuned = tune_evaluation(game, features=features, seed=TUNING_SEED)
    seconds = time.process_time() - start
    untuned = {"equal weights": dict.fromkeys(tuned.weights, 1.0), f"`{single}` alone": {single: 1.0}}
    for label, weights in untuned.items():
        players = [
            AlphaBetaPlayer(depth=options.depth, evaluate=each, opening=OPENING)
            for each in (tuned, LinearEvaluation(weights))
        ]
        match = run_match(game, players, games=options.games, limit=Limit(), seed=MATCH_SEED, workers=options.workers)
        print(f"| {name} | {seconds:.0f} s | {label} | {' | '.join(results(match.standings[0]))} |", flush=True)
    if options.weights:
        print(tuned)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", type=Path, help="games in GDL, to measure in place of the usual two")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--depth", type=int, default=2)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--weights", action="store_true", help="print them too")
    options = parser.parse_args()
    print("| Game | Tuning | Against | Won | Drawn | Lost | Share of wins |\n|---|---|---|---|---|---|---|")
    for path in options.rules:
        measure(path.stem, load_gdl(path), GDL_FEATURES, "goal-nearness", options)
    if not options.rules:
        measure("GIPF", Gipf(), None, "material", options)
        measure("Light cycles", LightCycles(2, 7), None, "mobility", options)


if __name__ == "__main__":
    main()
