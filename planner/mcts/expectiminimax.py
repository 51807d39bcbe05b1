"""Expectiminimax for two teams, with iterative deepening, alpha-beta pruning, and Ballard's Star1 at chance nodes.

Values are team 0's score, from 0 to 1. The recursion is kept in a stack of its own, so that it can stop for the clock
at any leaf and go on later. Like the MCTS loop, it runs compiled or interpreted, as its `Line` does.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from planner.clock import Deadline
from planner.jit.decorators import jitable
from planner.jit.records import Record
from planner.mcts.pacing import batches
from planner.mcts.simulator import CHANCE, OVER
from planner.mcts.tree import MOST_ACTIONS, Numbers, Reals

MOST_DEPTH = 40  # decisions
MOST_PLIES = 3 * MOST_DEPTH  # with chance's
ROUNDING = 1e-14  # in a sum of chances


class Line(Protocol):
    """A line of play, which has a position at each ply. The root is at 0."""

    def to_act(self, ply: int) -> int:
        """0, 1, CHANCE or OVER."""

    def takes_depth(self, ply: int) -> bool:
        """Whether a new decision begins here. If not, as when chance acts, the search plays on even at its horizon."""

    def list_branches(self, ply: int, branches: Numbers, chances: Reals) -> int:
        """Fill in the actions, or the outcomes and their chances, and say how many there are."""

    def follow(self, ply: int, branch: int) -> None:
        """Make the next ply's position."""

    def score_at(self, ply: int) -> float:
        """A lost game is worth less than any that is unfinished, and a won game more."""


class Ply(Record):
    actor: int
    deepens: bool  # its branches have one decision less to search
    depth: int  # decisions still to search
    alpha: float  # a value at or beyond these bounds is only known to be so
    beta: float
    value: float  # so far
    unseen: float  # the chance of the outcomes yet to be searched
    branches: int
    searched: int


class Progress(Record):
    prunes: bool
    proves: bool  # only a finished game is worth 0 or 1, so that either value ends the search
    most_depth: int
    top: int  # the ply at hand
    guessed: bool  # this pass has judged an unfinished game
    finished: bool
    visited: int
    skipped: int
    # The result so far.
    best: int  # its place among the root's branches
    value: float
    depth: int
    compared: int
    exact: bool  # no deeper pass could change the value


class Stack(NamedTuple):
    progress: Progress
    plies: list[Ply]
    branches: Numbers  # a row for each ply, like `chances`
    chances: Reals


@dataclass(frozen=True)
class SearchResult:
    """Of the deepest pass, which may have `compared` only the first of the `choices`, the best so far among them."""

    best: int
    value: float  # for the team that chooses
    depth: int  # 0 if no action was searched to the end
    compared: int
    choices: int
    visited: int  # nodes, in all passes
    skipped: int  # branches that were cut off

    @property
    def nodes(self) -> int:
        return self.visited + self.skipped

    @property
    def pruned(self) -> float:
        """The share of nodes pruned, at the least: a branch cut off counts as one, whatever lay below it."""
        return self.skipped / self.nodes


def new_stack(depth: int, prune: bool, *, proves: bool = False, compiled: bool = True) -> Stack:
    progress, shape = Progress.blank() if compiled else Progress.plain()(), (MOST_PLIES, MOST_ACTIONS)
    progress.prunes, progress.proves, progress.most_depth = prune, proves, depth
    plies = Ply.blanks(MOST_PLIES) if compiled else [Ply.plain()() for _ in range(MOST_PLIES)]
    return Stack(progress, plies, np.empty(shape, np.int64), np.empty(shape))


def deepen_within(
    deadline: Deadline, leaves: int | None, step: Callable[[Stack, Any, int], None], stack: Stack, line: Line
) -> None:
    """Until the first of the limits. `step` is `deepen`, or an entry point that compiles it for this kind of line."""
    for batch in batches(deadline, leaves):
        step(stack, line, batch)
        if stack.progress.finished:
            return


def search_result(stack: Stack) -> SearchResult:
    progress, root = stack.progress, stack.plies[0]
    best, value = int(stack.branches[0, progress.best]), float(progress.value)
    counts = progress.depth, progress.compared, root.branches, progress.visited, progress.skipped
    return SearchResult(best, 1 - value if root.actor else value, *map(int, counts))


