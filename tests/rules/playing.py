"""Shorthand for playing test positions."""

from planner.errors import IllegalOrder
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.refusals import WORDING
from tests.builders import scenario, unit

END = Order("end-phase")
BYSTANDER = unit("Bystander", (58, 42))


def start(red, blue=(BYSTANDER,), *, phase="movement", seed=None, **keys):
    return skip_to(Battle(scenario(red, blue, **keys), seed=seed, record=True), phase)


def skip_to(battle, phase):
    while battle.phase != phase:
        battle.apply(END)
    return battle


def end_turn(battle):
    turn = battle.turn
    while battle.turn == turn and not battle.over:
        battle.apply(END)
    return battle


def play(battle, *orders):
    """Give each order in its phase."""
    for order in orders:
        skip_to(battle, order.phase or battle.phase).apply(order)
    return battle


def broken_rule(battle, order):
    """The name of the rule by which the referee refuses the order, or None if it plays it."""
    try:
        battle.copy().apply(order)
    except IllegalOrder as error:
        return next(rule.name for rule, wording in WORDING.items() if wording == error.rule)
    return None


def steps(battle, action):
    return [step for step in battle.replay().steps if step.action == action]


def last_step(battle):
    return battle.replay().steps[-1]


def rolling(total, position, *orders):
    """A battle in which the last of the orders happened to roll `total`."""
    for seed in range(1000):
        battle = play(position(seed), *orders)
        if steps(battle, orders[-1].action)[-1].roll.total == total:
            return battle
    raise AssertionError(f"no seed rolls {total}")


def share(outcome, battle, *orders, tries=2000):
    """The mean of `outcome` over many rolls of the orders."""
    return sum(outcome(play(battle.copy(seed=seed), *orders)) for seed in range(tries)) / tries
