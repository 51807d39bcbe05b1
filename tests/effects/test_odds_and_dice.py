"""For every phrase that changes an attack, the dice roll what the exact odds say, and the odds do change."""

import math
import random
import re

import numpy as np
import pytest

from planner import Order
from planner.rules.dice import dice_state
from planner.rules.referee import carry_out
from planner.rules.state import copy_position
from planner.scenario.effects.changes import DEFENCE, OFFENCE
from tests.builders import blade, box, group, gun, unit
from tests.effects.playing import effect, until_fights
from tests.rules.test_dice import largest_gap, random_group, random_weapon
from tests.tournament.playing import play, start

ROLLS = 2000


def spelt(spelling, rng):
    """A phrase that the spelling allows."""
    words = re.sub(r"[()]|\[s\]", "", spelling).split()
    numbers = {"+N": rng.choice(["+1", "-1", "+2"]), "N+": f"{rng.randint(3, 5)}+", "N": str(rng.randint(1, 2))}
    return " ".join(numbers.get(word, word) for word in words)


def position(rng, offence, defence):
    """The same generator gives the same models, whatever their effects."""
    melee = rng.random() < 0.35
    attackers = [group(random_weapon(rng, blade if melee else gun, name), count=rng.randint(1, 2)) for name in "XY"]
    defenders = [
        random_group(rng, name="Guard", count=rng.randint(2, 4)),
        random_group(rng, name="Boss", character=True),
    ]
    whose = rng.choice([{}, {}, {"models": "Guard"}, {"models": "Boss"}, {"from": "Boss"}])
    red = unit("A", (10, 10), models=attackers, effects=[effect(*offence)] * bool(offence))
    at, terrain = (15.5 if melee else rng.choice([18, 30]), 10), [box("cover", 15, 5, 35, 15)] * rng.randint(0, 1)
    blue = unit("B", at, models=defenders, effects=[effect(*defence) | whose] * bool(defence))
    if not melee:
        return start([red], [blue], phase="shooting", terrain=terrain), Order("shoot", "A", "B")
    battle = play(start([red], [blue], terrain=terrain), Order("charge", "A", "B"))
    until_fights(battle)
    return battle, Order("fight", "A", "B")


def odds_of(battle, order):
    return battle.odds("A", "B", melee=order.action == "fight")


def check_dice(battle, order, seed):
    (board, before), state, command = battle.snapshot(), battle.snapshot(seed=0)[1], battle.names.command(order)
    odds, wounds, kills = odds_of(battle, order), [], []
    state.dice = dice_state(seed)
    for _ in range(ROLLS):
        copy_position(board, before, state)
        carry_out(board, state, command)
        wounds.append(before.units[1].wounds - state.units[1].wounds)
        kills.append(before.units[1].models - state.units[1].models)
    assert sum(odds.wounds) == pytest.approx(1)
    assert max(largest_gap(wounds, odds.wounds), largest_gap(kills, odds.kills)) < 2 / math.sqrt(ROLLS)
    assert np.mean(wounds) == pytest.approx(odds.mean_wounds, abs=4 * np.std(wounds) / math.sqrt(ROLLS) + 0.005)


@pytest.mark.parametrize("spelling", [*OFFENCE, *DEFENCE])
def test_the_dice_follow_the_odds_where_a_phrase_changes_them(spelling):
    for seed in (f"{spelling} {number}" for number in range(60)):
        phrase = [spelt(spelling, random.Random(seed))]
        battle, order = position(random.Random(seed), *((phrase, []) if spelling in OFFENCE else ([], phrase)))
        plain = odds_of(*position(random.Random(seed), [], []))
        if (
            np.abs(
                np.subtract(odds_of(battle, order).kills + odds_of(battle, order).wounds, plain.kills + plain.wounds)
            ).sum()
            > 0.08
        ):
            check_dice(battle, order, len(seed))
            return
    pytest.fail("it changes nothing")


@pytest.mark.parametrize("seed", range(25))
def test_the_dice_follow_the_odds_for_any_mix(seed):
    rng = random.Random(seed)
    offence, defence = (
        [spelt(each, rng) for each in rng.sample(list(table), most)] for table, most in ((OFFENCE, 6), (DEFENCE, 3))
    )
    check_dice(*position(rng, offence, defence), seed)
