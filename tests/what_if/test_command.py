"""`solve --orders`, `--plans` and `--next`, and solving from the middle of a turn."""

import json
from pathlib import Path

import pytest

from planner import Battle, Limit, Order, load_scenario, make_agent, rehearse, save_scenario
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import AGENTS
from planner.agents.solving import TurnRequest, solve_turn
from planner.search.forecast import forecast
from tests.builders import blade, gun, objective, scenario, unit
from tests.tournament.playing import ANCHOR, tournament
from tests.what_if.asking import ask, one_prize
from viewer.storage import load_replay

pytestmark = pytest.mark.usefixtures("short_forecasts")
QUICK = ("--iterations", 3)
MOVE = '{"orders": [{"unit": "Daemon Prince", "action": "move", "to": [20, 12]}]}'


@pytest.fixture
def short_forecasts(monkeypatch):
    monkeypatch.setitem(forecast.__kwdefaults__, "trials", 20)


def written(text, encoding="utf-8"):
    Path("orders.yaml").write_bytes(text.encode(encoding))
    return "--orders", "orders.yaml"


def test_its_own_output_can_be_pinned(warplan):
    first = warplan("solve", "first-contact", *QUICK, "--json")
    again = warplan("solve", "first-contact", *QUICK, "--json", *written(first.out)).json
    assert [Order.from_json(each) for each in again["orders"]] == [*map(Order.from_json, first.json["orders"])]
    assert {each["engine"] for each in again["orders"]} == {"player"}
    own = again["own_plan"]
    assert own["win_chance"] == first.json["win_chance"]
    assert own["difference"]["mean"] == pytest.approx(own["win_chance"]["mean"] - again["win_chance"]["mean"])
    assert "own_plan" not in first.json


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_orders_as_people_type_them(warplan, encoding):
    text = 'Orders:\r\n  - Unit: DAEMON  prince\r\n    Action: Move\r\n    To: [20", 12in]\r\n    Phase: Movement\r\n'
    typed = warplan("solve", "first-contact", *QUICK, "--json", *written(text, encoding)).json
    assert typed == warplan("solve", "first-contact", *QUICK, "--json", *written(MOVE)).json
    assert [each["to"] for each in typed["orders"] if each["engine"] == "player"] == [[20, 12]]


def test_the_table_says_what_the_orders_cost(warplan):
    save_scenario(one_prize(), "prize.yaml")
    waits = [{"unit": name, "action": "wait", "phase": "movement"} for name in ("Near", "Spare")]
    code, out, _ = warplan("solve", "prize.yaml", "--iterations", 20, *written(json.dumps({"orders": waits})))
    assert code == 0
    assert all(words in out for words in ("your order", "With your orders", "The engine's own", "Your orders cost"))


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{unit: Demon Prince, action: smite}", "Did you mean 'Daemon Prince'?"),
        ("{unit: Daemon Prince, action: chrage, target: Captain}", "Did you mean 'charge'?"),
        ("{unit: Daemon Prince, action: shoot, target: Captain, weapons: Spoon}", "no weapon named 'Spoon'"),
        ("{unit: Daemon Prince, action: move, to: [1]}", "a point needs two numbers"),
        ("{unit: Daemon Prince, action: move, too: [1, 2]}", "unknown key"),
        ("{unit: Daemon Prince, action: move, to: [1, 28]}", "Choose a nearer place"),
        ("{action: smite}", "unit: missing"),
    ],
)
def test_a_bad_order_is_refused_with_its_line(warplan, entry, words):
    text = f"orders:\n  - {{unit: Plague Marines A, action: wait, phase: movement}}\n  - {entry}\n"
    code, out, err = warplan("solve", "first-contact", *written(text))
    assert (code, out) == (2, "")
    assert err.startswith("error: orders.yaml:3: ")
    assert words in err


@pytest.mark.parametrize("text", ["", "[]", "format: 1"])
def test_another_kind_of_file_is_shown_an_example(warplan, text):
    code, _, err = warplan("solve", "first-contact", *written(text))
    assert (code, 'orders.yaml:1: expected the key `orders`, as in {"orders"' in err) == (2, True)


def test_a_large_armys_orders_are_more_than_a_scenario_could_list(warplan):
    text = "orders:\n" + "  - {unit: Nobody, action: smite}\n" * 150
    assert "no unit named 'Nobody'" in warplan("solve", "first-contact", *written(text)).err


