"""Each kind of `Game` as expectiminimax sees it. The advised team is player 0, and all the others are player 1."""

import random
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, cast

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.games.hidden.game import HiddenGame
from planner.games.hidden.method import determinise, require_same_actions
from planner.games.simulator import Evaluation, legal_actions_of, outcomes_of, team_count
from planner.games.simultaneous.game import SimultaneousGame, choices
from planner.games.timed.game import ContinuousGame, TimedGame
from planner.jit.decorators import inlined
from planner.mcts.simulator import CHANCE, OVER, SIMULTANEOUS
from planner.mcts.tree import MOST_ACTIONS, Numbers, Reals

LEAST_ESTIMATE = 1e-6


@inlined
def short_of_sure(estimate: float) -> float:
    """So that a won game outranks any estimate, and any estimate a lost game."""
    return min(max(estimate, LEAST_ESTIMATE), 1 - LEAST_ESTIMATE)


class Step(NamedTuple):
    game: Any
    actor: int  # a team, CHANCE or OVER
    pending: Any = None  # what has been chosen, where that is not yet enough to play


class GameLine:
    """For a game with turns. A branch is an action's place in the list."""

    def __init__(self, root: Game, team: int, evaluate: Evaluation | None) -> None:
        self.team, self.evaluate, self.teams = team, evaluate, team_count(root)
        self.steps = [self.step_into(root)]
        self.actions: list[Sequence[Hashable]] = []  # at each ply

    def to_act(self, ply: int) -> int:
        actor = self.steps[ply].actor
        return actor if actor < 0 else int(actor != self.team)

    def takes_depth(self, ply: int) -> bool:
        return self.steps[ply].actor != CHANCE and self.steps[ply].pending is None

    def list_branches(self, ply: int, branches: Numbers, chances: Reals) -> int:
        step = self.steps[ply]
        actions, weights = self.outcomes(step) if step.actor == CHANCE else (self.options(step), ())
        if len(actions) > MOST_ACTIONS:
            raise InputError(
                f"alpha-beta takes up to {MOST_ACTIONS:,} actions or outcomes at a time, not {len(actions):,}. "
                "Split the choice into steps."
            )
        self.actions[ply:] = [actions]
        branches[: len(actions)] = range(len(actions))
        if total := sum(weights):
            chances[: len(weights)] = [weight / total for weight in weights]
        return len(actions)

    def follow(self, ply: int, branch: int) -> None:
        self.steps[ply + 1 :] = [self.after(self.steps[ply], self.actions[ply][branch])]

    def score_at(self, ply: int) -> float:
        game, actor, _ = self.steps[ply]
        if self.evaluate and actor != OVER:
            score = arguments.scores("`evaluate`", self.evaluate(game), self.teams)[self.team]
        else:
            score = arguments.scores("`scores`", game.scores(), self.teams)[self.team]
        return min(max(score, 0.0), 1.0) if actor == OVER else short_of_sure(score)

    def root_action(self, branch: int) -> Hashable:
        return self.actions[0][branch]

    def step_into(self, game: Any) -> Step:
        if (actor := game.to_act()) not in (CHANCE, OVER) and actor not in range(self.teams):
            arguments.refuse("`to_act`", f"a team from 0 to {self.teams - 1}, Game.CHANCE or Game.OVER", actor)
        return Step(game, actor)

    def options(self, step: Step) -> Sequence[Hashable]:
        return tuple(legal_actions_of(step.game))

    def outcomes(self, step: Step) -> tuple[Sequence[Hashable], Sequence[float]]:
        """Without those that cannot happen, since Star1 divides by an outcome's chance."""
        possible = [each for each in zip(*outcomes_of(step.game), strict=True) if each[1] > 0]
        return [outcome for outcome, _ in possible], [weight for _, weight in possible]

    def after(self, step: Step, action: Hashable) -> Step:
        game = step.game.copy()
        game.apply(action)
        return self.step_into(game)


class SimultaneousLine(GameLine):
    """The advised team commits first, and the others answer one by one. All that is one decision."""

    def step_into(self, game: Any) -> Step:
        return Step(game, self.team) if game.to_act() == SIMULTANEOUS else super().step_into(game)

    def options(self, step: Step) -> Sequence[Hashable]:
        if step.game.to_act() != SIMULTANEOUS:
            return super().options(step)
        return (step.pending or choices(step.game, self.teams))[step.actor]

    def after(self, step: Step, action: Hashable) -> Step:
        if step.game.to_act() != SIMULTANEOUS:
            return super().after(step, action)
        left = [*(step.pending or choices(step.game, self.teams))]
        left[step.actor] = (action,)
        for team, actions in enumerate(left):
            if len(actions) > 1:
                return Step(step.game, team, left)
        return super().after(step, tuple(actions[0] for actions in left))


class DeterminisedLine(GameLine):
    """The team chooses, and only then does chance pick one of the guessed worlds, in which all see everything.

    So one action must serve in all the worlds, and the true position is never searched.
    """

    def __init__(self, root: HiddenGame, team: int, evaluate: Evaluation | None, worlds: int, seed: int) -> None:
        rng = random.Random(seed)
        self.worlds = [determinise(root, team, rng) for _ in range(worlds)]
        for world in self.worlds:
            require_same_actions(root, world)
        super().__init__(self.worlds[0], team, evaluate)

    def outcomes(self, step: Step) -> tuple[Sequence[Hashable], Sequence[float]]:
        return (range(len(self.worlds)), [1.0] * len(self.worlds)) if step.pending else super().outcomes(step)

    def after(self, step: Step, action: Hashable) -> Step:
        if step is self.steps[0]:
            return Step(step.game, CHANCE, pending=(action,))
        if step.pending:
            return super().after(Step(self.worlds[cast(int, action)], self.team), *step.pending)
        return super().after(step, action)


class ListedLine(GameLine):
    """For the kinds that may have `ranges` in place of a list. An action that takes time is held for one tick."""

    def options(self, step: Step) -> Sequence[Hashable]:
        if len(step.game.ranges()):
            raise InputError(
                f"alpha-beta must list every action, and {type(step.game).__name__} has `ranges` of them. "
                "Search it with Mcts, or offer a few in `legal_actions` and return no ranges."
            )
        actions = super().options(step)
        return [(action, 1) for action in actions] if isinstance(step.game, TimedGame) else actions


def line_for(game: Game, team: int, evaluate: Evaluation | None, worlds: int, seed: int) -> GameLine:
    if isinstance(game, HiddenGame):
        return DeterminisedLine(game, team, evaluate, worlds, seed)
    if isinstance(game, SimultaneousGame):
        return SimultaneousLine(game, team, evaluate)
    return (ListedLine if isinstance(game, ContinuousGame | TimedGame) else GameLine)(game, team, evaluate)
