"""When the script uses a stratagem or an ability: whenever the best use gains more than it gives up."""

import math

from planner.heuristics.rerolls import attack_reroll, save_reroll, short_advance_reroll, short_charge_reroll
from planner.heuristics.spots import context_of, exposure, holding_worth, staging_worth
from planner.heuristics.stratagems import best_aim, best_overwatch, price_of
from planner.jit.decorators import jitable
from planner.jit.words import lowest_bit
from planner.rules.abilities.choices import in_hand, open_choices, user_refusal
from planner.rules.abilities.records import Effect, RollKind
from planner.rules.abilities.using import use_refusal
from planner.rules.actions import NO_COMMAND, Action, attack_command, move_command, plain_command, use_command
from planner.rules.board import Board, army, effect_of, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import in_window, is_reaction
from planner.rules.phases.movement import COMPASS, longest_move, move_refusal
from planner.rules.position import NOBODY, DecisionKind
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.moments import When

# How much a use must gain, against its price.
USUAL_THRIFT, NO_STRATAGEMS = 1.0, math.inf


@not_in_classic(NO_COMMAND)
def use_before(board: Board, state: State, intent: Command, thrift: float) -> Command:
    """The use that should come before the order, or NO_COMMAND. In a window, the order is to wait."""
    side, playbook = state.decision.side, board.sides[state.decision.side].playbook
    if is_reaction(state) and not in_window(state):
        return NO_COMMAND
    choices = open_choices(board, state) & in_hand(board, state, side)
    choices &= ~playbook.stratagems if thrift == NO_STRATAGEMS else -1
    anybodys = choices if in_window(state) else choices & playbook.at_moment[When.COMMAND_PHASE.value]
    best, most = NO_COMMAND, 0.0
    for unit in army(board, side) if anybodys != 0 else range(intent.unit, intent.unit + (intent.unit != NOBODY)):
        own = (choices if unit == intent.unit else anybodys) & board.profiles[unit].choices
        while own != 0 and state.decision.unit in (unit, NOBODY):
            effect, own = effect_of(board, side, lowest_bit(own)), own & (own - 1)
            if user_refusal(board, state, effect, unit) == Rule.KEPT:
                if effect.is_the_armys:
                    choices, anybodys = choices & ~(1 << effect.choice), anybodys & ~(1 << effect.choice)
                price = price_of(board, state, effect) * (thrift if effect.is_stratagem else 1.0)
                command, worth = _best_use(board, state, effect, unit, intent, price + most)
                if worth > price + most and use_refusal(board, state, command) == Rule.KEPT:
                    best, most = command, worth - price
    return best


@jitable
def _best_use(
    board: Board, state: State, effect: Effect, unit: int, intent: Command, least: float
) -> tuple[Command, float]:
    attacks = unit == intent.unit and intent.action in (Action.SHOOT.value, Action.CHARGE.value, Action.FIGHT.value)
    foe, aim, kind, most = intent.target if attacks else NOBODY, NOBODY, RollKind.NONE.value, 0.0
    if effect.deed == Deed.REROLL.value:
        kind, most = _reroll(board, state, unit, intent, least)
    elif attacks or effect.deed != Deed.NONE.value or not When.SHOOTING.value <= effect.moment <= When.FIGHTING.value:
        aim, most = best_aim(board, state, effect, unit, foe, least)
    return use_command(board, unit, effect.choice, aim, kind, state.phase), most


@jitable
def _reroll(board: Board, state: State, unit: int, intent: Command, least: float) -> tuple[int, float]:
    """An advance or a charge is re-rolled once it has been seen to fall short."""
    kind, profile = state.decision.kind, board.profiles[unit]
    if kind == DecisionKind.WINDOW.value:
        return RollKind.SAVE.value, save_reroll(board, state, unit, least)
    if kind == DecisionKind.SHORT_CHARGE.value and not state.units[unit].rerolled:
        return RollKind.CHARGE.value, short_charge_reroll(board, state, unit)
    if kind == DecisionKind.SHORT_ADVANCE.value and not state.units[unit].rerolled:
        return RollKind.ADVANCE.value, short_advance_reroll(board, state, unit)
    if intent.action == Action.SHOOT.value or intent.action == Action.FIGHT.value:
        weapons = intent.weapons or (profile.guns if intent.action == Action.SHOOT.value else profile.melee_weapons)
        return attack_reroll(board, state, unit, intent.target, weapons)
    return RollKind.NONE.value, 0.0


@jitable
def window_command(board: Board, state: State, unit: int) -> Command:
    return plain_command(Action.WAIT, unit)


@not_in_classic(NO_COMMAND)
def overwatch_command(board: Board, state: State, unit: int) -> Command:
    target = best_overwatch(board, state, unit, 0.0)[0]
    if target == NOBODY:
        return plain_command(Action.WAIT, unit)
    return attack_command(Action.SHOOT, unit, target, BEST_WEAPONS)


@not_in_classic(NO_COMMAND)
def extra_move_command(board: Board, state: State, unit: int) -> Command:
    """Toward objectives, and out of harm's way."""
    mover, context, inches = state.units[unit], context_of(board, state, unit), longest_move(state, unit, False)
    best, most = plain_command(Action.WAIT, unit), -math.inf
    for way in range(-1, len(COMPASS) if mover.action_site == 0 else 0):
        x, y = mover.x + inches * COMPASS[way][0] * (way >= 0), mover.y + inches * COMPASS[way][1] * (way >= 0)
        worth = holding_worth(board, state, context, x, y, 1.0) + staging_worth(board, state, context, x, y)
        worth -= exposure(board, state, unit, x, y, True) if worth > most else 0.0
        move = move_command(Action.MOVE, unit, x, y)
        if worth > most and (way < 0 or move_refusal(board, state, move) == Rule.KEPT):
            best, most = best if way < 0 else move, worth
    return best
