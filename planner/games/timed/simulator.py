"""These games as the search loop sees them: each listed action is a box of actions, for HOO to search."""

import math
import random
from collections.abc import Hashable, Sequence
from numbers import Integral, Real
from typing import Any

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.games.method import Request
from planner.games.simulator import LONGEST_PLAYOUT, GameSimulator, legal_actions_of
from planner.games.timed.game import Ranges
from planner.mcts.tree import Reals


class ContinuousSimulator(GameSimulator):
    def __init__(self, request: Request) -> None:
        super().__init__(request.game, request.settings.horizon, request.policy, request.evaluate)

    def listed(self, ranges: Ranges) -> Sequence[Hashable]:
        return [None] if ranges else legal_actions_of(self.game)

    def dimensions(self, ranges: Ranges) -> int:
        return len(ranges)

    def action_for(self, listed: Hashable, ranges: Ranges, point: Sequence[float]) -> Hashable:
        """The point is in the unit cube, so that the ranges' units do not matter."""
        if not ranges:
            return listed
        return tuple(min(low + share * (high - low), high) for (low, high), share in zip(ranges, point, strict=False))

    def is_legal(self, game: Any, action: Any) -> bool:
        if not (ranges := ranges_of(game) if game.to_act() >= 0 else ()):
            return action in game.legal_actions()
        return (
            isinstance(action, tuple)
            and len(action) == len(ranges)
            and all(
                isinstance(x, Real) and low <= float(x) <= high for x, (low, high) in zip(action, ranges, strict=True)
            )
        )

    def random_action(self, rng: random.Random) -> Hashable:
        ranges = ranges_of(self.game)
        return self.action_for(
            rng.choice(self.listed(ranges)), ranges, [rng.random() for _ in range(self.dimensions(ranges))]
        )


class TimedSimulator(ContinuousSimulator):
    """`played` and the horizon count ticks from the root, so that long and short actions are judged at one moment."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self._end = self.horizon or LONGEST_PLAYOUT
        self.shortest: int = request.settings.shortest
        self.longest: int = min(request.settings.longest, self._end)  # or it would choose what it had not tried
        if self.teams != 1:
            raise InputError(
                f"a TimedGame has one team, not {self.teams}. Have `tick` play the others, and give one score."
            )

    def dimensions(self, ranges: Ranges) -> int:
        return len(ranges) + (self.shortest < self.longest)

    def action_for(self, listed: Hashable, ranges: Ranges, point: Sequence[float]) -> Hashable:
        """Durations are on a logarithmic scale: a tick more matters most to a short action."""
        ticks = self.shortest
        if ticks < self.longest:
            ticks = min(int(ticks * ((self.longest + 1) / ticks) ** point[-1]), self.longest)
        return super().action_for(listed, ranges, point), ticks

    def is_legal(self, game: Any, action: Any) -> bool:
        return _has_duration(action) and super().is_legal(game, action[0])

    def actor(self) -> int:
        if (actor := self.game.to_act()) not in (0, Game.OVER):
            arguments.refuse("`to_act` of a TimedGame", "0 or Game.OVER, since it has one team and no chance", actor)
        return actor if self.played < self._end else Game.OVER

    def _play(self, action: Any) -> None:
        game: Any = self.game
        held, ticks = action
        for _ in range(min(ticks, self._end - self.played)):
            game.tick(held)
            self.played += 1
            if game.to_act() == Game.OVER:
                break

    def play_out(self, seed: int, scores: Reals) -> None:
        game, rng = self.game, random.Random(seed)
        while self.actor() != Game.OVER:
            if not _has_duration(action := self.policy(game, rng) if self.policy else self.random_action(rng)):
                arguments.refuse("what `policy` returns", "a pair of an action and its ticks, from 1 up", action)
            self._play(action)
        self.played = 0  # or the discount, which is meant for turns, would wear a long game's score away
        self.judge(scores)


def ranges_of(game: Any) -> Ranges:
    given = game.ranges()
    try:
        ranges = [(float(low), float(high)) for low, high in given]
    except (TypeError, ValueError):
        ranges = None
    if ranges is None or not all(0 <= high - low < math.inf for low, high in ranges):
        arguments.refuse("what `ranges` returns", "a list of finite (least, most) pairs", given)
    return ranges


def _has_duration(action: Any) -> bool:
    ticks = action[1] if isinstance(action, tuple) and len(action) == 2 else None
    return isinstance(ticks, int | Integral) and int(ticks) >= 1
