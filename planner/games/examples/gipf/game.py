"""GIPF as a `Game`: a thin cover over a position, which leaves all the work to compiled code."""

from collections.abc import Hashable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from planner.errors import InputError
from planner.games.alpha_beta.compiled import GameWithCompiledLine, RootedLine
from planner.games.evaluation import LinearEvaluation
from planner.games.examples.gipf import notation, rules
from planner.games.examples.gipf.board import PUSHES
from planner.games.examples.gipf.features import FEATURES, Features, estimate, list_features
from planner.games.examples.gipf.line import GipfLine, deepen_on_gipf
from planner.games.examples.gipf.rules import Position
from planner.games.features import GameWithFeatures
from planner.games.playouts import GameWithPlayouts, Playout
from planner.games.simulator import Evaluation
from planner.mcts.expectiminimax import MOST_PLIES
from planner.mcts.tree import Reals

WEIGHTS = Path(__file__).with_name("weights.yaml")
START = """
       B . . W
      . . . . .
     . . . . . .
    W . . . . . B
     . . . . . .
      . . . . .
       B . . W
"""


class Gipf(GameWithPlayouts, GameWithFeatures, GameWithCompiledLine):
    """White is team 0. `team` is the one to push, and by default all pieces off the board are in the `reserves`."""

    name, roles = "gipf", notation.TEAMS
    zero_sum = True

    def __init__(self, diagram: str = START, *, team: int = 0, reserves: Sequence[int] | None = None) -> None:
        self.position = notation.read(diagram, team, reserves)

    def to_act(self) -> int:
        return int(self.position.actor)

    def legal_actions(self) -> list[str]:
        return [*self._moves()]

    def apply(self, action: str) -> None:
        moves = self._moves()
        if not isinstance(action, str) or action not in moves:
            remedy = f"Choose from {', '.join(moves)}." if moves else "The game is over."
            raise InputError(f"{action!r} is not a legal action here. {remedy}")
        rules.play(self.position, moves[action])

    def scores(self) -> list[float]:
        """Before the end, the tuned evaluation's."""
        if self.to_act() == self.OVER:
            return [rules.final_score(self.position, team) for team in range(2)]
        return [estimate(self.position, team, *_tuned()) for team in range(2)]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def key(self) -> Hashable:
        return bytes(np.asarray(self.position).data)

    def features(self, team: int) -> dict[str, float]:
        if team not in (0, 1):  # compiled code checks no index
            raise InputError(f"team must be 0 for White or 1 for Black, not {team!r}.")
        list_features(self.position, int(team), values := np.empty(FEATURES))
        return dict(zip(Features._fields, values.tolist(), strict=True))

    def random_playout(self, seed: int) -> Playout:
        end = self.copy()
        played = rules.play_out(end.position, seed, np.empty(PUSHES, np.int64))
        return Playout(end.scores(), played)

    def compiled_line(self, evaluate: Evaluation | None) -> RootedLine | None:
        if type(self) is not Gipf:  # a subclass may have changed what compiled code would not see
            return None
        if evaluate is None:
            weights, bias = _tuned()
        elif type(evaluate) is LinearEvaluation and set(evaluate.weights) <= set(Features._fields):
            weights, bias = _in_order(evaluate)
        else:
            return None
        line = GipfLine(Position.blanks(MOST_PLIES), weights, bias)
        line.positions[0] = self.position
        return RootedLine(line, deepen_on_gipf, partial(notation.move_name, line.positions[0]))

    def __str__(self) -> str:
        return notation.draw(self.position)

    def __getstate__(self) -> dict[str, Any]:
        """A record cannot be pickled, and a match sends the game to its workers."""
        return vars(self) | {"position": Gipf.key(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, position=np.frombuffer(bytearray(state["position"]), Position.dtype)[0])

    def _moves(self) -> dict[str, int]:
        position, moves = self.position, np.empty(PUSHES, np.int64)
        found = rules.list_moves(position, moves)
        return {notation.move_name(position, move): move for move in moves[:found].tolist()}


@cache
def _tuned() -> tuple[Reals, float]:
    return _in_order(LinearEvaluation.load(WEIGHTS))


def _in_order(evaluation: LinearEvaluation) -> tuple[Reals, float]:
    return np.array([evaluation.weights.get(name, 0.0) for name in Features._fields]), evaluation.bias
