"""The search on a game written in Python."""

from collections.abc import Hashable
from typing import Any

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.games.method import Request, refuse
from planner.games.methods import method_for
from planner.games.simulator import Evaluation, Policy, require_a_game
from planner.mcts.forest import Analysis


class Mcts:
    """A search from a position, which it copies. `policy` picks in playouts, and `evaluate` judges at the horizon.

    The kind of game decides which `method` may be named, and the default. `team` is the one that is advised.
    """

    def __init__(
        self,
        game: Game,
        *,
        seed: int = 0,
        policy: Policy | None = None,
        evaluate: Evaluation | None = None,
        method: str | None = None,
        team: int | None = None,
        **settings: Any,
    ) -> None:
        require_a_game(game)
        arguments.optional_function("policy", policy)
        arguments.optional_function("evaluate", evaluate)
        name, kind = method_for(game, method)
        seed, chosen = arguments.whole_number("seed", seed), kind.settings_type().changed(**settings)
        team = None if team is None else arguments.whole_number("team", team)
        request = Request(game.copy(), name, team, seed, policy, evaluate, chosen)
        refuse(request, kind.unsuited, f"method '{name}'")
        self._method = kind(request)

    def search(self, *, iterations: int | None = None, time: float | None = None) -> Analysis[Any]:
        """Search on, until the first of the limits."""
        iterations, time = arguments.optional_count("iterations", iterations), arguments.optional_seconds("time", time)
        if iterations is time is None:
            raise InputError("a search needs a limit: iterations from 1 up, or a time in seconds.")
        return self._method.search(iterations, time)

    def advance(self, action: Hashable) -> None:
        """Play an action, or chance's outcome, and keep what is known of the position after it."""
        self._method.advance(action)

    def clear(self) -> None:
        """Forget all statistics."""
        self._method.clear()
