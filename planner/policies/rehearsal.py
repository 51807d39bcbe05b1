"""Playing a plan's orders to the end of the turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner import arguments
from planner.errors import IllegalOrder
from planner.policies.following import compile_plan, due_step, planned_command
from planner.rules.battle import Battle, checked_battle
from planner.rules.decisions import is_interrupted
from planner.rules.orders import Order
from planner.rules.position import NOBODY
from planner.rules.sequence import is_compulsory


@dataclass(frozen=True)
class Played:
    order: Order
    chance: float | None  # of the advance, smite or charge roll, or that the shot or fight destroys its target
    effect: str
    refusal: str | None = None


def rehearse(battle: Battle, orders: Sequence[Order]) -> list[Played]:
    """What the orders leave open, such as the enemy's fights, is left to the script."""
    battle, orders = checked_battle(battle), arguments.several("orders", orders, Order, "a list, such as plan.orders")
    turn, plan, played = battle.turn, compile_plan(battle, orders), dict[int, Played]()
    while battle.turn == turn and not battle.over:
        board, state = battle.snapshot()
        due = due_step(board, state, plan)
        for index, (order, step) in enumerate(zip(orders, plan.steps, strict=False)):
            if (step.passed or index == due) and index not in played:
                played[index], step.passed = _play(battle, order), True
        if due == NOBODY:
            must_act = is_interrupted(state) or is_compulsory(state)
            battle.apply(battle.names.order(planned_command(board, state, plan)) if must_act else Order("end-phase"))
    return [played[index] for index in sorted(played)]


def _play(battle: Battle, order: Order) -> Played:
    legal = not battle.refusal(order)
    chance, effect = (battle.chance(order), _effect(battle, order)) if legal else (None, "")
    try:
        battle.apply(order)
    except IllegalOrder as refusal:
        return Played(order, None, "", refusal.rule)
    return Played(order, chance, effect)


def _effect(battle: Battle, order: Order) -> str:
    if order.name:
        effect = battle.names.uses.effect(battle.names.command(order))
        price = "" if effect.cost is None else f"{effect.cost} CP{' if it is needed' * bool(order.roll)}: "
        return price + ", ".join([*[f"roll {effect.roll}"] * bool(effect.roll), *effect.do])
    if order.action not in ("shoot", "fight"):
        return "D3 mortal wounds" if order.action == "smite" else ""
    odds = battle.odds(str(order.unit), str(order.target), melee=order.action == "fight", weapons=order.weapons)
    return f"{odds.mean_wounds:.1f} wounds, {odds.mean_kills:.1f} models"
