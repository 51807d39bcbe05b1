"""Battles in which the script plays every side. They are played in compiled code, and end as they do order by order."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from planner import clock
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.results import Effort, Result
from planner.policies.script_battle import EVERY_TURN, SideTally, Tally, play_by_script
from planner.rules.dice import LOW_HALF
from planner.rules.orders import ACTIONS
from planner.rules.prepared import Prepared

SCRIPT = "script"
ACTION_NAMES = list(ACTIONS)


class StepwiseScript(ScriptAgent):
    """Is asked for each order like any agent. For one battle that is quicker than waiting for the loop to compile."""


def is_script(agent: object) -> bool:
    """The built-in one, by name or as an object that nobody has changed."""
    return agent == SCRIPT if isinstance(agent, str) else type(agent) is ScriptAgent and not vars(agent)


class ScriptedResult(Result):
    """Its `efforts` and `scores` are read from the tally when wanted, since that takes a third of a small battle."""

    tally: Tally
    seconds: float

    @property
    def seconds_a_choice(self) -> float:
        """Compiled code has no clock, so the battle's time is shared evenly."""
        return self.seconds / max(int(self.tally.choices), 1)

    @cached_property
    def efforts(self) -> tuple[Effort, ...]:
        return tuple(map(self._effort, self.tally.sides[: len(self.battle.score)]))

    @cached_property
    def scores(self) -> dict[int, tuple[int, ...]]:
        tally, sides = self.tally, len(self.battle.score)
        points, rounds = np.asarray(tally.scores).tolist(), range(tally.first_round, tally.last_round + 1)
        return {number: tuple(points[number * sides : (number + 1) * sides]) for number in rounds}

    def _effort(self, side: SideTally) -> Effort:
        counts = zip(np.asarray(side.actions).tolist(), np.asarray(side.counts).tolist(), strict=True)
        actions = Counter({ACTION_NAMES[action]: count for action, count in counts if count})
        return Effort(int(side.choices) * self.seconds_a_choice, Counter(orders_by_engine(side)), 0, actions)

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.battle, self.efforts, self.scores)


def orders_by_engine(side: SideTally) -> dict[str, int]:
    return {SCRIPT: orders} if (orders := int(side.orders)) else {}


def play_scripted(start: Prepared, seed: int, progress: Callable[[int, int], None] | None = None) -> ScriptedResult:
    workspace, tally, halves = start.borrow(), Tally.blank(), (seed & LOW_HALF, seed >> 32 & LOW_HALF)

    def play(turns: int) -> float:
        began = clock.now()
        play_by_script(start.board, workspace.state, *start.opening, halves, tally, turns)
        return clock.now() - began

    seconds = play(0 if progress else EVERY_TURN)
    if progress:
        for turn in range(turns := int(tally.turns)):
            progress(turn, turns)
            seconds += play(1)
    result = object.__new__(ScriptedResult)
    vars(result).update(battle=start.finished(workspace), tally=tally, seconds=seconds)
    start.give_back(workspace)
    return result
