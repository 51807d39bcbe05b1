"""No agent's choice depends on its opponents' formations, or on the cards to come."""

import random
from collections import Counter

import pytest

from benchmarks.games.battle import undeployed
from planner import Agent, Battle, InputError, Limit, Mcts, MctsAgent, Order, load_scenario, make_agent
from planner.agents.built_in.commander_agent import FOR_STANCES
from planner.agents.built_in.formations import FormationChooser, mixed_policy
from planner.agents.built_in.script_agent import ScriptAgent, script_order
from planner.agents.registry import AGENTS
from planner.agents.runner import play_turn
from planner.rules.secrets import as_seen
from planner.rules.state import position_words
from planner.search.settings import FOR_BATTLES
from planner.search.stances.formations import FormationGame, declare, formations_of
from planner.search.stances.game import usual_action
from planner.search.stances.hidden import HiddenStanceGame
from planner.search.stances.table import Table
from tests.builders import gun, objective, unit
from tests.tournament.playing import tournament

SCENARIO = undeployed(0)
SECRETS = [
    [],
    [Order("embark", "Assault squad", "Carrier"), Order("reserve", "Drop troops")],
    [Order("embark", "Scouts", "Carrier"), Order("reserve", "Carrier")],
]
QUICKER = {"planner": "planner:plans=1"}
EVERY_AGENT = [
    *(QUICKER.get(name, name) for name in AGENTS),
    "mcts:formations=mixed",
    "commander:formations=mixed,method=many-trees",
]


class Stop(Exception):
    pass


class Watched(Agent):
    """It keeps what the agent is shown and what it orders, and stops the battle after so many."""

    def __init__(self, name, orders):
        self.agent, self.wanted, self.shown, self.orders = make_agent(name), orders, [], []
        self.agent.begin(1)

    def choose(self, battle, limit):
        if len(self.orders) == self.wanted:
            raise Stop
        self.shown.append((position_words(*battle.snapshot()).tobytes(), battle.scenario))
        self.orders.append(self.agent.choose(battle, limit))
        return self.orders[-1]


def watch(battle, name, orders):
    watched = Watched(name, orders)
    with pytest.raises(Exception, match="Stop"):
        play_turn(battle, [watched] * 2, Limit(iterations=4))
    return watched


def after_reds_choice(orders):
    battle = Battle(SCENARIO, seed=1)
    for order in orders:
        battle.apply(order)
    while battle.to_act == 0:
        battle.apply(Order("wait", battle.next_unit))
    return battle


@pytest.mark.parametrize("saved", [False, True], ids=["played", "saved"])
def test_the_later_side_is_shown_the_same_whatever_the_earlier_chose(saved):
    battles = [after_reds_choice(orders) for orders in SECRETS]
    battles = [Battle(battle.position()) if saved else battle for battle in battles]
    assert len({tuple(battle.army(0)) for battle in battles}) == len(SECRETS)
    first, *others = [watch(battle, "script", 4).shown for battle in battles]
    assert others == [first, first]


@pytest.mark.parametrize("name", EVERY_AGENT)
def test_no_choice_depends_on_the_opponents_formation(name):
    one, other = (watch(after_reds_choice(orders), name, 3).orders for orders in SECRETS[:2])
    assert one == other


def test_a_side_sees_its_own_choices_and_then_everybodys():
    battle = after_reds_choice(SECRETS[1])
    battle.apply(Order("reserve", "Sky guard"))
    assert as_seen(battle).army(1) == battle.army(1)
    while battle.decision.kind == "formations":
        assert as_seen(battle).unit("Drop troops").location == "undeployed"
        battle.apply(script_order(battle))
    assert as_seen(battle).army(0) == battle.army(0)


def test_what_the_scenario_placed_is_no_secret():
    red = [unit("Placed", (5, 5), points=500), unit("Waiting", None, reserve=True), unit("Free", None)]
    battle = Battle(tournament(red, [unit("Other", None)]))
    battle.apply(Order("reserve", "Free"))
    assert [each.location for each in as_seen(battle).army(0)] == ["table", "reserve", "undeployed"]


def same_position_with_other_cards_to_come():
    """Two battles, and Blue's next hand in each."""
    battles, hands = [Battle(load_scenario("drop-zone"), seed=0) for _ in range(2)], []
    for seed, battle in enumerate(battles, 1):
        battle.use_dice(seed)
        played = battle.__copy__()
        play_turn(played, [ScriptAgent()] * 2, Limit())
        hands.append(played.hand(1))
    assert hands[0] != hands[1]
    return battles


