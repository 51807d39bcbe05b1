"""Each general heuristic against a random player, looking one move ahead; and the pieces that it loses at checkers.

python -m benchmarks.games.heuristics [--checkers FILE.kif]
"""

import argparse
from collections import Counter
from statistics import fmean

from benchmarks.games.gdl_speed import RULES
from planner import Limit, load_gdl, play_game, run_match
from planner.analysis.intervals import estimate
from planner.gdl.game import GdlGame
from planner.gdl.rules.kif import term_of

HEURISTICS = ("mobility", "opponent-mobility", "goal-nearness", "novelty", "depth-charges")
OPENING = 20  # moves, of both sides together
SEED = 1000


def player(heuristic: str) -> str:
    return f"alpha-beta:depth=1,evaluate={heuristic}"


def strength(games: int) -> None:
    boards = [load_gdl(RULES / f"{name}.kif") for name in ("connect-four", "breakthrough", "checkers")]
    boards.append(load_gdl("skirmish"))
    print(f"| Heuristic | {' | '.join(game.name for game in boards)} |\n|---|{'---|' * len(boards)}")
    for heuristic in HEURISTICS:
        matches = (
            run_match(each, [player(heuristic), "random"], games=games, limit=Limit(), seed=SEED) for each in boards
        )
        rows = (match.standings[0] for match in matches)
        cells = (f"{row.score:.0%} ({row.interval[0]:.0%} to {row.interval[1]:.0%})" for row in rows)
        print(f"| `{heuristic}` | {' | '.join(cells)} |", flush=True)


def pieces(game: GdlGame, team: int) -> int:
    """From the fact that counts them: (pieces red 12), or (piece_count red c12)."""
    facts = (term_of(fact) for fact in game.facts() if fact.startswith("(piece"))
    return next(int(str(fact[2]).lstrip("c")) for fact in facts if fact[1] == game.roles[team])


def opening(start: GdlGame, name: str, seed: int) -> Counter[str]:
    team = seed % 2
    played = play_game(start, [name, "random"][:: -1 if team else 1], seed=seed, limit=Limit())
    game, counts = start.copy(), Counter[str]()
    for action in played.actions[:OPENING]:
        mover, before = game.to_act(), pieces(game, team)
        game.apply(action)
        counts["lost"] += before - pieces(game, team)
        if mover == team and game.to_act() == 1 - team:
            (reply := game.copy()).apply(game.legal_actions()[0])
            counts.update(turns=1, offers=pieces(reply, team) < pieces(game, team), replies=len(game.legal_actions()))
    counts["lead"] = pieces(game, team) - pieces(game, 1 - team)
    return counts


def gifts(start: GdlGame, games: int) -> None:
    print(f"\n| In the first {OPENING} moves | Replies left | Turns that force a jump | Pieces lost | Lead in pieces |")
    print("|---|---|---|---|---|")
    for label, name in (("`random`", "random"), *((f"`{each}`", player(each)) for each in HEURISTICS[:3])):
        counts = [opening(start, name, SEED + number) for number in range(games)]
        total, lead = sum(counts, Counter[str]()), estimate([each["lead"] for each in counts])
        assert lead.interval
        print(
            f"| {label} | {total['replies'] / total['turns']:.1f} | {total['offers'] / total['turns']:.0%} | "
            f"{fmean(each['lost'] for each in counts):.1f} | "
            f"{lead.mean:+.1f} ({lead.interval[0]:+.1f} to {lead.interval[1]:+.1f}) |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--checkers", help="Count only the pieces, in another description of checkers.")
    options = parser.parse_args()
    gifts(load_gdl(options.checkers or RULES / "checkers.kif"), options.games)
    if not options.checkers:
        strength(options.games)
