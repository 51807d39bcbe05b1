"""Following a plan with real dice, and how that tends to end."""

from collections.abc import Sequence
from typing import Annotated

from planner.errors import InputError
from planner.heuristics.threat import points_left
from planner.jit.decorators import entry_point, jitable, unoptimised_entry_point
from planner.jit.records import Record
from planner.policies.script import after_any_use, plain_script_command
from planner.policies.script_stratagems import NO_STRATAGEMS, USUAL_THRIFT
from planner.rules.abilities.naming import PHASES
from planner.rules.actions import Action, due_in, is_use, phase_of, plain_command
from planner.rules.battle import Battle
from planner.rules.board import UNITS, Board, army, includes
from planner.rules.commands import Command, StoredCommand, command_of, store
from planner.rules.decisions import is_interrupted
from planner.rules.missions.actions import complete_actions
from planner.rules.missions.control import team_controls
from planner.rules.missions.scoring import points_on_offer
from planner.rules.numbering import number_of
from planner.rules.orders import Order
from planner.rules.phases.transports import has_moved
from planner.rules.position import NOBODY, Phase, in_reserve, is_embarked, on_table
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import is_compulsory, next_unit
from planner.rules.state import State
from planner.scenario import limits
from planner.scenario.schema import Goal

MOST_STEPS = 40 * limits.UNITS_A_SIDE  # a unit may give an order for each weapon


class Step(StoredCommand):
    passed: bool  # its moment has gone
    pinned: bool
    phase: int  # in which it is due


class CompiledPlan(Record):
    """A plan's orders and goals, for compiled code."""

    count: int
    steps: Annotated[list[Step], MOST_STEPS]
    to_hold: int  # a set of objectives
    to_destroy: Annotated[list[int], UNITS]  # 1 or 0


class Totals(Record):
    """Sums over trials of a turn."""

    points: float  # victory points won for kills, and on offer for objectives
    enemy_losses: float  # in army points
    own_losses: float
    all_goals: int
    controlled: Annotated[list[int], limits.OBJECTIVES]
    destroyed: Annotated[list[int], UNITS]


@unoptimised_entry_point
def due_step(board: Board, state: State, plan: CompiledPlan) -> int:
    """The first step of this phase that can be taken now, or NOBODY. Those before it are passed over for good.

    Only while a roll is being answered, or the sides take turns to fight, does a step wait for a later chance.
    A stratagem waits for its moment for as long as other steps are due, and a pinned step for the whole phase.
    """
    may_wait = is_interrupted(state) or (is_compulsory(state) and next_unit(board, state) != NOBODY)
    for index in range(plan.count):
        step = plan.steps[index]
        if not step.passed and step.phase == state.phase:
            would_pass = step.action == Action.WAIT and is_interrupted(state)  # a window, or a roll
            if not would_pass and refusal(board, state, command_of(step)) == Rule.KEPT:
                return index
            step.passed = not (may_wait or is_use(step.action) or step.pinned)
    for index in range(0 if may_wait else plan.count):
        step = plan.steps[index]
        step.passed |= is_use(step.action) and not step.pinned and step.phase == state.phase
    return NOBODY


@jitable
def rewind(plan: CompiledPlan) -> None:
    """For a playout, which skips the steps that change nothing."""
    for index in range(plan.count):
        plan.steps[index].passed = plan.steps[index].action == Action.HOLD


@entry_point
def is_settled_by_plan(state: State) -> bool:
    """A unit that the plan does not move or charge stays put. Spare guns, fights and bad rolls are the script's."""
    return not is_interrupted(state) and (state.phase == Phase.MOVEMENT or state.phase == Phase.CHARGE)


