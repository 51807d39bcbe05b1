"""The PettingZoo environment, in which every side learns."""

from typing import Any

import numpy as np

from planner import arguments
from planner.environment.episode import Episode
from planner.environment.extra import gymnasium, pettingzoo
from planner.environment.viewing import METADATA, Viewing, action_space, observation_space
from planner.errors import InputError


class BattleEnv(Viewing, pettingzoo.AECEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "warplan_battle_v0", "is_parallelizable": False}

    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        super().__init__(episode, render_mode)
        self.possible_agents = [f"side_{side}" for side in range(len(episode.agents))]
        self.action_spaces = {agent: action_space(episode.spaces) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_observation_space(self) -> Any:
        mask = gymnasium.spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return gymnasium.spaces.Dict(observation=observation_space(self._episode.spaces), action_mask=mask)

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._episode.battle.to_act]
        self._show()

    def last(self, observe: bool = True) -> Any:
        self._episode.started()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._episode.started()
        return super().agent_iter(max_iter)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            arguments.refuse("agent", f"one of {', '.join(self.possible_agents)}", agent)
        episode, side = self._episode.started(), self.possible_agents.index(agent)
        return {"observation": episode.spaces.observe(episode.state, side), "action_mask": episode.mask(side)}

    def step(self, action: Any) -> None:
        battle = self._episode.started().battle
        if not self.agents:
            raise InputError("the battle is over, and every agent has left it. Call `reset`.")
        if self.terminations[agent := self.agent_selection]:
            self._was_dead_step(action)
            return
        self.infos[agent] = self._info_on(action)
        self.rewards = dict(zip(self.agents, self._episode.step(action).tolist(), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, battle.over)
        self.agent_selection = self.agents[0 if battle.over else battle.to_act]
        self._show()
