"""What both environments show of their battle, beside the arrays."""

from typing import Any

import numpy as np

from planner import arguments
from planner.environment.episode import Episode
from planner.environment.extra import gymnasium
from planner.environment.rendering import picture, text
from planner.environment.spaces import Spaces
from planner.errors import InputError
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.secrets import as_seen

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


def action_space(spaces: Spaces) -> Any:
    return gymnasium.spaces.Discrete(len(spaces.action_names))


def observation_space(spaces: Spaces) -> Any:
    return gymnasium.spaces.Box(-1, 1, (len(spaces.observation_names),), np.float32)


class Viewing:
    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            arguments.refuse("render_mode", f"one of {', '.join(METADATA['render_modes'])}", render_mode)
        super().__init__()
        self._episode, self.render_mode = episode, render_mode
        self.action_names, self.observation_names = episode.spaces.action_names, episode.spaces.observation_names

    @property
    def battle(self) -> Battle:
        """A copy, as the side to act may know it."""
        return as_seen(self._episode.started().battle)

    def order(self, action: Any) -> Order:
        """What the action would be played as now."""
        if (episode := self._episode.started()).battle.over:
            raise InputError("the battle is over, so an action stands for no order. Call `reset`.")
        return episode.battle.names.order(episode.spaces.command(episode.state, action))

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return np.array(picture(self.battle))
        if self.render_mode == "human":
            print(text(self.battle), end="\n\n")
        return text(self.battle) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _info_on(self, action: Any) -> dict[str, Any]:
        spaces = self._episode.spaces
        return {"masked": not spaces.mask[spaces.checked_action(action)]}
