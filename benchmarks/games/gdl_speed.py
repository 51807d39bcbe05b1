"""Random playouts by the compiled network, against the same rules interpreted.

python -m benchmarks.games.gdl_speed [FILE.kif ...]
"""

import argparse
import time
from pathlib import Path

from planner import GameWithPlayouts, load_gdl

RULES = Path(__file__).parent / "rules"
GAMES = [RULES / f"{name}.kif" for name in ("tic-tac-toe", "connect-four", "breakthrough", "checkers")]


def moves_a_second(game: GameWithPlayouts, seconds: float) -> float:
    """Not playouts, of which the interpreter finishes too few to even out their lengths."""
    game.random_playout(0)
    start, moves, playouts = time.process_time(), 0, 0
    while time.process_time() - start < seconds:
        playouts += 1
        moves += game.random_playout(playouts).actions
    return moves / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*GAMES, "skirmish"])
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    print("| Game | Ground rules | Network, moves a second | Interpreter | Ratio |\n|---|---|---|---|---|")
    for path in options.games:
        game = load_gdl(path)
        fast, slow = (moves_a_second(each, options.seconds) for each in (game, load_gdl(path, interpret=True)))
        print(f"| {game.name} | {len(game.reasoner.circuit.heads):,} | {fast:,.0f} | {slow:,.0f} | {fast / slow:.0f} |")


if __name__ == "__main__":
    main()
