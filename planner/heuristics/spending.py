"""The stratagem that would do most for an order that is being planned."""

from planner.heuristics.rerolls import attack_reroll
from planner.heuristics.stratagems import best_aim, crush_worth, price_of
from planner.jit.decorators import entry_point, jitable
from planner.jit.records import Record
from planner.jit.words import lowest_bit
from planner.rules.abilities.choices import in_hand, user_refusal
from planner.rules.abilities.records import Effect, RollKind
from planner.rules.actions import Action, phase_of, use_command
from planner.rules.board import Board, effect_of, not_in_classic
from planner.rules.commands import Command
from planner.rules.position import NOBODY, Phase
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.scenario.effects.changes import Deed
from planner.scenario.effects.moments import When

MOMENTS = {
    Phase.MOVEMENT: (When.MOVING, When.ROLLING, When.COMMAND_PHASE),
    Phase.SHOOTING: (When.SHOOTING, When.ROLLING),
    Phase.CHARGE: (When.CHARGING, When.ROLLING, When.AFTER_CHARGING),
}
_MOMENTS = tuple(sum(1 << moment for moment in MOMENTS.get(phase, ())) for phase in Phase)
PHASES = len(Phase)
NEEDED = 0.6  # the usual chance that an attack has a roll to re-roll
LAVISH = 0.4  # a stratagem is worth a search's look if it seems to gain this share of its price


class Spending(Record):
    offered: bool
    cost: int
    rivalry: int  # the same for those that cannot both be used
    use: int
    target: int
    worth: float  # less its price


@jitable
def spending_command(unit: int, spending: Spending) -> Command:
    return Command(Action.STRATAGEM.value, unit, spending.target, spending.use, 0.0, 0.0)


@entry_point
def find_spending(
    board: Board, state: State, order: Command, chance: float, stake: float, thrift: float, found: Spending
) -> None:
    """From where the unit stands. An advance or a charge has a `chance` of winning its `stake`.

    One is offered if it gains its price times `thrift`.
    """
    found.offered = False
    _find_spending(board, state, order, chance, stake, thrift, found)


@not_in_classic()
def _find_spending(
    board: Board, state: State, order: Command, chance: float, stake: float, thrift: float, found: Spending
) -> None:
    unit, phase, side = order.unit, max(phase_of(order.action), Phase.MOVEMENT.value), state.side
    choices = board.profiles[unit].choices & board.sides[side].playbook.stratagems & in_hand(board, state, side)
    while choices != 0:
        effect, choices = effect_of(board, side, lowest_bit(choices)), choices & (choices - 1)
        if _MOMENTS[phase] >> effect.moment & 1 and user_refusal(board, state, effect, unit) == Rule.KEPT:
            target, kind, gain, paid = _prospect(board, state, effect, order, chance, stake)
            price = price_of(board, state, effect)
            worth = paid * (gain - price)
            if paid > 0 and gain > thrift * price and (worth > found.worth or not found.offered):
                found.offered, found.worth, found.cost, found.target = True, worth, effect.cost, target
                found.use = use_command(board, unit, effect.choice, target, kind, phase).weapons
                found.rivalry = PHASES * lowest_bit(effect.rivals) + phase


@jitable
def _prospect(
    board: Board, state: State, effect: Effect, order: Command, chance: float, stake: float
) -> tuple[int, int, float, float]:
    """The target, the kind of roll, the gain if the points are paid, and the chance that they are."""
    unit, modifiers = order.unit, state.units[order.unit].modifiers
    if effect.deed == Deed.CRUSH.value:
        return order.target, RollKind.NONE.value, crush_worth(board, state, unit, order.target), chance
    if effect.deed != Deed.REROLL.value:
        target, gain = best_aim(board, state, effect, unit, order.target, 0.0)
        return target, RollKind.NONE.value, gain, chance if effect.moment == When.AFTER_CHARGING.value else 1.0
    if order.action == Action.SHOOT.value:
        kind, gain = attack_reroll(board, state, unit, order.target, order.weapons)
        return NOBODY, kind, gain, NEEDED
    if order.action == Action.CHARGE.value:
        return NOBODY, RollKind.CHARGE.value, chance * stake, (1 - chance) * (modifiers.reroll_charges == 0)
    return NOBODY, RollKind.ADVANCE.value, chance * stake, (1 - chance) * (modifiers.reroll_advances == 0)
