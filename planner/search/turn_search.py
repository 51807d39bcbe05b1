"""The search on a battle, for callers in Python."""

from collections.abc import Callable, Sequence
from typing import cast

import numpy as np

from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.state import copy_position
from planner.scenario.schema import Goal
from planner.search.battle_settings import BattleSettings
from planner.search.battlefield import (
    Battlefield,
    Brief,
    award,
    finish_turn,
    iterate_on_battle,
    outcome_of,
)
from planner.search.codes import decode
from planner.search.forest import Analysis, Forest
from planner.search.loop import iterate
from planner.search.playouts import new_playbook, play_on
from planner.search.simulator import CHANCE, mix
from planner.search.tree import NO_NODE, ROOT, Reals
from planner.tactics.forecast import itinerary_of
from planner.tactics.survey import Survey

Heuristic = Callable[[Battle], Sequence[float]]
RIPE_FOR_GOALS = 24  # a goal may need several units to depart from the script together


class TurnSearch:
    """Searches one turn, order after order. Playouts follow `plan` where they can; with `goals`, only they count."""

    def __init__(
        self,
        battle: Battle,
        settings: BattleSettings,
        *,
        trees: int,
        seed: int,
        plan: Sequence[Order] | None = None,
        goals: Sequence[Goal] = (),
        heuristic: Heuristic | None = None,
    ) -> None:
        self.turn, self._start = battle.turn, battle.copy(seed=0)
        self._last: int | None = None
        if goals:
            settings = settings.changed(ripe=min(settings.ripe, RIPE_FOR_GOALS))
        if heuristic:
            settings = settings.changed(blend=0)  # or the built-in evaluation would have a say
        fields = []
        for scratch in (battle.copy(seed=0) for _ in range(trees)):
            field = new_battlefield(self._start, scratch, settings, plan, goals)
            fields.append(_judged_by(heuristic, scratch)(*field) if heuristic else field)
        self._forest = Forest(fields, iterate if heuristic else iterate_on_battle, settings, 2, seed)

    def move_to(self, battle: Battle) -> None:
        """Keep what is known of this position, if it follows from the last order chosen."""
        field = self._forest.games[0]
        key = outcome_of(field.brief, battle.board, battle.state)
        if self._last is not None:
            field.restart()
            field.apply(self._last)
            self._forest.advance(self._last)
        if self._last is not None and field.actor() == CHANCE:
            self._forest.advance(key)
        elif self._last is None or key != outcome_of(field.brief, field.board, field.state):
            self._forest.clear()
        copy_position(battle.board, battle.state, self._start.state)
        self._last = None

    def run(self, seconds: float | None, iterations: int | None, workers: int) -> None:
        self._forest.run(seconds, iterations, workers)

    def choose(self, *, with_line: bool = False) -> Analysis[Order]:
        self._last = self._forest.candidates()[0].action
        return self._forest.analysis(lambda code: self._start.roster.order(decode(code)), with_line=with_line)

    @property
    def kept_to_plan(self) -> bool:
        """Whether the last order chosen was the first proposed."""
        tree = next(tree for tree in self._forest.trees if tree.nodes[ROOT].first_child != NO_NODE)
        return bool(tree.nodes[tree.nodes[ROOT].first_child].action == self._last)

    @property
    def choices(self) -> int:
        return len(self._forest.candidates())


def _judged_by(heuristic: Heuristic, scratch: Battle) -> type[Battlefield]:
    """Python has to be called in every iteration, so the loop is interpreted, and only its parts are compiled."""

    class Judged(Battlefield):
        def play_out(self, seed: int, scores: Reals) -> None:
            met = finish_turn(Battlefield(*self), seed)
            score = play_on(self.playbook, self.board, self.state, seed)
            award(self, score if scratch.over else heuristic(scratch)[0], met, scores)

    return cast(type[Battlefield], Judged)


def new_battlefield(
    start: Battle,
    scratch: Battle,
    settings: BattleSettings,
    plan: Sequence[Order] | None = None,
    goals: Sequence[Goal] = (),
) -> Battlefield:
    """Playouts start from wherever `start` then stands, and are played in `scratch`."""
    brief = Brief.blank()
    brief.follows_plan, brief.seeks_goals = plan is not None, bool(goals)
    brief.trail.kept, brief.exact_outcomes = settings.rave > 0, settings.transpositions or settings.bounds
    brief.places = settings.places
    itinerary = itinerary_of(start, plan or (), goals)
    playbook = new_playbook(settings.changed(horizon=1) if goals else settings)
    return Battlefield(start.board, start.state, scratch.state, itinerary, Survey.blank(), brief, playbook)


def playout_score(
    battle: Battle, plan: Sequence[Order] | None, settings: BattleSettings, playouts: int, seed: int
) -> float:
    """The mean score if this phase goes by the plan, and the script plays on. One seed gives common dice."""
    field, scores, total = new_battlefield(battle, battle.copy(seed=0), settings, plan), np.zeros(2), 0.0
    for playout in range(playouts):
        field.restart()
        field.play_out(mix(seed % 2**31, playout), scores)
        total += float(scores[field.start.side])
    return total / playouts
