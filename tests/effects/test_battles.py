"""Whole battles between armies with random effects."""

import random
from collections import Counter

import pytest

from planner import Battle, Limit, Scenario, play_battle
from planner.agents.built_in.script_agent import script_order
from tests.effects.playing import effect
from tests.rules.test_battle import check_replay
from tests.tournament.test_battles import check_position, varied

OF_UNITS = [
    effect("+1 to hit", "feel no pain 5+", for_='friends within 6"'),
    effect("-2 move", "-1 control", "-1 to charge", for_='enemies within 9"'),
    effect("+2 move", "charges after advancing", "shoots after falling back", "charges after falling back"),
    effect("reroll charges", "reroll advances", "+1 to advance", "fights on death 3+"),
    effect('advances 6"', "assault", "fights first", if_="below full strength"),
    effect("lethal hits", when="fighting", uses="once a battle"),
    effect("D3 mortal wounds", when="fighting", target='enemy within 2"'),
    effect("D6 mortal wounds", when="after enemy fights", target='enemy within 9"', roll="2+"),
    effect("D3 mortal wounds", when="after fighting", for_='enemies within 6"'),
    effect("1 mortal wound", when="movement ends", for_='enemies within 12"', roll="4+"),
    effect("2 mortal wounds", when="after shooting"),
    effect("-1 to hit", when="after shooting", target='enemy within 24"', lasts="round"),
    effect('moves D6"', when="after shooting"),
    effect('moves 6"', when="enemy movement ends", if_='within 9" of an enemy'),
    effect('moves 6"', when="fight phase ends"),
    effect("goes into reserve", when="enemy turn ends"),
    effect("goes into reserve", when="command phase", uses="once a battle"),
    effect("fires overwatch", when="enemy charges end"),
    effect('charges up to 9"', when="enemy movement ends"),
    effect("returns D3 models", when="command phase"),
    effect("heals D3", when="command phase", target='friend within 6"'),
    effect("keeps objectives", when="command phase"),
    effect("battle-shock test", when="fight phase begins", for_='enemies within 6"'),
    effect("reroll one die", when="rolling", uses="once a turn"),
]
OF_ARMIES = [
    effect("reroll hits", name="Oath", when="command phase", target="enemy", for_="army", lasts="round"),
    effect(
        "+1 attack",
        "charges after advancing",
        name="Roar",
        when="command phase",
        uses="once a battle",
        for_="army",
        lasts="round",
    ),
    effect("worsen enemy ap by 1", name="Brace", cost=1, when="attacked in melee"),
    effect("+1 to wound", name="Aim", cost=1, when="shooting"),
]


def gifted(seed):
    rng, data = random.Random(seed), varied(seed).model_dump(mode="json", exclude_defaults=True)
    for side in data["sides"]:
        side |= {"effects": rng.sample(OF_ARMIES, 2), "command_points": rng.choice([0, 9])}
        for unit in side["units"]:
            unit["effects"] = [each | {"name": f"Gift {OF_UNITS.index(each)}"} for each in rng.sample(OF_UNITS, 3)]
    return Scenario.model_validate(data)


def test_scripted_and_random_orders_keep_the_invariants():
    met = Counter()
    for seed in range(12):
        rng, battle = random.Random(seed), Battle(gifted(seed), seed=seed, record=True)
        while not battle.over:
            order, met[battle.decision.moment or battle.decision.kind] = script_order(battle), 1
            assert battle.refusal(order) is None, (seed, order)
            wild = rng.random() < (0.0, 0.6 if battle.decision.is_reaction else 0.15)[seed % 2]
            battle.apply(rng.choice(battle.legal_orders()) if wild else order)
            check_position(battle)
            assert min(battle.command_points) >= 0
        check_replay(battle)
    assert {"ingress", "overwatch", "intervention", "extra-move", "after enemy fights", "enemy turn ends"} <= set(met)


@pytest.mark.parametrize("name", ["hybrid", "planner", "mcts", "portfolio", "expectiminimax", "flat"])
def test_every_search_finishes_and_uses_abilities(name):
    result = play_battle(gifted(2), [name, "script"], limit=Limit(iterations=2), seed=1)
    assert result.efforts[0].actions["ability"] > 0
