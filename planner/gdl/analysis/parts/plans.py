"""For one role with a choice of subgames. A player tells only its move, so it plays each one out to show its worth."""

import random
from collections.abc import Sequence
from itertools import count
from time import perf_counter
from typing import NamedTuple

from planner.games.players.player import Player
from planner.gdl.analysis.parts.subgame import Subgame
from planner.gdl.game import GdlGame
from planner.limit import Limit

LONGEST_PLAN = 10_000


class Plan(NamedTuple):
    score: float
    moves: Sequence[str]

    def merit(self) -> tuple[float, int]:
        return self.score, -len(self.moves)


def plan_in(game: GdlGame, player: Player, limit: Limit, rng: random.Random) -> Plan | None:
    """The nth move gets 1/(n(n+1)) of the limit, which adds up to all of it. With none left, moves are random."""
    game, moves, began = game.copy(), list[str](), perf_counter()
    for number in count(1):
        if game.view.terminal or number > LONGEST_PLAN:
            break
        parts = number * (number + 1)
        if limit.after(perf_counter() - began).time == 0 or (limit.iterations or parts) < parts:
            moves.append(rng.choice(game.view.legal[0]))
        else:
            moves.append(str(player.choose(game.copy(), 0, shared(limit, parts))))
        game.make_move(moves[-1:])
    return Plan(game.scores()[0], moves) if game.view.terminal else None


def carried_out(plan: Plan, subgame: Subgame, whole: GdlGame) -> Plan | None:
    """In the whole game's moves, unless it fails there: it may wait where it cannot, or be cut short."""
    game, moves = whole.copy(), list[str]()
    for wanted in plan.moves:
        if game.view.terminal:
            break
        if (move := next((it for it in game.view.legal[0] if subgame.moves[0, it] == wanted), None)) is None:
            return None
        moves.append(move)
        game.make_move([move])
    return Plan(game.scores()[0], moves) if game.view.terminal and game.scores()[0] >= plan.score else None


def shared(limit: Limit, parts: int) -> Limit:
    return Limit(limit.share(1 / parts).time, limit.iterations and max(limit.iterations // parts, 1))
