"""The loop in which playouts price the options and Fast Downward plans them."""

import math

import numpy as np
import pytest

from planner import Battle, Limit, generate_scenario, load_scenario, make_agent, rehearse
from planner.agents.solving import TurnRequest, solve_turn
from planner.analysis.best_turn import final_task, priced_orders
from planner.analysis.win_chance import scripted_chance
from planner.clock import Deadline
from planner.errors import InputError
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.encoding.problem import problem_text
from planner.pddl.solvers.engines import plan_fault
from planner.pddl.turn import whole_task
from planner.search.prices.options import move_of
from planner.search.prices.plan_playouts import SPOT
from planner.search.prices.pricing import best_from_each_spot
from tests.builders import blade, box, gun, objective, scenario, unit
from tests.pddl.positions import midgame

LAST_TURN = {"rounds": 1, "score_at": "end-of-turn"}
FAR_OFF = [unit("Far off", (58, 42))]


def best_turn(battle, iterations=30, workers=None):
    return make_agent("hybrid").best_turn(battle, TurnRequest("hybrid", Limit(iterations=iterations), 0, workers))


def solved(battle, agent="hybrid", iterations=30, **request):
    return solve_turn(battle, make_agent(agent), TurnRequest(agent, Limit(iterations=iterations), **request)).plan


@pytest.mark.parametrize("kept", [12_000, 600])
def test_the_regression_finds_the_best_spot_of_every_unit_at_once(kept, monkeypatch):
    monkeypatch.setattr("planner.search.prices.pricing.MOST_KEPT", kept)
    loop = make_agent("hybrid").price(midgame(8, 3), Limit(iterations=1))
    pricing, rng, offered = loop.pricing, np.random.default_rng(0), loop.features.offered
    best = np.array([rng.choice(np.flatnonzero(row)) for row in offered])
    for _ in range(12):
        plans = pricing.draw(loop.plan, 320)
        truth = 0.05 * (plans[..., SPOT] == best).sum(axis=1).reshape(20, 16)
        common_luck, own_luck = rng.normal(0, 0.3, (20, 1)), rng.normal(0, 0.05, (20, 16))
        pricing.learn(plans, truth + common_luck + own_luck, 1.0)
    assert (best_from_each_spot(pricing.gains(loop.plan)).argmax(axis=1) == best).mean() > 0.8
    assert pricing.scores.size <= kept + 320


def test_drawn_plans_leave_room_for_every_unit_in_a_crowd():
    red = [unit(f"Tank {index}", (6 + 4.2 * index, 10), base=100, move=10) for index in range(6)]
    battle = Battle(scenario(red, FAR_OFF, objectives=[objective("Hill", (16, 19))]))
    loop = best_turn(battle, 10)
    options, moves = loop.features.options, []
    for plan in loop.pricing.draw(loop.plan, 20):
        orders = [
            battle.names.order(move_of(own, spot)) for own, spot in zip(options, plan[:, SPOT], strict=True) if spot
        ]
        moves += rehearse(battle.copy(), orders)
    assert loop.features.clashes[loop.features.offered][:, loop.features.offered].mean() > 0.05
    assert np.mean([each.refusal is not None for each in moves]) < 0.05


def test_spots_are_added_round_the_plan_and_the_first_keep_their_places():
    battle = midgame(12, 2)
    first, last = make_agent("hybrid").price(battle, Limit(iterations=1)).features, best_turn(battle).features
    assert last.offered.sum() > first.offered.sum()
    assert (last.spots[:, : first.offered.shape[1]][first.offered] == first.spots[first.offered]).all()


def test_playouts_grow_longer_once_there_are_many(monkeypatch):
    def horizon():
        return best_turn(midgame(4, 1)).playouts.workspaces[0].playouts.horizon

    assert horizon() == 2
    monkeypatch.setattr("planner.pddl.loop.DEEPEN_AFTER", (5, 10, 1000))
    assert horizon() == 8


def test_its_turn_wins_more_often_than_the_scripts():
    def chance(battle, agent):
        return scripted_chance(battle, solved(battle, agent, 100).orders, Deadline(None), 150, 1, None).mean

    battles = [Battle(generate_scenario(6, seed=seed)) for seed in range(4)]
    assert np.mean([chance(battle, "hybrid") - chance(battle, "script") for battle in battles]) > 0.05


def test_the_plan_does_not_depend_on_the_workers():
    battle = midgame(6, 2)
    one, three = (solved(battle, workers=workers) for workers in (1, 3))
    assert [each.to_json() for each in one.orders] == [each.to_json() for each in three.orders] != []
    assert one.value == three.value


