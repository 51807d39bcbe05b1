import pytest

from planner import Battle, Order, Unsolvable, plan_turn
from planner.pddl.encoding.domain import turn_domain
from planner.pddl.model.goals import goals_now, is_met
from planner.pddl.solvers.downward import Outcome
from planner.pddl.solvers.engines import solve_pddl
from planner.policies.rehearsal import rehearse
from tests.builders import deadly, gun, objective, scenario, tank, unit
from tests.pddl.turn_problem import turn_problem

GUN = unit("Gun", (20, 10), deadly(gun()))
CHEAP, DEAR = unit("Cheap", (10, 25), points=10), unit("Dear", (30, 25), points=500)


def test_goals_come_before_value():
    goals = [{"destroy": "Cheap"}, {"hold": "Trifle"}]
    markers = [objective("Trifle", (15, 7), points=1), objective("Prize", (27, 12), points=10)]
    battle = Battle(scenario([GUN], [CHEAP, DEAR], goals=goals, objectives=markers))
    free, bound, goals = plan_turn(battle, goals=[]), plan_turn(battle), goals_now(battle)
    assert free.value > bound.value
    rehearse(battle, bound.orders)
    assert [is_met(goal, battle, 0) for goal in goals] == [True, True]


def test_many_units_join_to_meet_a_goal():
    red = [unit(f"Gun {n}", (5 + 4 * n, 10), gun("torrent", strength=8, attacks=2, range=48)) for n in range(12)]
    battle = Battle(scenario(red, [tank("Wall", (30, 40), wounds=20, points=1), DEAR], goals=[{"destroy": "Wall"}]))
    rehearse(battle, plan_turn(battle, seconds=None, iterations=8).orders)
    assert battle.unit("Wall").models == 0


@pytest.mark.parametrize(
    ("red", "goals", "message"),
    [
        (GUN, [{"destroy": "Far"}], "cannot destroy Far: no unit can hurt it"),
        (GUN, [{"hold": "Yonder"}], "cannot hold Yonder: no unit with control can reach it"),
        (unit("Gun", (20, 10), gun()), [{"destroy": "Tank"}], "cannot destroy Tank: .* deal 0.25 of its 10 wounds"),
        (unit("Gun", (20, 10)), [{"hold": "Hill"}], "cannot hold Hill: it takes 5 control.* at most 1"),
        (GUN, [{"destroy": "Cheap"}, {"destroy": "Tank"}], "cannot destroy Cheap: .* needed to destroy Tank"),
    ],
)
def test_a_goal_that_cannot_be_met_is_named_with_the_cause(red, goals, message):
    blue = [CHEAP, unit("Far", (58, 42)), tank("Tank", (20, 20), control=4)]
    markers = [objective("Yonder", (50, 40)), objective("Hill", (20, 18))]
    battle = Battle(scenario([red], blue, goals=goals, objectives=markers))
    with pytest.raises(Unsolvable, match=message):
        plan_turn(battle)
    stock = solve_pddl(turn_domain().text, turn_problem(battle), search="astar(blind())", seconds=60)
    assert stock.outcome is Outcome.UNSOLVABLE


def test_goals_are_for_a_sides_first_turn():
    battle, seen = Battle(scenario([GUN], [DEAR], goals=[{"destroy": "Dear"}], to_move="Blue")), {}
    while battle.round < 4:
        seen[battle.turn] = len(goals_now(battle))
        battle.apply(Order("end-phase"))
    assert [turn for turn, goals in seen.items() if goals] == [(2, 0)]
