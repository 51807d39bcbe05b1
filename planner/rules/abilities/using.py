"""The orders `stratagem` and `ability`. One that lets a unit shoot, charge or move is followed by that order."""

from planner.jit.decorators import inlined, jitable
from planner.jit.words import lowest_bit
from planner.rules.abilities.choices import (
    is_possible,
    may_keep_for,
    open_choices,
    target_fits,
    targets_to_try,
    user_refusal,
)
from planner.rules.abilities.deeds import crush, do_to_all, successes
from planner.rules.abilities.records import Effect, RollKind
from planner.rules.abilities.upkeep import read_modifiers
from planner.rules.amounts import mean_of
from planner.rules.board import Board, effect_of, includes, not_in_classic
from planner.rules.commands import Command, Option
from planner.rules.decisions import interrupt, known_roll
from planner.rules.dice import roll
from planner.rules.phases.charge import reroll_charge
from planner.rules.phases.movement import reroll_advance
from planner.rules.phases.reserves import may_arrive
from planner.rules.position import NOBODY, DecisionKind, Location
from planner.rules.refusals import Rule
from planner.rules.state import EventKind, State, note
from planner.rules.table.units import take_off_table
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.scopes import Reach

ROLL_BITS, PHASE_BITS = 6, 10  # where they start, in a command's `weapons`; the choice comes first


@inlined
def use_of(choice: int, kind: int, phase: int) -> int:
    """The phase is only for a plan to know when the order is due."""
    return choice | kind << ROLL_BITS | phase << PHASE_BITS


@inlined
def choice_in(use: int) -> int:
    return use & ((1 << ROLL_BITS) - 1)


@inlined
def roll_in(use: int) -> int:
    return (use & ((1 << PHASE_BITS) - 1)) >> ROLL_BITS


@inlined
def phase_in(use: int) -> int:
    return use >> PHASE_BITS


@jitable
def _parts(board: Board, state: State, command: Command) -> int:
    """The choices of the order's name that suit the moment. The first says what they cost, and when they are legal."""
    side = board.profiles[command.unit].side
    parts = effect_of(board, side, choice_in(command.weapons)).namesakes & open_choices(board, state)
    return parts & board.profiles[command.unit].choices or parts


@not_in_classic(Rule.WRONG_MOMENT)
def use_refusal(board: Board, state: State, command: Command) -> Rule:
    unit, parts = command.unit, _parts(board, state, command)
    if parts == 0:
        return Rule.WRONG_MOMENT
    effect = effect_of(board, board.profiles[unit].side, lowest_bit(parts))
    broken = user_refusal(board, state, effect, unit)
    if broken != Rule.KEPT:
        return broken
    if not target_fits(board, state, effect, unit, command.target):
        return Rule.CONDITION_UNMET
    if effect.deed == Deed.REROLL.value:
        free = state.resources[effect.side].kept_roll == RollKind.NONE.value
        return Rule.KEPT if free and may_keep_for(board, state, unit, roll_in(command.weapons)) else Rule.NO_SUCH_ROLL
    return Rule.KEPT if is_possible(board, state, effect, unit) else Rule.CANNOT_DO_IT


@not_in_classic()
def use(board: Board, state: State, command: Command) -> None:
    unit, side, parts = command.unit, board.profiles[command.unit].side, _parts(board, state, command)
    first = effect_of(board, side, lowest_bit(parts))
    _pay(state, first, unit)
    state.chooses_again |= state.decision.kind == DecisionKind.FIGHT.value
    while parts != 0:
        choice, parts = lowest_bit(parts), parts & (parts - 1)
        effect = effect_of(board, side, choice)
        target = command.target if effect.aim == first.aim else NOBODY
        fits = state.units[unit].models > 0 and target_fits(board, state, effect, unit, target)
        if fits and is_possible(board, state, effect, unit):
            _take_effect(board, state, effect, unit, target, roll_in(command.weapons))
    if first.is_stratagem and first.aim == Reach.FRIENDS.value:
        state.units[command.target].targeted = True


@jitable
def _pay(state: State, effect: Effect, unit: int) -> None:
    resources, namesakes = state.resources[effect.side], effect.namesakes
    resources.command_points -= effect.cost
    resources.recent |= effect.rivals
    while namesakes != 0 and effect.uses > 0:
        resources.times[lowest_bit(namesakes)] += 1
        namesakes &= namesakes - 1
    if effect.is_stratagem:
        state.units[unit].targeted = state.any_targeted = True


