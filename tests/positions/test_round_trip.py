"""Written and read back, a position plays on identically."""

import random
from collections import Counter

import pytest

from planner import Battle, Limit, load_scenario, make_agent, save_scenario
from planner.agents.built_in.script_agent import script_order
from planner.rules.replays.games import RecordedGame
from tests.battles.armies import exotic_scenario
from tests.effects.test_battles import gifted

DICE = 99


def standing(battle):
    units = [unit for side in range(len(battle.score)) for unit in battle.army(side) if unit.models]
    places = [(unit.name, unit.wounds, unit.shocked, unit.ready, unit.hidden, unit.transport) for unit in units]
    return places, [unit.at for unit in units if unit.location == "table"], battle.score, battle.command_points


def played_on(battle, orders):
    story = [standing(battle)]
    while not battle.over and len(story) <= orders:
        order = script_order(battle)
        story.append((order, battle.decision, battle.chance(order) if order.phase else None))
        battle.apply(order)
    return story, standing(battle)


def next_order(battle, rng):
    wild = rng.random() < (0.5 if battle.decision.is_reaction else 0.1)
    return rng.choice(battle.legal_orders()) if wild else script_order(battle)


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def test_any_moment_of_a_battle():
    met, keys = Counter(), set()
    for seed, scenario in enumerate([*map(gifted, range(4)), exotic_scenario(0), load_scenario("doubles")]):
        rng, battle = random.Random(seed), Battle(scenario, seed=seed)
        while not battle.over:
            if rng.random() < 1 / (1 + met[battle.decision.kind]) + 0.02:  # so that the rare kinds are met
                met[battle.decision.kind] += 1
                position = battle.position()
                keys |= keys_in(position.model_dump(exclude_defaults=True))
                twin = battle.from_position(position, seed=DICE)
                assert played_on(twin, 30) == played_on(battle.copy(seed=DICE), 30), (seed, position.when)
            battle.apply(next_order(battle, rng))
    assert {"deployment", "window", "short-charge", "pile-in", "fight", "extra-move"} <= set(met)
    assert {"used", "by", "recent", "modifiers", "began", "first", "hand", "embarked", "shot"} <= keys


@pytest.mark.parametrize("scenario", [gifted(1), gifted(4), exotic_scenario(3)], ids=["effects", "more", "classic"])
def test_the_start_of_every_turn(scenario):
    battle, stories = Battle(scenario, seed=5, record=True), []
    while not battle.over:
        turn, order, twin = battle.turn, script_order(battle), battle.copy(seed=DICE)
        battle.apply(order)
        if battle.turn != turn:
            twin.apply(order)
            stories.append(None if twin.phase == "command" else played_on(twin, 60))  # a scenario passes that window
    starts = [turn.stops[0].scenario for turn in RecordedGame(battle.replay()).turns[-len(stories) :]]
    compared = [(story, start) for story, start in zip(stories, starts, strict=True) if story]
    assert len(compared) > 3
    for story, start in compared:
        assert start.phase is None
        assert played_on(battle.from_position(start, seed=DICE), 60) == story, start.when


@pytest.mark.parametrize("orders", [40, 90, 150])
def test_through_a_file_the_search_gives_the_same_orders(tmp_path, orders):
    battle = Battle(gifted(2), seed=1)
    played_on(battle, orders)
    save_scenario(battle.position(), tmp_path / "now.yaml")
    twin = Battle(load_scenario(tmp_path / "now.yaml"))
    assert twin.position() == battle.position()
    ours, theirs = (make_agent("mcts").choose(each.copy(seed=3), Limit(iterations=30)) for each in (battle, twin))
    assert ours == theirs


def test_a_finished_battle_stays_finished():
    battle = Battle(load_scenario("first-contact"), seed=1)
    played_on(battle, 10_000)
    twin = Battle(battle.position())
    assert (twin.over, twin.score, twin.legal_orders()) == (True, battle.score, [])
