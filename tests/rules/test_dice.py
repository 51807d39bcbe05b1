"""The dice engine rolls what the exact odds say, whatever the mix of abilities."""

import math
import random

import numpy as np
import pytest

from planner.rules.orders import Order
from tests.builders import blade, box, group, gun, unit
from tests.rules.playing import start

ROLLS = 1000
WEAPON_ABILITIES = [
    "anti-infantry 4+",
    "blast",
    "cleave 2",
    "critical hits 5+",
    "devastating wounds",
    "hazardous",
    "heavy",
    "ignores cover",
    "indirect fire",
    "lance",
    "lethal hits",
    "melta 2",
    "precision",
    "psychic",
    "rapid fire D3",
    "reroll hit 1s",
    "reroll hits",
    "reroll wound 1s",
    "sustained hits 1",
    "sustained hits D3",
    "torrent",
    "twin-linked",
]
UNIT_ABILITIES = ["feel no pain 5+", "damage reduction 1", "stealth"]


def random_weapon(rng, kind, name):
    return kind(
        *rng.sample(WEAPON_ABILITIES, rng.randint(2, 6)),
        name=name,
        attacks=rng.choice([1, 2, "D3", "D6"]),
        skill=rng.randint(2, 5),
        strength=rng.randint(3, 8),
        ap=-rng.randint(0, 2),
        damage=rng.choice([1, 1, 2, "D3", "D6+1"]),
    )


def random_group(rng, **keys):
    wounds = rng.randint(1, 5)
    saves = {"save": rng.randint(2, 7), "invulnerable": rng.choice([None, 4, 5])}
    return group(toughness=rng.randint(3, 7), wounds=wounds, wounds_lost=rng.randrange(wounds), **saves, **keys)


def random_attack(rng):
    melee = rng.random() < 0.3
    attackers = [group(random_weapon(rng, blade if melee else gun, name), count=rng.randint(1, 2)) for name in "XY"]
    defenders = [random_group(rng, count=rng.randint(1, 4)) for _ in range(2)]
    defenders += [random_group(rng, character=True) for _ in range(rng.randint(0, 2))]
    at = (13 if melee else rng.choice([18, 30]), 10)
    target = unit("B", at, models=defenders, abilities=rng.sample(UNIT_ABILITIES, rng.randint(0, 2)))
    terrain = [box("cover", 15, 5, 35, 15)] * rng.randint(0, 1)
    battle = start(
        [unit("A", (10, 10), models=attackers)], [target], phase="fight" if melee else "shooting", terrain=terrain
    )
    return battle, Order("fight" if melee else "shoot", "A", "B")


def largest_gap(rolled, chances):
    """The Kolmogorov–Smirnov distance."""
    return np.abs(np.cumsum(np.bincount(rolled, minlength=len(chances)) / len(rolled) - chances)).max()


@pytest.mark.parametrize("seed", range(30))
def test_the_dice_follow_the_exact_distribution(seed):
    battle, order = random_attack(random.Random(seed))
    odds, before = battle.odds("A", "B", melee=order.action == "fight"), battle.unit("B")
    after = []
    for roll in range(ROLLS):
        trial = battle.copy(seed=seed * ROLLS + roll)
        trial.apply(order)
        after.append(trial.unit("B"))
    wounds = [before.wounds - each.wounds for each in after]
    assert sum(odds.wounds) == pytest.approx(1) and sum(odds.kills) == pytest.approx(1)
    assert largest_gap(wounds, odds.wounds) < 2 / math.sqrt(ROLLS)
    assert largest_gap([before.models - each.models for each in after], odds.kills) < 2 / math.sqrt(ROLLS)
    assert np.mean(wounds) == pytest.approx(odds.mean_wounds, abs=4 * np.std(wounds) / math.sqrt(ROLLS) + 0.01)
