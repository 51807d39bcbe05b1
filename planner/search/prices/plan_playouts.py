"""Playing out many plans, each of which picks one option for every unit."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.clock import Deadline
from planner.heuristics.spending import Spending, spending_command
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.policies.following import (
    CompiledPlan,
    Totals,
    add_step,
    add_to_totals,
    compile_plan,
    copy_steps,
    planned_command,
    rewind,
)
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.board import Board
from planner.rules.orders import Order
from planner.rules.sequence import turn_is_done
from planner.rules.state import State, copy_position
from planner.scenario.schema import Goal
from planner.search.playouts import Playouts, carry_out_on_common_dice, new_playouts, play_on
from planner.search.prices.options import UnitOptions, attack_of, move_of
from planner.search.settings import BattleSettings

# For each unit: its spot, its shot and its charge. The last two count from 1, and 0 is none. Then, for each of the
# three, 1 if its stratagem is used.
Picks = NDArray[np.int64]
SPOT, SHOT, CHARGE, SPENDS = range(4)
PICKS = 2 * SPENDS


class PinnedSteps(Record):
    """The orders that every plan has. They come before its own, but for the moves of its first few units."""

    plan: CompiledPlan
    opening: int  # how many of them come before any move
    early_units: int


class Workspace(NamedTuple):
    """One thread's."""

    board: Board
    start: State
    state: State
    plan: CompiledPlan
    pinned: PinnedSteps
    playouts: Playouts
    totals: Totals


@jitable
def spending_of(options: UnitOptions, spot: int, kind: int, pick: int) -> Spending:
    option = options.spots[spot]
    return (
        option.spending
        if kind == SPOT
        else (option.shots[pick - 1] if kind == SHOT else option.charges[pick - 1]).spending
    )


@jitable
def fill_plan(plan: CompiledPlan, pinned: PinnedSteps, options: list[UnitOptions], picks: Picks) -> None:
    plan.count = 0
    for row in range(len(options)):
        for kind in range(SPENDS):
            if picks[row, SPENDS + kind] > 0:
                add_step(
                    plan,
                    spending_command(
                        options[row].unit, spending_of(options[row], picks[row, SPOT], kind, picks[row, kind])
                    ),
                )
    copy_steps(plan, pinned.plan, 0, pinned.opening)
    for row in range(len(options) + 1):
        if row == pinned.early_units:
            copy_steps(plan, pinned.plan, pinned.opening, pinned.plan.count)
        if row < len(options) and options[row].spots[picks[row, SPOT]].action != Action.WAIT:
            add_step(plan, move_of(options[row], picks[row, SPOT]))
    for row in range(len(options)):
        unit, spot = options[row].unit, options[row].spots[picks[row, SPOT]]
        if picks[row, SHOT] > 0:
            add_step(plan, attack_of(unit, spot.shots[picks[row, SHOT] - 1]))
        if picks[row, CHARGE] > 0:
            add_step(plan, attack_of(unit, spot.charges[picks[row, CHARGE] - 1]))


@entry_point
def play_plans(
    work: Workspace, options: list[UnitOptions], plans: Picks, seeds: NDArray[np.int64], scores: NDArray[np.float64]
) -> None:
    """With no options, the workspace's own plan is played, and added to its totals."""
    board, state = work.board, work.state
    for index in range(len(seeds)):
        if len(options) > 0:
            fill_plan(work.plan, work.pinned, options, plans[index])
        rewind(work.plan)
        copy_position(board, work.start, state)
        while not turn_is_done(board, state):
            carry_out_on_common_dice(board, state, planned_command(board, state, work.plan), seeds[index])
        if len(options) == 0:
            add_to_totals(board, work.start, state, work.plan, work.totals)
        play_on(work.playouts, board, state, seeds[index])
        scores[index] = work.playouts.scores[board.sides[work.start.side].team]


def play_scripted(
    work: Workspace, options: list[UnitOptions], plans: Picks, seeds: NDArray[np.int64], scores: NDArray[np.float64]
) -> None:
    """In place of `play_plans`, with the script playing this turn too."""
    for index, seed in enumerate(seeds.tolist()):
        copy_position(work.board, work.start, work.state)
        play_on(work.playouts, work.board, work.state, seed)
        scores[index] = work.playouts.scores[work.board.sides[work.start.side].team]


class PlanPlayouts:
    """The scores do not depend on the number of workers. If `orders` is None, the script plays the turn."""

    score_shape: tuple[int, ...] = ()  # of what one playout gives

    def __init__(
        self,
        battle: Battle,
        settings: BattleSettings,
        workers: int,
        orders: Sequence[Order] | None = (),
        goals: Sequence[Goal] = (),
        pinned: PinnedSteps | None = None,
    ) -> None:
        pinned = PinnedSteps.blank() if pinned is None else pinned
        (board, start), self.workspaces = battle.snapshot(seed=0), list[Workspace]()
        self._play_row = play_scripted if orders is None else play_plans
        for _ in range(workers):
            state, plan = battle.snapshot(seed=0)[1], compile_plan(battle, orders or (), goals)
            self.workspaces.append(Workspace(board, start, state, plan, pinned, new_playouts(settings), Totals.blank()))

    def look_ahead(self, turns: int) -> None:
        for work in self.workspaces:
            work.playouts.horizon = turns

    def play_orders(self, seeds: NDArray[np.int64], deadline: Deadline) -> NDArray[np.float64]:
        """Those that it was made with, once for each seed, and at least once however short the time."""
        options, plans, rows = (
            UnitOptions.blanks(0),
            np.zeros((len(seeds), 1, 0, PICKS), np.int64),
            seeds.reshape(-1, 1),
        )
        first = self.play(options, plans[:1], rows[:1], Deadline(None))
        return np.concatenate([first, self.play(options, plans[1:], rows[1:], deadline)])[:, 0]

    def play(
        self, options: list[UnitOptions], plans: Picks, seeds: NDArray[np.int64], deadline: Deadline
    ) -> NDArray[np.float64]:
        """`plans` and `seeds` come in rows, each of which is played whole. Returns the rows that there was time for."""
        scores, rows = np.full(seeds.shape + self.score_shape, np.nan), iter(range(len(seeds)))

        def work_through(work: Workspace) -> None:
            while not deadline.passed and (row := next(rows, None)) is not None:
                self._play_row(work, options, plans[row], seeds[row], scores[row])

        with ThreadPoolExecutor(len(self.workspaces)) as pool:
            others = [pool.submit(work_through, work) for work in self.workspaces[1:]]
            try:
                work_through(self.workspaces[0])
            finally:
                deque(rows, 0)  # so that the others stop, after Ctrl-C
            for other in others:
                other.result()
        return np.asarray(scores[~np.isnan(scores).any(axis=tuple(range(1, scores.ndim)))])