@jitable
def deepen(stack: Stack, line: Line, leaves: int) -> None:
    """Search on, until so many more leaves have been judged, or there is nothing more to learn."""
    progress = stack.progress
    if progress.visited == 0:
        _enter(stack, line, 1, 0.0, 1.0)
    while not progress.finished:
        ply = stack.plies[progress.top]
        if ply.searched == ply.branches and progress.top > 0:
            _back_up(stack)
        elif ply.searched == ply.branches:
            _end_pass(stack)
        elif leaves > 0:
            alpha, beta = _window(ply, stack.chances[progress.top, ply.searched])
            line.follow(progress.top, stack.branches[progress.top, ply.searched])
            progress.top += 1
            _enter(stack, line, ply.depth - ply.deepens, alpha, beta)
            leaves -= stack.plies[progress.top].branches == 0
        else:
            return


@jitable
def _enter(stack: Stack, line: Line, depth: int, alpha: float, beta: float) -> None:
    progress, top = stack.progress, stack.progress.top
    ply = stack.plies[top]
    ply.actor, ply.deepens, ply.depth = line.to_act(top), line.takes_depth(top), depth
    ply.alpha, ply.beta = (alpha, beta) if progress.prunes else (-math.inf, math.inf)
    _reset(ply)
    progress.visited += 1
    if ply.actor == OVER or (depth == 0 and ply.deepens) or top == MOST_PLIES - 1:
        ply.branches, ply.value = 0, line.score_at(top)
        progress.guessed |= ply.actor != OVER
    else:
        ply.branches = line.list_branches(top, stack.branches[top], stack.chances[top])


@jitable
def _reset(ply: Ply) -> None:
    ply.searched, ply.unseen = 0, 1.0
    ply.value = 0.0 if ply.actor == CHANCE else ply.alpha if ply.actor == 0 else ply.beta


@jitable
def _window(ply: Ply, chance: float) -> tuple[float, float]:
    """The values of the next branch that could matter. Star1 supposes the best, or the worst, of later outcomes."""
    if ply.actor == CHANCE:
        return (ply.alpha - ply.value - (ply.unseen - chance)) / chance, (ply.beta - ply.value) / chance
    return (ply.value, ply.beta) if ply.actor == 0 else (ply.alpha, ply.value)


@jitable
def _back_up(stack: Stack) -> None:
    progress = stack.progress
    progress.top -= 1
    ply, child = stack.plies[progress.top], stack.plies[progress.top + 1]
    if ply.actor == CHANCE:
        cut_off = _weigh(ply, child, stack.chances[progress.top, ply.searched])
    else:
        if child.value > ply.value if ply.actor == 0 else child.value < ply.value:
            ply.value = child.value
            progress.best = ply.searched if progress.top == 0 else progress.best
        cut_off = ply.value >= ply.beta if ply.actor == 0 else ply.value <= ply.alpha
    ply.searched += 1
    if cut_off:
        progress.skipped += ply.branches - ply.searched
        ply.searched = ply.branches
    if progress.top == 0:
        progress.value, progress.depth, progress.compared = ply.value, ply.depth, ply.searched


@jitable
def _weigh(ply: Ply, outcome: Ply, chance: float) -> bool:
    """Returns whether this outcome puts the mean out of bounds, whatever the rest may be."""
    if outcome.alpha < outcome.value < outcome.beta:
        ply.value, ply.unseen = ply.value + chance * outcome.value, ply.unseen - chance
        return False
    ply.value = ply.alpha if outcome.value <= outcome.alpha else ply.beta
    return True


@jitable
def _end_pass(stack: Stack) -> None:
    """The next pass is one decision deeper, and starts with this one's best action.

    Only a better action displaces that one, so of two wins the quicker is kept, and of two losses the slower.
    """
    progress, root, actions = stack.progress, stack.plies[0], stack.branches[0]
    progress.exact = not progress.guessed or (progress.proves and not ROUNDING < root.value < 1 - ROUNDING)
    progress.finished = root.depth == progress.most_depth or progress.exact
    actions[0], actions[progress.best] = actions[progress.best], actions[0]
    progress.best, progress.guessed = 0, False
    root.depth += 1
    _reset(root)