@pytest.mark.parametrize("name", EVERY_AGENT)
def test_no_choice_depends_on_the_cards_to_come(name):
    one, other = (watch(battle, name, 1) for battle in same_position_with_other_cards_to_come())
    assert (one.shown, one.orders) == (other.shown, other.orders)


def hidden_game():
    return HiddenStanceGame(Table(as_seen(after_reds_choice([])), FOR_STANCES, 0), 2)


def test_a_determinisation_guesses_the_others_formation_and_the_cards():
    game, rng = hidden_game(), random.Random(0)
    guesses = [game.determinise(1, rng) for _ in range(20)]
    assert {guess.information_set(1) for guess in guesses} == {game.information_set(1)}
    assert len({guess.information_set(0) for guess in guesses}) == len(game.formations[0])
    for guess in guesses:
        guess.apply(game.legal_actions()[0])
    formations, _, hands = map(set, zip(*(guess.seen for guess in guesses), strict=True))
    assert len(formations) == len(game.formations[0]) and len(hands) > 2


@pytest.mark.parametrize("method", ["many-trees", "multiple-observers", "single-observer", "determinised"])
def test_the_search_of_the_hidden_game_is_blind_to_its_secrets(method):
    one, other = hidden_game(), hidden_game()
    other.future, other.secrets = 99, [other.formations[0][-1], other.secrets[1]]
    first, second = (Mcts(game, method=method, policy=usual_action).search(iterations=12) for game in (one, other))
    assert first.candidates == second.candidates


def test_every_pair_of_formations_is_legal_and_each_is_different():
    table = Table(Battle(SCENARIO), FOR_BATTLES, 0)
    reds, blues = formations_of(table)
    assert reds[0].name == "usual" and {"on foot", "outflank"} <= {each.name for each in reds}
    positions = set()
    for pair in FormationGame(table).legal_actions():
        battle = Battle(SCENARIO)
        for command in (*pair[0].commands, *pair[1].commands):
            battle.apply(battle.names.order(command))
        table.set_up(table.start)
        declare(table, pair, 0)
        assert battle.decision.kind == "deployment"
        assert [*battle.at(table.state).army(0), *battle.at(table.state).army(1)] == [*battle.army(0), *battle.army(1)]
        positions.add((*battle.army(0), *battle.army(1)))
    assert len(positions) == len(reds) * len(blues)


def test_the_search_shuns_a_formation_that_gives_up_an_objective():
    """Nobody can move, and a reserve lands too far from the objectives to hold one."""
    red = [unit(f"Red {number}", None, gun(range=1), move=0) for number in range(2)]
    blue = [unit("Blue", None, gun(range=1), move=0)]
    prizes = [objective("Left", (20, 13)), objective("Right", (40, 13)), objective("Far", (30, 31))]
    policy = mixed_policy(Battle(tournament(red, blue, objectives=prizes)), FOR_BATTLES, Limit(iterations=150), 1)
    assert {each.name: share for each, share in policy.items()}["outflank"] < 0.2


def test_the_seed_draws_the_formation_from_the_policy():
    battle = Battle(SCENARIO)
    one, other, *_ = formations_of(Table(battle, FOR_BATTLES, 0))[0]

    def drawn(seed):
        return FormationChooser(FOR_BATTLES, seed, lambda *_: {one: 0.8, other: 0.2}).next_order(battle, Limit()).reason

    (usual, often), (_, seldom) = Counter(map(drawn, range(200))).most_common()
    assert "usual" in usual and 20 < seldom < 60 and often + seldom == 200
    assert drawn(7) == drawn(7)


@pytest.mark.parametrize("name", ["mcts", "hybrid", "flat", "portfolio", "expectiminimax", "commander"])
def test_each_searching_agent_can_declare_a_whole_formation(name):
    orders = watch(Battle(SCENARIO), f"{name}:formations=mixed", 5).orders
    assert len({order.reason for order in orders}) == 1 and orders[0].reason.startswith("formation: ")


def test_a_mixed_formation_refuses_an_evaluation_that_it_would_ignore():
    with pytest.raises(InputError, match="formations='mixed'"):
        MctsAgent(evaluate=lambda battle: [0.5, 0.5], formations="mixed")
