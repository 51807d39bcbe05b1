"""A position in a game that is given as rules."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Self

from planner.errors import InputError
from planner.games.features import GameWithFeatures
from planner.games.playouts import GameWithPlayouts, Playout
from planner.games.simulator import LONGEST_PLAYOUT
from planner.games.simultaneous.game import SimultaneousGame
from planner.gdl.heuristics import goal_nearness, novelty
from planner.gdl.picture import boards_among, picture
from planner.gdl.reasoners.reasoner import Reasoner, State, View

REMEMBERED = 8  # states, for novelty


class GdlGame(GameWithPlayouts, GameWithFeatures):
    """Team n is the nth role, an action is a move in KIF, and a score is a goal's value over 100."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner, self.roles, self.name = reasoner, reasoner.roles, reasoner.description.path.stem
        self.earlier: tuple[State, ...] = ()
        self._moves_made = 0
        self._enter(reasoner.initial)

    def at(self, state: State) -> Self:
        """The same game in another of its reasoner's states."""
        twin = self.copy()
        twin.earlier = ()
        twin._enter(state)  # noqa: SLF001
        return twin

    def _enter(self, state: State) -> None:
        self.state, self.view = state, self.reasoner.view(state)
        if not self.view.terminal:
            self.reasoner.legal(state, self.view)

    def make_move(self, joint: Sequence[str]) -> None:
        """With a move for every role, as GDL has it."""
        for role, move, legal in zip(self.roles, joint, self.view.legal, strict=True):
            if self.view.terminal or move not in legal:
                raise InputError(f"{move!r} is not a legal move for {role} here.")
        self.earlier = (self.state, *self.earlier[: REMEMBERED - 1])
        self._enter(self.reasoner.next(self.state, joint))
        self._moves_made += 1
        if self._moves_made >= LONGEST_PLAYOUT and not self.view.terminal:
            raise self.reasoner.endless()

    def scores(self) -> Sequence[float]:
        return self.reasoner.scores(self.state, self.view)

    def random_playout(self, seed: int) -> Playout:
        return self.reasoner.playout(self.state, seed)

    def features(self, team: int) -> Mapping[str, float]:
        return {
            "goal-nearness": goal_nearness(self.reasoner, self.state, team),
            "novelty": novelty(self.reasoner, self.state, self.earlier),
        }

    def facts(self) -> list[str]:
        return self.reasoner.facts(self.state)

    def key(self) -> Hashable:
        return self.state

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __deepcopy__(self, _: Any) -> Self:
        return self.copy()

    def __str__(self) -> str:
        return picture(self.facts(), boards_among(self.reasoner.possible_facts(self.state)))


class TurnTakingGdlGame(GdlGame):
    """One role chooses, and the others make their only move, which is most often called `noop`."""

    def __init__(self, reasoner: Reasoner, waits: Sequence[str | None]) -> None:
        self.waits = waits  # each role's move when it is not its turn
        super().__init__(reasoner)

    def _enter(self, state: State) -> None:
        super()._enter(state)
        self._mover = self.OVER if self.view.terminal else self._whose_turn()

    def _whose_turn(self) -> int:
        if len(choosing := choosers(self.view)) > 1:
            first, second = (self.roles[role] for role in choosing[:2])
            raise InputError(
                f"{self.reasoner.description.path}: {first} and {second} both have a choice here, as in none of the "
                "games that were sampled. Load it with --simultaneous, or simultaneous=True."
            )
        forced = (role for role, legal in enumerate(self.view.legal) if legal[0] != self.waits[role])
        return choosing[0] if choosing else next(forced, 0)

    def to_act(self) -> int:
        return self._mover

    def legal_actions(self) -> Sequence[str]:
        return [] if self.view.terminal else self.view.legal[self._mover]

    def apply(self, action: str) -> None:
        if self.view.terminal:
            raise InputError(f"{action!r} is not a legal move: the game is over.")
        self.make_move([action if role == self._mover else legal[0] for role, legal in enumerate(self.view.legal)])


class SimultaneousGdlGame(GdlGame, SimultaneousGame):
    def to_act(self) -> int:
        return self.OVER if self.view.terminal else self.SIMULTANEOUS

    def actions_of(self, team: int) -> Sequence[str]:
        return [] if self.view.terminal else self.view.legal[team]

    def apply(self, action: Sequence[str]) -> None:
        if isinstance(action, str) or len(action) != len(self.roles):
            raise InputError(f"the roles move at once, so give a tuple of {len(self.roles)} moves, not {action!r}.")
        self.make_move(action)


def choosers(view: View) -> list[int]:
    return [role for role, legal in enumerate(view.legal) if len(legal) > 1]


def game_of(reasoner: Reasoner, simultaneous: bool = False) -> GdlGame:
    """GDL does not say whether the roles take turns, so random games are watched for two that choose at once."""
    waits = [Counter[str]() for _ in reasoner.roles]
    for view in _sample(reasoner) if len(waits) > 1 else ():
        if simultaneous := simultaneous or len(choosing := choosers(view)) > 1:
            break
        for role, legal in enumerate(view.legal):
            waits[role][legal[0]] += bool(choosing) and role not in choosing
    if simultaneous:
        return SimultaneousGdlGame(reasoner)
    return TurnTakingGdlGame(reasoner, [max(+each, key=each.__getitem__, default=None) for each in waits])


def _sample(reasoner: Reasoner) -> Iterator[View]:
    rng, state = random.Random(0), reasoner.initial
    for _ in range(reasoner.quick_sample):
        if (view := reasoner.view(state)).terminal:
            state = reasoner.initial
        else:
            joint = [rng.choice(legal) for legal in reasoner.legal(state, view)]
            yield view
            state = reasoner.next(state, joint)
