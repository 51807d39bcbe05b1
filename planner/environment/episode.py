"""One battle played by actions, which the PettingZoo and Gymnasium environments share."""

import secrets
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from planner.agents.agent import Agent
from planner.agents.runner import play_turn
from planner.environment.rewards import Reward, checked_reward, earned
from planner.environment.spaces import Spaces
from planner.environment.stepping import play_to_a_choice
from planner.errors import InputError
from planner.jit.records import packed
from planner.limit import USUAL_LIMIT, Limit
from planner.rules.dice import dice_state, load_dice
from planner.rules.opening import restart
from planner.rules.referee import carry_out
from planner.rules.state import State


class Episode:
    """A side with one of the `agents` is played by it. The others choose by actions."""

    def __init__(
        self, spaces: Spaces, reward: Reward, agents: Sequence[Agent | None] = (), limit: Limit = USUAL_LIMIT
    ) -> None:
        self.spaces, self.reward, self.limit = spaces, checked_reward(reward), limit
        self.agents = agents or [None] * spaces.board.side_count
        self.state = State.blank()
        self.battle = spaces.battle.at(self.state)
        self._begun = False

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"state": packed(self.state), "battle": None}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """The battle must be a view of the state, and not a copy of it."""
        vars(self).update(stored, state=State.unpacked(stored["state"])[0])
        self.battle = self.spaces.battle.at(self.state)
        if self._begun and not self.battle.over:
            self.spaces.list_actions(self.state)

    def begin(self, seed: int | None) -> None:
        """With no seed the dice roll on, or at first start at random."""
        if seed is not None or not self._begun:
            load_dice(self.state, secrets.randbits(63) if seed is None else seed)
        self._begun, self._seed, self._earned = True, int(self.state.dice), np.zeros(len(self.agents))
        for side, agent in enumerate(self.agents):
            if agent:
                agent.begin(dice_state(self._seed, side + 1))
        restart(self.spaces.board, self.state, self.spaces.opening)
        self._play_on()

    def started(self) -> Self:
        if not self._begun:
            raise InputError("the battle has not begun. Call `reset` first.")
        return self

    def step(self, action: Any) -> NDArray[np.float64]:
        """Returns each side's reward."""
        if not self.started().battle.over:  # the agents may have left the learner nothing to choose
            carry_out(self.spaces.board, self.state, self.spaces.command(self.state, action))
            self._play_on()
        before, self._earned = self._earned, earned(self.reward, self.spaces.leads(self.state), self.battle.over)
        return self._earned - before

    def mask(self, side: int) -> NDArray[np.int8]:
        return self.spaces.mask * np.int8(not self.battle.over and self.battle.to_act == side)

    def _play_on(self) -> None:
        spaces, battle = self.spaces, self.battle
        learners = sum(1 << side for side, agent in enumerate(self.agents) if agent is None)
        while True:
            play_to_a_choice(spaces.board, self.state, spaces.layout, spaces.offers, spaces.mask, learners)
            if battle.over or self.agents[battle.to_act] is None:
                return
            play_turn(battle, self.agents, self.limit, seed=self._seed)
