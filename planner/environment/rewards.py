"""What a side is rewarded for."""

from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from planner import arguments
from planner.jit.decorators import jitable
from planner.rules.board import Board
from planner.rules.state import State

Reward = Literal["result", "score"]


@jitable
def team_lead(board: Board, state: State, side: int) -> int:
    """The victory points by which its team leads the best of the others."""
    own, best_other = 0, -(1 << 62)
    for team in range(board.team_count):
        total = 0
        for each in range(board.side_count):
            total += state.score[each] * (board.sides[each].team == team)
        own, best_other = (total, best_other) if team == board.sides[side].team else (own, max(best_other, total))
    return own - best_other


def checked_reward(reward: Any) -> Reward:
    if reward not in get_args(Reward):
        arguments.refuse("reward", '"result" or "score"', reward)
    return reward  # type: ignore[no-any-return]


def earned(reward: Reward, leads: NDArray[np.int64], over: Any) -> NDArray[np.float64]:
    """In all, so far. A step's reward is what it adds to this."""
    return np.asarray(leads if reward == "score" else np.sign(leads) * over, np.float64)
