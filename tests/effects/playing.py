"""Shorthand for effects and stratagems."""

from planner import Order
from tests.tournament.playing import pass_once


def effect(*do, name="Gift", **keys):
    """A key such as `if_` stands for `if`."""
    return {"name": name, "do": list(do)} | {key.rstrip("_"): value for key, value in keys.items()}


def stratagem(unit, name, target=None, **keys):
    return Order("stratagem", unit, target, name=name, **keys)


def ability(unit, target=None, name="Gift"):
    return Order("ability", unit, target, name=name)


def at_window(battle, moment):
    """Pass until that window opens, in this turn or the next."""
    last = battle.turns_left - 2
    while battle.decision.moment != moment:
        assert battle.turns_left > last and not battle.over, f"no window opened for '{moment}'"
        pass_once(battle)
    return battle


def give(battle, *orders):
    for order in orders:
        battle.apply(order)
    return battle


def until_fights(battle):
    while battle.decision.kind != "fight":
        battle.apply(Order("wait", battle.next_unit) if battle.next_unit else Order("end-phase"))
    return battle
