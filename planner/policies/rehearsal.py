"""Playing a plan's orders to the end of the turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.errors import IllegalOrder
from planner.policies.script import script_command
from planner.rules.battle import Battle
from planner.rules.orders import Order


@dataclass(frozen=True)
class Played:
    order: Order
    chance: float | None  # of the advance, smite or charge roll, or that the shot or fight destroys its target
    effect: str
    refusal: str | None = None


def rehearse(battle: Battle, orders: Sequence[Order]) -> list[Played]:
    """What the orders leave open, such as the enemy's fights, is left to the script."""
    turn, waiting, played = battle.turn, dict(enumerate(orders)), {}
    while battle.turn == turn and not battle.over:
        due = [index for index, order in waiting.items() if order.phase == battle.phase]
        if battle.phase == "fight" and battle.next_unit:  # the sides alternate, and some units go first
            due = [index for index in due if not battle.refusal(waiting[index])]
        if due and battle.decision.unit is None:
            played[due[0]] = _play(battle, waiting.pop(due[0]))
        else:
            battle.apply(_improvised(battle))
    return [played[index] for index in sorted(played)]


def _improvised(battle: Battle) -> Order:
    must_act = battle.decision.unit is not None or battle.phase == "fight"
    command = script_command(*battle.snapshot()) if must_act else None
    return battle.names.order(command) if command else Order("end-phase")


def _play(battle: Battle, order: Order) -> Played:
    legal = not battle.refusal(order)
    chance, effect = (battle.chance(order), _effect(battle, order)) if legal else (None, "")
    try:
        battle.apply(order)
    except IllegalOrder as refusal:
        return Played(order, None, "", refusal.rule)
    return Played(order, chance, effect)


def _effect(battle: Battle, order: Order) -> str:
    if order.action not in ("shoot", "fight"):
        return "D3 mortal wounds" if order.action == "smite" else ""
    odds = battle.odds(str(order.unit), str(order.target), melee=order.action == "fight", weapons=order.weapons)
    return f"{odds.mean_wounds:.1f} wounds, {odds.mean_kills:.1f} models"
