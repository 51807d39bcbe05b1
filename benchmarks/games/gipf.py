"""GIPF: what pruning saves, and what the tuned evaluation is worth.

python -m benchmarks.games.gipf {pruning,strength,tune}
"""

import argparse
import time
from statistics import fmean

from planner import AlphaBeta, Limit, LinearEvaluation, Player, play_game, run_match, tune_evaluation
from planner.games.examples.gipf.game import WEIGHTS, Gipf
from planner.games.players.built_in import AlphaBetaPlayer, MctsPlayer

FIRST_SEED = 1000  # the tuning has 0
OPENING = 2  # random pushes by each player, so that the games differ
MATERIAL = LinearEvaluation({"material": 1})
COUNTING = LinearEvaluation({"material": 1, "reserve": 0.5})


def searcher(depth: int, evaluate: LinearEvaluation | None = None) -> Player:
    return AlphaBetaPlayer(depth=depth, evaluate=evaluate, opening=OPENING)


def positions_after(actions: int, games: int) -> list[Gipf]:
    """From self-play at depth 2."""
    found = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        played, game = play_game(Gipf(), [searcher(2), searcher(2)], limit=Limit(), seed=seed), Gipf()
        for action in played.actions[:actions]:
            game.apply(action)
        found += [game] if game.to_act() != game.OVER else []
    return found


def timed(game: Gipf, depth: int, prune: bool, seed: int) -> tuple[int, float, float]:
    """The nodes visited, the share pruned that is reported, and milliseconds of CPU."""
    start = time.process_time()
    found = AlphaBeta(game, prune=prune, seed=seed).search(depth)
    return found.visited, found.pruned, 1000 * (time.process_time() - start)


def pruning(games: int = 20) -> None:
    print(
        "| Position | Depth | Nodes visited | Mean ms | Most ms | `pruned` | Unpruned nodes | Its ms | Truly spared |"
    )
    print("|---" * 9 + "|")
    for name, actions in (("The start", 0), ("After 20 actions", 20), ("After 40 actions", 40)):
        positions = list(enumerate(positions_after(actions, games)))
        for depth in (4, 6):
            nodes, shares, times = zip(*(timed(game, depth, True, seed) for seed, game in positions), strict=True)
            cells = [name, depth, f"{fmean(nodes):,.0f}", f"{fmean(times):.1f}", f"{max(times):.1f}"]
            cells.append(f"{fmean(shares):.0%}")
            if depth == 4:
                whole, _, slow = zip(*(timed(game, depth, False, seed) for seed, game in positions), strict=True)
                cells += [f"{fmean(whole):,.0f}", f"{fmean(slow):.0f}", f"{1 - sum(nodes) / sum(whole):.1%}"]
            print("|", " | ".join(map(str, cells + [""] * (9 - len(cells)))), "|", flush=True)


def strength() -> None:
    print("| Tuned, at depth | Against | Won, drawn, lost | Score |\n|---|---|---|---|")
    for depth, name, rival, games, limit in (
        (4, "Material alone, at depth 4", searcher(4, MATERIAL), 200, Limit()),
        (2, "Material alone, at depth 4", searcher(4, MATERIAL), 200, Limit()),
        (4, "Material and half the reserve, at depth 4", searcher(4, COUNTING), 200, Limit()),
        (2, "Itself, at depth 4", searcher(4), 200, Limit()),
        (2, "`mcts`, with 2,000 iterations", MctsPlayer(opening=OPENING), 40, Limit(iterations=2000)),
    ):
        match = run_match(Gipf(), [searcher(depth), rival], games=games, limit=limit, seed=FIRST_SEED, workers=1)
        row = match.standings[0]
        score = f"{row.score:.0%} ({row.interval[0]:.0%} to {row.interval[1]:.0%})"
        print(f"| {depth} | {name} | {row.wins}, {row.draws}, {row.losses} | {score} |", flush=True)


def tune() -> None:
    """Writes the weights that are shipped."""
    tune_evaluation(Gipf(), generations=4, games=400, depth=3, seed=0).save(WEIGHTS)
    print(WEIGHTS.read_text(encoding="utf-8"))


def main() -> None:
    parts = {part.__name__: part for part in (pruning, strength, tune)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()


if __name__ == "__main__":
    main()
