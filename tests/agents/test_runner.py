import pickle

import pytest

from planner import Agent, AgentFailed, Battle, Limit, Order, clock, generate_scenario, play_battle
from planner.agents.built_in.script_agent import script_order
from planner.agents.runner import play_turn
from tests.builders import blade, objective, scenario, unit

FIELD = generate_scenario(3, seed=0)
APART = scenario(
    [unit("A", (10, 10)), unit("B", (20, 10))], [unit("C", (50, 40))], objectives=[objective("Hill", (10, 10))]
)


class Doing(Agent):
    """Plays a function of the battle, and keeps what it was given."""

    def __init__(self, function=script_order):
        self.function, self.phases, self.limits, self.dice = function, [], [], []

    def choose(self, battle, limit):
        self.phases.append(battle.phase)
        self.limits.append(limit)
        self.dice.append(int(battle._state.dice))
        return self.function(battle)


def test_a_seed_gives_one_battle_and_another_seed_another():
    first, again, other = (
        play_battle(FIELD, ["random", "script"], seed=seed, record=True).battle.replay() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_what_an_agent_does_to_its_copy_changes_nothing():
    def meddle(battle):
        order = script_order(battle)
        battle.apply(order)
        return order

    meddled, plain = (play_battle(FIELD, [agent, "script"], record=True) for agent in (Doing(meddle), Doing()))
    assert meddled.battle.replay() == plain.battle.replay()


def test_each_copy_has_fresh_dice_that_owe_nothing_to_the_referees():
    seen = []
    for referees_seed in (1, 2):
        agent = Doing(lambda battle: Order("wait", battle.next_unit))
        play_turn(Battle(APART, seed=referees_seed), [agent, agent], Limit())
        seen.append(agent.dice)
    assert seen[0] == seen[1]
    assert len(set(seen[0])) == 2


def test_an_agent_may_take_its_units_in_any_order_and_is_not_asked_for_nothing():
    orders = iter([Order("move", "B", to=(22, 10), engine="mine", handover="a whim"), Order("end-phase")])
    battle, agent = Battle(APART, seed=0), Doing(lambda _: next(orders))
    effort, _ = play_turn(battle, [agent, Doing()], Limit())
    assert (agent.phases, battle.unit("B").at, battle.turn) == (["movement"] * 2, (22, 10), (1, 1))
    assert (effort.orders, effort.handovers) == ({"mine": 1}, 1)


def test_the_limit_is_what_is_left_of_the_turn_and_a_tenth_in_the_enemys(monkeypatch):
    ticks = iter(range(100))
    monkeypatch.setattr(clock, "now", lambda: next(ticks))  # each order takes a second
    locked = scenario([unit("A", (10, 10), blade(), wounds=9)], [unit("B", (12, 10), blade(), wounds=9)])
    red = Doing(lambda battle: battle.legal_orders()[0])
    blue = Doing()
    efforts = play_turn(Battle(locked, seed=0), [red, blue], Limit(time=10, iterations=7))
    assert (red.limits, blue.limits) == ([Limit(10, 7), Limit(9, 7)], [Limit(1, 7)])
    assert [effort.seconds for effort in efforts] == [2, 1]


def test_points_are_listed_under_the_round_that_scored_them():
    result = play_battle(APART, [Doing(lambda _: Order("end-phase")) for _ in range(2)])
    assert result.scores == {1: (0, 0), 2: (5, 0), 3: (10, 0), 4: (15, 0), 5: (20, 0)}
    assert result.winner == 0


def test_a_battle_may_start_in_the_middle():
    late = APART.model_copy(update={"round": 4, "to_move": "Blue"})
    result = play_battle(late, ["script", "script"])
    assert (list(result.scores), result.battle.over) == ([4, 5], True)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda _: Order("move", "A", to=(50, 10)), "the path is longer"),
        (lambda _: Order("move", "Nobody", to=(10, 10)), "no unit named"),
        (lambda _: None, "must return an Order"),
        (lambda _: [][0], "IndexError"),
        (lambda _: Order("hold", "A", "Hill"), "change nothing"),
    ],
)
def test_a_failure_names_the_agent_and_the_cause(function, message):
    with pytest.raises(AgentFailed, match=f"agent 'Doing', playing Red in round 1.*{message}") as failure:
        play_battle(APART, [Doing(function), "script"])
    assert pickle.loads(pickle.dumps(failure.value)).side == 0
