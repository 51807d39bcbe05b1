"""The players that warplan has of its own."""

import random
from abc import abstractmethod
from collections.abc import Hashable
from typing import Annotated, Any

from pydantic import Field

from planner import arguments
from planner.errors import InputError
from planner.games.alpha_beta.search import AlphaBeta
from planner.games.evaluation import make_evaluation
from planner.games.game import Game
from planner.games.heuristics import HEURISTICS
from planner.games.players.player import Player
from planner.games.search import Mcts
from planner.games.simulator import Evaluation
from planner.games.stepping import own_actions
from planner.limit import Limit
from planner.mcts.settings import Count

Whole = Annotated[int, Field(ge=0)]


class RandomPlayer(Player):
    def __init__(self) -> None:
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.rng = random.Random(seed)

    def choose(self, game: Game, team: int, limit: Limit) -> Hashable:
        return self.rng.choice(own_actions(game, team))


class SearchingPlayer(RandomPlayer):
    """`evaluate` is a function, or a name for `make_evaluation`. Each choice has a search of its own.

    Its first `opening` choices are random, or two players that leave nothing to luck would play one game on all seeds.
    """

    def __init__(self, evaluate: Any, opening: int) -> None:
        self.opening = arguments.whole_number("opening", opening)
        super().__init__()
        self._heuristic = evaluate if isinstance(evaluate, str) and evaluate in HEURISTICS else None
        self._evaluate = evaluate if evaluate is None or callable(evaluate) else make_evaluation(evaluate)

    def begin(self, seed: int) -> None:
        super().begin(seed)
        self._choices = 0

    def choose(self, game: Game, team: int, limit: Limit) -> Hashable:
        if len(actions := own_actions(game, team)) == 1:
            return actions[0]
        self._choices += 1
        if self._choices <= self.opening:
            return self.rng.choice(actions)
        seed = self.rng.getrandbits(31)
        evaluate = make_evaluation(self._heuristic, seed=seed) if self._heuristic else self._evaluate
        return self.search(game, team, limit, seed, evaluate)

    @abstractmethod
    def search(self, game: Game, team: int, limit: Limit, seed: int, evaluate: Evaluation | None) -> Hashable: ...


class MctsPlayer(SearchingPlayer):
    """Which settings there are depends on the kind of game, so its first search checks them."""

    def __init__(self, *, evaluate: Any = None, method: str | None = None, opening: Whole = 0, **settings: Any) -> None:
        if evaluate is not None and settings.get("horizon") is None:
            raise InputError("'evaluate' judges where a playout stops. Add a 'horizon', such as horizon=0 for at once.")
        super().__init__(evaluate, opening)
        self.method, self.settings = method, settings

    def search(self, game: Game, team: int, limit: Limit, seed: int, evaluate: Evaluation | None) -> Any:
        search = Mcts(game, seed=seed, evaluate=evaluate, method=self.method, team=team, **self.settings)
        limit = limit.or_usual()
        found = search.search(iterations=limit.iterations, time=limit.time)
        if found.mixture is None:
            return found.best
        return self.rng.choices([*found.mixture], [*found.mixture.values()])[0]


class FlatPlayer(MctsPlayer):
    def __init__(self, *, evaluate: Any = None, horizon: Whole | None = None, opening: Whole = 0) -> None:
        super().__init__(evaluate=evaluate, method="flat", horizon=horizon, opening=opening)


class AlphaBetaPlayer(SearchingPlayer):
    def __init__(self, *, depth: Count | None = None, evaluate: Any = None, opening: Whole = 0) -> None:
        super().__init__(evaluate, opening)
        self.depth = depth

    def search(self, game: Game, team: int, limit: Limit, seed: int, evaluate: Evaluation | None) -> Any:
        limit = limit if self.depth else limit.or_usual()
        search = AlphaBeta(game, evaluate=evaluate, team=team, seed=seed)
        return search.search(depth=self.depth, time=limit.time, iterations=limit.iterations).best
