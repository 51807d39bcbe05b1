"""The Gymnasium environment, in which one side learns against an agent."""

from copy import deepcopy
from typing import Any

from planner import arguments
from planner.agents.agent import Agent
from planner.agents.registry import make_agent
from planner.environment.actions import Fixed
from planner.environment.episode import Episode
from planner.environment.extra import gymnasium
from planner.environment.rewards import Reward
from planner.environment.spaces import Source, spaces_of
from planner.environment.viewing import METADATA, Viewing, action_space, observation_space
from planner.limit import Limit, checked_limit

QUICK = Limit(iterations=100)  # not a time, so that a seed gives the same battle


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
    spaces = spaces_of(scenario)
    if not isinstance(opponent, str | Agent):
        arguments.refuse("opponent", "a name, or an instance of a subclass of Agent", opponent)
    agent, side = make_agent(opponent) if isinstance(opponent, str) else opponent, spaces.checked_side(side)
    agents: list[Agent | None] = [agent, *(deepcopy(agent) for _ in range(spaces.board.side_count - 2))]
    agents.insert(side, None)
    return OneSideEnv(Episode(spaces, reward, agents, checked_limit(limit)), render_mode)


class OneSideEnv(Viewing, gymnasium.Env[Any, Any]):
    metadata = METADATA

    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__(episode, render_mode)
        self.side = episode.agents.index(None)
        self.action_space, self.observation_space = action_space(episode.spaces), observation_space(episode.spaces)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode.begin(seed)
        self._show()
        return self._observation(), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        info, reward = self._info_on(action), float(self._episode.step(action)[self.side])
        self._show()
        return (
            self._observation(),
            reward,
            self._episode.battle.over,
            False,
            info | {"action_mask": self.action_masks()},
        )

    def action_masks(self) -> Any:
        """The name by which sb3-contrib asks. It must always have something to sample."""
        mask = self._episode.mask(self.side)
        mask[Fixed.SCRIPT] = 1
        return mask

    def _observation(self) -> Any:
        return self._episode.spaces.observe(self._episode.state, self.side)
