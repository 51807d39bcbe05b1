"""A scenario's actions and observations, for Python callers."""

from pathlib import Path
from typing import Any

import numpy as np

from planner import arguments
from planner.environment.actions import Mask, Offer, action_names, list_actions
from planner.environment.layout import layout_of
from planner.environment.observations import Observation, observation_names, observe
from planner.environment.rewards import team_lead
from planner.environment.stepping import Integers, chosen_command
from planner.errors import InputError
from planner.rules.battle import Battle
from planner.rules.commands import Command
from planner.rules.opening import opening_of
from planner.rules.state import State
from planner.scenario.files import load_scenario
from planner.scenario.schema import Scenario

Source = Scenario | str | Path


class Spaces:
    """`offers` and `mask` are those of the position last listed."""

    def __init__(self, battle: Battle) -> None:
        self.battle, (self.board, _) = battle, battle.snapshot()
        self.opening = opening_of(battle.scenario, self.board)
        self.layout = layout_of(self.board, self.opening.position)
        self.action_names = action_names(self.board, self.layout)
        self.observation_names = observation_names(self.board, self.layout)
        self.offers, self.mask = Offer.blanks(len(self.action_names)), np.zeros(len(self.action_names), np.int8)

    def __reduce__(self) -> tuple[type, tuple[Battle]]:
        """All the rest follows from the battle. The copy has listed no position."""
        return Spaces, (self.battle,)

    def list_actions(self, state: State) -> Mask:
        list_actions(self.board, state, self.layout, self.offers, self.mask)
        return self.mask.copy()

    def command(self, state: State, action: Any) -> Command:
        return chosen_command(self.board, state, self.offers, self.checked_action(action))

    def checked_action(self, action: Any) -> int:
        number = np.asarray(action)  # libraries give arrays of no dimension
        if number.shape or number.dtype.kind not in "iu" or not 0 <= number < len(self.mask):
            arguments.refuse("an action", f"a whole number from 0 to {len(self.mask) - 1}", action)
        return int(number)

    def checked_side(self, side: Any) -> int:
        if arguments.whole_number("side", side) not in range(self.board.side_count):
            arguments.refuse("side", f"from 0 to {self.board.side_count - 1}", side)
        return int(side)

    def observe(self, state: State, side: int) -> Observation:
        observe(self.board, state, self.layout, side, values := np.empty(len(self.observation_names), np.float32))
        return values

    def leads(self, state: State) -> Integers:
        return np.array([team_lead(self.board, state, side) for side in range(self.board.side_count)])


def spaces_of(scenario: Source) -> Spaces:
    battle = Battle(scenario if isinstance(scenario, Scenario) else load_scenario(scenario))
    if battle.over:
        raise InputError(f"'{battle.scenario.name}' is over, so there is nothing to choose. Give an earlier position.")
    return Spaces(battle)
