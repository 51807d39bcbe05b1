"""What playing by a description takes, however it is worked out."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import ClassVar, NamedTuple, NoReturn

from planner.errors import InputError
from planner.games.playouts import Playout
from planner.games.simulator import LONGEST_PLAYOUT
from planner.gdl.rules.checks import goal_value, refuse_goal
from planner.gdl.rules.description import GOAL, LEGAL, TERMINAL, Description, Relation
from planner.gdl.rules.kif import refuse

State = Hashable
BEST_GOAL = 100


class View(NamedTuple):
    """What the rules say of one state."""

    terminal: bool
    legal: tuple[Sequence[str], ...]  # for each role, in alphabetical order
    goals: tuple[Sequence[int], ...]  # for each role. Before the end it may have none.


class Reasoner(ABC):
    """Moves and facts are text in KIF. A joint move has one for each role."""

    initial: State
    quick_sample: ClassVar[int]  # how many states it goes through in a moment

    def __init__(self, description: Description) -> None:
        self.description, self.roles = description, description.roles

    @abstractmethod
    def view(self, state: State) -> View: ...

    @abstractmethod
    def next(self, state: State, joint: Sequence[str]) -> State: ...

    @abstractmethod
    def facts(self, state: State) -> list[str]:
        """In alphabetical order."""

    def possible_facts(self, state: State) -> list[str]:
        """As far as they are known."""
        return self.facts(self.initial) + self.facts(state)

    def successors(self, state: State) -> Iterator[State]:
        if not (view := self.view(state)).terminal:
            yield from (self.next(state, joint) for joint in product(*view.legal))

    def playout(self, state: State, seed: int) -> Playout:
        rng = random.Random(seed)
        for moves in range(LONGEST_PLAYOUT):
            if (view := self.view(state)).terminal:
                return Playout(self.scores(state, view), moves)
            state = self.next(state, [rng.choice(legal) for legal in self.legal(state, view)])
        raise self.endless()

    def legal(self, state: State, view: View) -> tuple[Sequence[str], ...]:
        if not all(view.legal):
            role = self.roles[[*map(len, view.legal)].index(0)]
            self._refuse(LEGAL, f"{role} has no legal move, and the game is not over. Give it a `noop`.", state)
        return view.legal

    def scores(self, state: State, view: View) -> list[float]:
        """Before the end, a role whose goal is not yet defined has half."""
        for role, goals in zip(self.roles, view.goals, strict=True):
            if view.terminal and len(goals) != 1:
                has = f"the goals {' and '.join(map(str, goals))}" if goals else "no goal"
                self._refuse(GOAL, f"the game is over, and {role} has {has}. Give it exactly one.", state)
        return [max(goals) / BEST_GOAL if goals else 0.5 for goals in view.goals]

    def endless(self) -> InputError:
        where = f"{self.description.path}:{self.description.defining(TERMINAL)[0].line}"
        return InputError(f"{where}: a game had not ended after {LONGEST_PLAYOUT:,} moves. Add a step counter.")

    def _goal(self, text: str) -> int:
        return refuse_goal(self.description, text) if (value := goal_value(text)) is None else value

    def _refuse(self, relation: Relation, fault: str, state: State) -> NoReturn:
        line = self.description.defining(relation)[0].line
        refuse(self.description.path, line, f"{fault} The state is: {' '.join(self.facts(state)) or 'empty'}")
