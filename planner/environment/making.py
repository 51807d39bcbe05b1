"""The public functions that make environments. They can be imported without the `rl` extra, which a call needs."""

from copy import deepcopy
from typing import TYPE_CHECKING

import numpy as np

from planner import arguments
from planner.agents.agent import Agent
from planner.agents.registry import make_agent
from planner.environment.episode import Episode
from planner.environment.rewards import Reward, checked_reward
from planner.environment.spaces import Source, spaces_of
from planner.errors import InputError
from planner.limit import Limit, checked_limit

if TYPE_CHECKING:
    from planner.environment.aec import BattleEnv
    from planner.environment.batch import VectorEnv
    from planner.environment.single import OneSideEnv

QUICK = Limit(iterations=100)  # not a time, so that a seed gives the same battle
MOST_BATTLES = 4096


def battle_env(scenario: Source, *, reward: Reward = "result", render_mode: str | None = None) -> "BattleEnv":
    """Its agents are `side_0`, `side_1` and so on. An action is one unit's order."""
    from planner.environment.aec import BattleEnv

    return BattleEnv(Episode(spaces_of(scenario), reward), render_mode)


def gymnasium_env(
    scenario: Source,
    opponent: Agent | str = "script",
    *,
    side: int = 0,
    limit: Limit = QUICK,
    reward: Reward = "result",
    render_mode: str | None = None,
) -> "OneSideEnv":
    """The opponent plays every other side, within the `limit`."""
    from planner.environment.single import OneSideEnv

    spaces = spaces_of(scenario)
    if not isinstance(opponent, str | Agent):
        arguments.refuse("opponent", "a name, or an instance of a subclass of Agent", opponent)
    agent, side = make_agent(opponent) if isinstance(opponent, str) else opponent, spaces.checked_side(side)
    agents: list[Agent | None] = [agent, *(deepcopy(agent) for _ in range(spaces.board.side_count - 2))]
    agents.insert(side, None)
    return OneSideEnv(Episode(spaces, reward, agents, checked_limit(limit)), render_mode)


def vector_env(
    scenario: Source,
    size: int,
    opponent: str | None = "script",
    *,
    side: int | None = None,
    reward: Reward = "result",
    workers: int = 1,
) -> "VectorEnv":
    """With no `opponent` the actions play every side. With no `side`, battle n's learner has each side in turn by n."""
    from planner.environment.batch import VectorEnv

    spaces, size = spaces_of(scenario), arguments.count("size", size)
    if size > MOST_BATTLES:
        arguments.refuse("size", f"at most {MOST_BATTLES:,}", size)
    if opponent not in ("script", None):
        arguments.refuse("opponent", '"script" or None, which run compiled. `gymnasium_env` takes any agent', opponent)
    if opponent is None and side is not None:
        raise InputError("with no opponent the actions play every side. Leave out `side`.")
    sides = np.arange(size) % spaces.board.side_count if side is None else np.full(size, spaces.checked_side(side))
    return VectorEnv(spaces, sides, opponent is None, checked_reward(reward), arguments.count("workers", workers))
