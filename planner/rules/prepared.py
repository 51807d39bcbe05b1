"""Scenarios that are checked and set up once, for the many battles that may be played from them."""

import copy
import threading
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from planner.rules.battle import Battle
from planner.rules.opening import opening_of
from planner.rules.state import State, position_words
from planner.scenario.schema import Scenario
from planner.scenario.watch import Watch

MOST_KEPT = 16  # scenarios, at about 10 MB each


class Workspace(NamedTuple):
    state: State
    position: NDArray[np.int64]  # the state's own words


class Prepared:
    """`given` is the caller's scenario, as long as `watch` finds it unchanged."""

    def __init__(self, scenario: Scenario) -> None:
        self._first = Battle(scenario, seed=0)
        self.given, self.scenario = scenario, self._first.scenario  # which differ if checking tidied it
        self.watch = Watch(self.given, self.scenario)
        self.board, self.sides = self._first.snapshot()[0], len(self.scenario.sides)
        self.opening = opening_of(self.scenario, self.board)
        self._spare: list[Workspace] = []

    def for_equal(self, scenario: Scenario) -> Self:
        twin = copy.copy(self)
        twin.given = twin.scenario = scenario
        twin.watch = Watch(scenario)
        return twin

    def battle(self, *, seed: int, record: bool = False) -> Battle:
        """As `Battle(scenario)`."""
        return self._first.from_position(self.scenario, seed=seed, record=record)

    def borrow(self) -> Workspace:
        """One that nobody else has. What its state has cached follows from the board alone, so that may stay."""
        try:
            return self._spare.pop()
        except IndexError:
            return Workspace(state := State.blank(), position_words(self.board, state))

    def give_back(self, workspace: Workspace) -> None:
        self._spare.append(workspace)

    def finished(self, workspace: Workspace) -> Battle:
        """The battle that has ended there, which no longer needs it."""
        return _Finished(self._first, self.scenario, workspace)


class _Finished(Battle):
    """Blanking a state takes as long as a small battle, so it keeps only its position until more is asked of it."""

    def __init__(self, like: Battle, scenario: Scenario, workspace: Workspace) -> None:
        self.scenario, self._board, self.names, self._recorder = scenario, like._board, like.names, None  # noqa: SLF001
        self._position, self._dice = workspace.position.copy(), workspace.state.dice

    @cached_property
    def _state(self) -> State:  # type: ignore[override]
        state = State.blank()
        position_words(self._board, state)[:], state.dice = self._position, self._dice
        return state

    @property
    def score(self) -> tuple[int, ...]:
        return tuple(self._position[_SCORE : _SCORE + len(self.scenario.sides)].tolist())

    @property
    def over(self) -> bool:
        return True

    def at(self, state: State) -> Battle:
        twin = object.__new__(Battle)
        vars(twin).update(scenario=self.scenario, _board=self._board, names=self.names, _state=state, _recorder=None)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (Battle,), self.at(self._state).__getstate__()


_SCORE = State.words_before("score")
_kept: dict[int, Prepared] = {}  # by the `id` of the scenario given, which each keeps alive; the oldest first
_lock = threading.Lock()


def prepared(scenario: Scenario) -> Prepared:
    """Checked and set up, unless that has been done for the scenario as it now stands."""
    kept = _kept.get(id(scenario))
    if kept and kept.watch.is_unchanged():
        return kept
    with _lock:
        _kept.pop(id(scenario), None)
        # A worker is sent a new copy of its scenario with each game.
        rivals = _kept.values() if isinstance(scenario, Scenario) else ()
        equal = next((each for each in rivals if each.watch.is_unchanged() and each.scenario == scenario), None)
        _kept[id(scenario)] = made = equal.for_equal(scenario) if equal else Prepared(scenario)
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
    return made
