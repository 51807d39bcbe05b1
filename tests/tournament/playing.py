"""Shorthand for tournament positions. Red's zone is the bottom 12" of the table, and Blue's the top."""

from planner import Battle, Order, Scenario
from tests.builders import rectangle, scenario_data, tank, unit
from tests.rules.playing import BYSTANDER, END

ZONES = rectangle(0, 0, 60, 12), rectangle(0, 32, 60, 44)
RESERVE = {"reserve": True}
DEEP_STRIKE = RESERVE | {"abilities": ["deep strike"]}
ANCHOR = unit("Anchor", (2, 2), points=500)  # so that the reserves are under half the army


def carrier(name, at, *weapons, **keys):
    """Its radius is 2."""
    return tank(name, at, *weapons, **{"transport": 10, "base": 101.6, "move": 10} | keys)


def tournament_data(red, blue=(BYSTANDER,), *, reds=None, blues=None, **keys):
    data = scenario_data(red, blue, **{"rules": "tournament"} | keys)
    for side, zone, own in zip(data["sides"], ZONES, (reds, blues), strict=True):
        side |= {"zone": zone} | (own or {})
    return data


def tournament(*armies, **keys):
    return Scenario.model_validate(tournament_data(*armies, **keys))


def start(*armies, phase=None, seed=None, **keys):
    battle = Battle(tournament(*armies, **keys), seed=seed, record=True)
    return skip_to(battle, phase) if phase else battle


def pass_once(battle):
    """The least that the rules ask."""
    orders = [END, Order("wait", battle.next_unit), *battle.legal_orders()] if battle.next_unit else [END]
    battle.apply(next(order for order in orders if not battle.refusal(order)))


def skip_to(battle, phase):
    """Every window is passed."""
    while battle.phase != phase or battle.decision.moment:
        pass_once(battle)
    return battle


def end_turns(battle, turns=1):
    left = battle.turns_left - turns
    while battle.turns_left > left:
        pass_once(battle)
    return battle


def play(battle, *orders):
    for order in orders:
        skip_to(battle, order.phase or battle.phase).apply(order)
        while order.action == "fight" and battle.decision.moment:
            pass_once(battle)
    return battle


def texts(battle, action):
    return [step.text for step in battle.replay().steps if step.action == action]
