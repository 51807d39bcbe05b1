import pytest

from planner import Battle, Limit, generate_scenario, load_scenario, play_battle
from planner.agents.registry import make_agent
from planner.agents.runner import play_turn
from planner.agents.solving import TurnRequest, solve_turn
from planner.pddl.model.goals import goals_now
from planner.search.forecast import forecast

LIMIT = Limit(iterations=300)


def solved(name, agent="hybrid", limit=LIMIT):
    battle = Battle(load_scenario(name))
    plan = solve_turn(battle, make_agent(agent), TurnRequest(agent, limit)).plan
    return plan, forecast(battle, plan.orders, goals_now(battle)).all_goals


def own_steps(name, agent, seed):
    battle = Battle(load_scenario(name), seed=seed, record=True)
    play_turn(battle, [make_agent(agent), make_agent("script")], Limit(iterations=30))
    return [step for step in battle.replay().steps if step.engine and step.unit < 3]


def test_a_sound_plan_is_fast_downwards():
    plan, _ = solved("first-contact")
    assert (plan.engine, plan.status, plan.handover) == ("fast-downward", "best-found", None)


def test_mcts_tries_for_goals_that_have_no_plan():
    plan, chance = solved("forlorn-hope")
    assert plan.engine == "mcts"
    assert "there is no plan: average dice cannot destroy Field gun" in plan.handover
    assert plan.orders[0].handover == plan.handover
    assert chance > 0.3


def test_the_script_gives_the_orders_when_there_is_no_time_at_all():
    plan, _ = solved("first-contact", limit=Limit(time=1e-6))
    assert plan.handover == "there was too little time to find a plan"
    assert {order.engine for order in plan.orders} == {"script"}


def test_mcts_raises_the_chance_of_unlikely_goals():
    (planned, before), (searched, after) = solved("long-odds", "planner"), solved("long-odds")
    assert (planned.engine, searched.engine) == ("fast-downward", "mcts")
    assert "under 50%" in searched.handover
    assert before < 0.5 < 0.7 < after
    assert solved("long-odds", "hybrid:min_chance=0.1")[0].orders == planned.orders


def test_mcts_takes_over_where_the_dice_leave_the_plan_and_not_before():
    causes = []
    for seed in range(10):
        steps = own_steps("fickle-dice", "hybrid:review=false", seed)
        changes = [index for index, step in enumerate(steps) if step.handover]
        assert len(changes) <= 1
        cut = changes[0] if changes else len(steps)
        assert steps[0].engine == "fast-downward"
        assert "mcts" not in {step.engine for step in steps[:cut]}
        assert {step.engine for step in steps[cut:]} <= {"mcts"}
        causes += [step.handover for step in steps[cut : cut + 1]]
    assert "the advance of Runners fell short" in causes
    assert len(set(causes)) > 1


def test_in_a_battle_mcts_gives_only_fights_and_answers_to_short_rolls():
    battle = play_battle(generate_scenario(20, seed=1), ["hybrid", "script"], limit=Limit(iterations=4), record=True)
    steps = [step for step in battle.battle.replay().steps if step.side == 0 and step.engine and step.unit < 20]
    searched = [step for step in steps if step.engine == "mcts" and step.action != "fight"]
    assert {step.handover.split()[1] for step in searched} <= {"advance", "charge"}
    assert searched
    for phase in ("movement", "shooting", "charge"):
        assert "fast-downward" in {step.engine for step in steps if step.phase == phase}
    moves = [step.engine for step in steps if step.phase == "movement"]
    assert moves.count("fast-downward") > 0.8 * len(moves)


@pytest.mark.parametrize("agent", ["planner", "mcts", "hybrid"])
def test_an_agent_never_sees_the_referees_dice(agent):
    """So it orders alike whatever they will be, until the first of them is rolled."""

    def before_any_roll(seed):
        steps = own_steps("first-contact", agent, seed)
        first_roll = next(index for index, step in enumerate(steps) if step.roll or step.volleys)
        return [(step.unit, step.action, step.path) for step in steps[:first_roll]], steps[first_roll:]

    (orders, rest), (other_orders, other_rest) = before_any_roll(1), before_any_roll(2)
    assert orders == other_orders != []
    assert rest != other_rest
