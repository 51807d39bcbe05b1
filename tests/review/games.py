"""Recorded games for the tests: played by given orders, or changed by hand."""

from planner import Battle, Limit, Order
from planner.agents.built_in.script_agent import script_order
from planner.agents.solving import TurnRequest
from planner.review.judging import review_game
from planner.review.played import played_game
from planner.rules.replays.games import RecordedGame
from planner.scenario.changes import data_of
from tests.builders import objective, scenario, unit
from viewer.replay import Game, KeptPosition


def race(**keys):
    """One round, which the side that steps onto the hill wins. Blue cannot reach it."""
    usual = {"objectives": [objective("Hill", (18, 10))], "rounds": 1, "score_at": "end-of-turn", "score": (0, 3)}
    return scenario([unit("Runners", (10, 10))], [unit("Guards", (55, 40))], **usual | keys)


def recorded(start, *orders, seed=1, turns=1):
    """Each order is given in its phase, and otherwise nobody does more than they must."""
    battle, orders = Battle(start, seed=seed, record=True), list(orders)
    left = battle.turns_left - turns
    while battle.turns_left > left:
        passing = script_order(battle) if battle.refusal(Order("end-phase")) else Order("end-phase")
        battle.apply(orders.pop(0) if orders and not battle.refusal(orders[0]) else passing)
    assert not orders
    return battle.replay()


def changed_by_hand(start, *changes):
    """Red's turn, with no orders. Each change is to the units of each side, by their numbers, in the movement phase."""
    edits = [{"sides": {str(side): {"units": units} for side, units in enumerate(each)}} for each in changes]
    positions = [
        KeptPosition(step=0, changes={"phase": "movement"}),
        *(KeptPosition(step=1, changes=each, by_hand=True) for each in edits),
        KeptPosition(step=1, changes={"phase": None, "to_move": "Blue"}),
    ]
    game = Game(scenario=data_of(start), positions=positions)
    return Battle(start, record=True).replay().model_copy(update={"game": game})


def played(replay):
    return played_game(RecordedGame(replay))


def reviewed(replay, agent="script"):
    return review_game(played(replay), TurnRequest(agent, Limit(iterations=10), workers=1))
