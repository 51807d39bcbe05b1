"""The Gymnasium environment, in which one side learns against an agent."""

from typing import Any

from planner.environment.actions import Fixed
from planner.environment.episode import Episode
from planner.environment.extra import gymnasium
from planner.environment.viewing import METADATA, Viewing, action_space, observation_space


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
