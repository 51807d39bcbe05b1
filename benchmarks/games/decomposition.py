"""What searching by factor or by stage saves, and how it plays at equal iterations.

python -m benchmarks.games.decomposition [FILE.kif ...]
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

from planner import Limit, load_gdl
from planner.analysis.intervals import share_interval
from planner.games.alpha_beta.search import AlphaBeta
from planner.games.players.built_in import MctsPlayer
from planner.games.players.player import Player
from planner.games.players.playing import play_game
from planner.gdl.analysis.counting import MOST_STATES, reachable_states
from planner.gdl.analysis.decomposed_play import DecomposingPlayer
from planner.gdl.analysis.decomposition import Decomposition, decompose
from planner.gdl.game import GdlGame, choosers

RULES = Path(__file__).parent / "rules"
GAMES = [RULES / f"{name}.kif" for name in ("two-boards", "two-rounds", "four-vaults")]
MOST_JUDGED = 300_000  # positions, by alpha-beta
ITERATIONS = 30, 300


def states(games: list[GdlGame]) -> str:
    found = [reachable_states(game.reasoner) for game in games]
    return f"over {MOST_STATES:,}" if None in found else f"{sum(map(len, found)):,}"


def nodes_to_solve(games: list[GdlGame]) -> str:
    """For the first role that has a choice."""
    results = [
        AlphaBeta(game, team=min(choosers(game.view), default=None)).search(iterations=MOST_JUDGED) for game in games
    ]
    return f"{'' if all(each.exact for each in results) else 'over '}{sum(each.visited for each in results):,}"


def score(game: GdlGame, player: Player, iterations: int, seeds: int) -> str:
    """Of the player in each seat in turn, with plain MCTS in the others."""
    seats, means = range(len(game.roles)), []
    for seed in range(seeds):
        tables = ([player if each == seat else "mcts" for each in seats] for seat in seats)
        played = (play_game(game, table, limit=Limit(iterations=iterations), seed=seed) for table in tables)
        means.append(fmean(each.scores[seat] for seat, each in enumerate(played)))
    low, high = share_interval(means)
    return f"{100 * fmean(means):.0f} ({100 * low:.0f} to {100 * high:.0f})"


def analysed(name: str, game: GdlGame) -> Decomposition:
    began = time.process_time()
    found = decompose(game)
    seconds, rules = time.process_time() - began, len(game.reasoner.circuit.heads)
    verdict = found.reason or "searched apart"
    print(f"| `{name}` | {rules:,} | {len(found.factors)} | {len(found.stages)} | {seconds:.2f} | {verdict} |")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=Path, default=GAMES)
    parser.add_argument("--seeds", type=int, default=40)
    options = parser.parse_args()
    games = {path.stem: load_gdl(path) for path in options.games}

    print("| Game | Rules | Factors | Stages | CPU seconds | Verdict |\n|---|---|---|---|---|---|")
    found = {name: analysed(name, game) for name, game in games.items()}
    parts = {name: [part.game for part in each.subgames] for name, each in found.items() if each.searched_apart}

    print("\n| Game | States, whole | Apart | Nodes to solve, whole | Apart |\n|---|---|---|---|---|")
    for name, subgames in parts.items():
        cells = (measure(each) for measure in (states, nodes_to_solve) for each in ([games[name]], subgames))
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)

    print("\n| Game | Iterations | Score, whole | Apart |\n|---|---|---|---|")
    for name in parts:
        for iterations in ITERATIONS:
            players = MctsPlayer(), DecomposingPlayer(MctsPlayer)
            cells = (score(games[name], player, iterations, options.seeds) for player in players)
            print(f"| `{name}` | {iterations} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