@jitable
def _take_effect(board: Board, state: State, effect: Effect, unit: int, target: int, kind: int) -> None:
    resources, has_recipients = state.resources[effect.side], Deed.NONE.value < effect.deed < Deed.MOVE.value
    lasts = effect.offence.count + effect.defence.count + effect.standing.count > 0
    works = (has_recipients and not lasts) or successes(state, effect, unit) >= 0.5
    if works and (lasts or effect.is_named):
        resources.active, state.any_active = resources.active | 1 << effect.choice, True
        resources.users[effect.choice], resources.targets[effect.choice] = unit, target
        if includes(board.sides[effect.side].playbook.standing, effect.choice):
            read_modifiers(board, state)
    if has_recipients:
        do_to_all(board, state, board.sides[effect.side].playbook.choices[effect.choice], unit, target)
    elif works and effect.deed == Deed.REROLL.value:
        _keep_reroll(board, state, effect, unit, kind)
    elif works:
        _act(board, state, effect, unit, target)


@jitable
def _keep_reroll(board: Board, state: State, effect: Effect, unit: int, kind: int) -> None:
    """An advance or a charge that has just fallen short is rolled again at once."""
    resources = state.resources[effect.side]
    if known_roll(state, unit) == 0:
        resources.kept_roll, resources.kept_for, resources.kept_by = kind, unit, effect.choice
    elif kind == RollKind.ADVANCE.value:
        reroll_advance(state, unit)
    else:
        reroll_charge(board, state, unit)


@jitable
def _act(board: Board, state: State, effect: Effect, index: int, target: int) -> None:
    deed, unit = effect.deed, state.units[index]
    if deed == Deed.MOVE.value:
        inches = int(mean_of(effect.amount) + 0.5) if state.average else roll(state, effect.amount)
        _follow_up(state, effect.side, DecisionKind.EXTRA_MOVE, index, inches)
    elif deed == Deed.ARRIVE.value:
        _follow_up(state, effect.side, DecisionKind.INGRESS, index, 0)
    elif deed == Deed.OVERWATCH.value:
        _follow_up(state, effect.side, DecisionKind.OVERWATCH, index, 0)
    elif deed == Deed.INTERVENE.value or deed == Deed.CHARGE.value:
        _follow_up(state, effect.side, DecisionKind.INTERVENTION, index, effect.amount.bonus)
    elif deed == Deed.GO_INTO_RESERVE.value:
        take_off_table(board, state, index, Location.RESERVE)
        unit.ready = state.decision.kind == DecisionKind.MOVEMENT.value and may_arrive(board, state, index)
        note(state, EventKind.RETURN, index, index, 0)
    elif deed == Deed.FIGHT_NEXT.value:
        state.interrupted[0].side, state.interrupted[0].unit, state.chooses_again = effect.side, index, True
    elif deed == Deed.PASS_SHOCK_TEST.value:
        unit.fearless = True
    elif deed == Deed.CRUSH.value:
        crush(board, state, index, target)


@jitable
def _follow_up(state: State, side: int, kind: DecisionKind, unit: int, inches: int) -> None:
    interrupt(state, side, kind.value, unit, 0)
    state.decision.inches, state.units[unit].ready = inches, True


def _options(board: Board, state: State, unit: int, stratagems: bool) -> list[Option]:
    options, side = [], board.profiles[unit].side
    choices = int(open_choices(board, state) & board.profiles[unit].choices)
    for choice in (each for each in range(choices.bit_length()) if includes(choices, each)):
        effect = effect_of(board, side, choice)
        if effect.is_stratagem == stratagems and lowest_bit(int(effect.namesakes) & choices) == choice:
            kinds = list(RollKind)[1:] if effect.deed == Deed.REROLL else [RollKind.NONE]
            uses = [use_of(choice, kind.value, int(state.phase)) for kind in kinds]
            options += [Option(target, use=each) for target in targets_to_try(board, effect) for each in uses]
    return options


def stratagem_options(board: Board, state: State, unit: int) -> list[Option]:
    return _options(board, state, unit, True)


def ability_options(board: Board, state: State, unit: int) -> list[Option]:
    return _options(board, state, unit, False)