@unoptimised_entry_point
def planned_command(board: Board, state: State, plan: CompiledPlan) -> Command:
    """A plan spends only the command points that it names, but for those of the fights. The script uses abilities."""
    index = due_step(board, state, plan)
    command = command_of(plan.steps[index]) if index != NOBODY else _unplanned_command(board, state, plan)
    if is_use(command.action):
        return command
    reacts = state.decision.side != state.side or state.phase == Phase.FIGHT or state.phase == Phase.COMMAND
    return after_any_use(board, state, command, USUAL_THRIFT if reacts else NO_STRATAGEMS)


@jitable
def _unplanned_command(board: Board, state: State, plan: CompiledPlan) -> Command:
    """The script's, for a unit whose step was passed over.

    It also sees to reserves that the plan leaves out, and to passengers once their transport has moved.
    """
    if not is_settled_by_plan(state):
        return plain_script_command(board, state, next_unit(board, state))
    for index in range(plan.count):
        step = plan.steps[index]
        done = step.action == Action.HOLD or (step.action == Action.DISEMBARK and on_table(state.units[step.unit]))
        is_due = phase_of(step.action) == state.phase and step.phase == state.phase
        if is_due and state.units[step.unit].ready and not done:
            return plain_script_command(board, state, step.unit)
    for index in army(board, state.side):
        unit = state.units[index]
        if unit.ready and (in_reserve(unit) or (is_embarked(unit) and has_moved(state.units[unit.transport]))):
            return plain_script_command(board, state, index)
    return plain_command(Action.END_PHASE, NOBODY)


@jitable
def add_step(plan: CompiledPlan, command: Command) -> None:
    step = plan.steps[plan.count]
    store(command, step)
    step.passed, step.pinned, step.phase = False, False, due_in(command)
    plan.count += 1


@jitable
def copy_steps(plan: CompiledPlan, source: CompiledPlan, first: int, end: int) -> None:
    for index in range(first, end):
        plan.steps[plan.count] = source.steps[index]
        plan.count += 1


@jitable
def goals_met(board: Board, state: State, plan: CompiledPlan) -> bool:
    met, team = True, board.sides[state.side].team
    for objective in range(board.objective_count):
        met &= not includes(plan.to_hold, objective) or team_controls(board, state, team, objective)
    for unit in range(board.unit_count):
        met &= not plan.to_destroy[unit] or state.units[unit].models == 0
    return met


@jitable
def add_to_totals(board: Board, start: State, state: State, plan: CompiledPlan, totals: Totals) -> None:
    """`state` is the end of the turn."""
    team = board.sides[start.side].team
    complete_actions(board, state)
    for side in range(board.side_count):
        if board.sides[side].team == team:
            totals.points += state.score[side] - start.score[side] + points_on_offer(board, state, side)
    totals.all_goals += goals_met(board, state, plan)
    for objective in range(board.objective_count):
        totals.controlled[objective] += team_controls(board, state, team, objective)
    for unit in range(board.unit_count):
        totals.destroyed[unit] += state.units[unit].models == 0
        lost = points_left(board, start, unit) - points_left(board, state, unit)
        totals.enemy_losses += lost * (board.profiles[unit].team != team)
        totals.own_losses += lost * (board.profiles[unit].team == team)


def compile_plan(battle: Battle, orders: Sequence[Order], goals: Sequence[Goal] = ()) -> CompiledPlan:
    """Its steps are the orders, one for one."""
    compiled_plan, names = CompiledPlan.blank(), battle.names
    commands = [names.command(order) for order in orders]
    if len(commands) > MOST_STEPS:
        raise InputError(f"a turn can have {MOST_STEPS:,} orders at most, not {len(commands):,}.")
    for order, command, step in zip(orders, commands, compiled_plan.steps, strict=False):
        add_step(compiled_plan, command)
        step.pinned, step.phase = order.pinned, number_of("phase", order.during, PHASES) if order.during else step.phase
    for goal in goals:
        if goal.hold:
            compiled_plan.to_hold |= 1 << names.objective(goal.hold)
        else:
            compiled_plan.to_destroy[names.unit(goal.destroy)] = 1
    return compiled_plan