@pytest.mark.parametrize(("units", "seed"), [(4, 1), (10, 2), (20, 3), (20, 4), (45, 5)])
def test_the_referee_accepts_every_order_and_fast_downward_gives_the_moves(units, seed):
    battle = midgame(units, seed)
    plan = solved(battle, iterations=5)
    assert [(str(each.order), each.refusal) for each in rehearse(battle.copy(), plan.orders) if each.refusal] == []
    assert {order.engine for order in plan.orders if order.to} == {"fast-downward"}


def test_the_referee_accepts_each_priced_attack_once_the_moves_are_made():
    refused = []
    for seed in range(6):
        battle = midgame(10, seed)
        orders = priced_orders(best_turn(battle, 10))
        moves = [order for order in orders if order.to]
        refused += [rehearse(battle.copy(), [*moves, order])[-1].refusal for order in orders if not order.to]
    assert len(refused) > 20
    assert sum(map(bool, refused)) <= len(refused) / 10  # a friend's move may spoil a shot into a fight


def test_a_charge_at_a_target_that_shots_should_destroy_is_kept_for_the_win_chance():
    red = [
        unit("Gunner", (20, 10), gun(attacks=6, range=24), move=0),
        unit("Brawler", (26, 20), blade(attacks=20), move=0),
    ]
    battle = Battle(scenario(red, [unit("Prey", (20, 20))], kill_points=5, **LAST_TURN))
    plan = solved(battle, iterations=200)
    assert [order.action for order in plan.orders] == ["shoot"]
    assert "Brawler: charge Prey" in map(str, plan.contingent)
    bare, whole = (scripted_chance(battle, each, Deadline(None), 400, 1, 1) for each in (plan.orders, plan.intended))
    assert whole.interval[0] > bare.interval[1]


def test_a_time_limit_bounds_the_rounds_that_many_iterations_would_have():
    timed, untimed = (make_agent("hybrid").price(midgame(4, 1), Limit(seconds, 1)) for seconds in (0.1, None))
    assert timed._rounds(10**5, 1) == 1 < untimed._rounds(10**5, 1)


def test_a_side_with_no_units_has_no_turn_to_price():
    battle = Battle(scenario([unit("Gone", (10, 10), lost=1)], FAR_OFF))
    with pytest.raises(InputError, match="no unit on the table"):
        best_turn(battle)


def test_the_final_task_accepts_the_plan():
    priced = final_task(best_turn(midgame(3, 1)))
    task = whole_task(priced.turn)
    assert plan_fault(turn_domain().text, problem_text(task), task.steps(priced.choice)) is None


def test_two_units_share_out_two_objectives():
    red = [unit("Left", (18, 10)), unit("Right", (22, 10))]
    hills = [objective("West", (14, 17)), objective("East", (26, 17))]
    battle = Battle(scenario(red, FAR_OFF, objectives=hills, **LAST_TURN))
    rehearse(battle, solved(battle).orders)
    assert battle.score[0] == 10


def test_a_unit_takes_the_room_that_a_friend_leaves():
    """The lane is one unit wide, and the one behind can reach the near objective only where the other stands."""
    lane = [box("impassable", 0.5, 1, 8.3, 30), box("impassable", 11.7, 1, 20, 30)]
    red = [unit("Behind", (10, 6), base=76, move=3), unit("Ahead", (10, 10), base=76, move=12)]
    hills = [objective("Near", (10, 13.2)), objective("Far", (10, 24), points=9)]
    battle = Battle(scenario(red, FAR_OFF, objectives=hills, terrain=lane, **LAST_TURN))
    orders = solved(battle).orders
    assert [order.unit for order in orders] == ["Ahead", "Behind"]
    assert math.dist(orders[1].to, (10, 10)) < 3
    rehearse(battle, orders)
    assert battle.score[0] == 14


def test_a_unit_shoots_when_another_objective_would_be_past_the_cap():
    holders = [unit(name, (5 + 8 * index, 5), move=0) for index, name in enumerate("ABC")]
    hills = [objective(name, (5 + 8 * index, 5)) for index, name in enumerate("XYZ")] + [objective("Spare", (40, 11))]
    gunner, prey = unit("Gunner", (40, 22), gun(attacks=20, range=12)), unit("Prey", (40, 34))
    battle = Battle(scenario([*holders, gunner], [prey], objectives=hills, kill_points=2, **LAST_TURN))
    rehearse(battle, solved(battle, iterations=100).orders)
    assert battle.score[0] == 17


@pytest.mark.parametrize("name", ["three-way", "doubles"])
def test_it_plans_for_more_than_two_sides(name):
    assert {order.engine for order in priced_orders(best_turn(Battle(load_scenario(name)), 5))} == {"fast-downward"}