def test_plans_in_json_and_in_the_table(warplan):
    answer = warplan("solve", "first-contact", *QUICK, "--plans", 3, "--json").json
    first, *others = answer["plans"]
    assert (first["win_chance"], first["changes"], len(others)) == (answer["win_chance"], [], 2)
    for plan in others:
        low, high = plan["difference"]["interval"]
        assert low <= plan["difference"]["mean"] <= high
        assert plan["changes"] and plan["orders"] != first["orders"]
    assert "Plan 3" in warplan("solve", "first-contact", *QUICK, "--plans", 3).out


@pytest.mark.parametrize("rules", [scenario, tournament])
def test_next_carries_a_battle_to_its_end(warplan, rules):
    armies = ([unit(name, (30, y), gun(), blade(), count=9, save=3)] for name, y in (("Ours", 10), ("Theirs", 34)))
    save_scenario(rules(*armies, objectives=[objective("Centre", (30, 22))], round=4), source := "start.yaml")
    turns = 4
    for turn in range(turns):
        options = ("--agent", "script", "--roll", "--seed", turn) if turn else ()
        assert warplan("solve", source, *QUICK, *options, "--json", "--next", f"{turn}.yaml", "-o", "turn.json").json
        source, last = f"{turn}.yaml", load_replay(Path("turn.json")).steps[-1]
        assert Battle(after := load_scenario(source)).turns_left == turns - turn - 1
        assert [side.score for side in after.sides] == last.score
    assert after.phase == "over"
    code, _, err = warplan("solve", source)
    assert (code, "the battle is over" in err) == (2, True)


@pytest.mark.parametrize("dice", [(), ("--roll",)])
def test_next_has_the_pinned_move(warplan, dice):
    text = MOVE.replace("}]}", '}, {"unit": "Daemon Prince", "action": "wait", "phase": "charge"}]}')
    assert warplan("solve", "first-contact", *QUICK, *written(text), *dice, "--next", "next.yaml").code == 0
    assert Battle(load_scenario("next.yaml")).unit("Daemon Prince").at == (20, 12)


@pytest.mark.parametrize("output", ["game.yaml", "orders.yaml", "turn.json"])
def test_next_replaces_no_input_and_no_other_output(warplan, output):
    save_scenario(load_scenario("first-contact"), "game.yaml")
    before = written(MOVE), Path("game.yaml").read_text()
    assert warplan("solve", "game.yaml", *before[0], "-o", "turn.json", "--next", output).code == 2
    assert (Path("game.yaml").read_text(), Path("orders.yaml").read_text()) == (before[1], MOVE)


@pytest.fixture(scope="module")
def positions():
    """The first of a battle at each kind of decision after the movement phase, for either side."""
    battle, found = Battle(load_scenario("drop-zone"), seed=1), {}
    while not battle.over:
        if battle.phase in ("shooting", "charge", "fight") and battle.next_unit:
            found.setdefault((battle.decision.kind, battle.to_act == battle.turn[1]), battle.copy())
        battle.apply(script_order(battle))
    assert {("shooting", True), ("charge", True), ("fight", True), ("fight", False)} <= found.keys()
    return [Battle(each.position()) for each in found.values()]


@pytest.mark.parametrize("agent", [name for name in AGENTS if name != "random"])
def test_every_agent_solves_from_any_decision(positions, agent):
    for start in positions:
        orders = solve_turn(
            battle := start.copy(), make_agent(agent), TurnRequest(agent, Limit(iterations=1))
        ).plan.orders
        assert [each for each in rehearse(battle, orders) if each.refusal] == []
        assert battle.turn != start.turn
        assert not any(order.phase == "movement" for order in orders)


def test_a_command_phase_that_has_stopped_is_answered_first():
    shaken = unit("Shaken", (30, 22), count=6, lost=5)
    start = Battle(
        tournament([ANCHOR], [shaken], blues={"command_points": 3}, objectives=[{"name": "A", "at": (30, 22)}])
    )
    while start.phase != "command":
        start.apply(script_order(start))
    orders = ask(start.position()).solution.plan.orders
    assert [order.name for order in orders if order.phase == "command"] == ["Insane Bravery"]
