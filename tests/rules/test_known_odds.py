"""The exact odds against values worked out elsewhere. Every target is within half range."""

import icepool
import pytest

from tests.builders import gun, unit
from tests.rules.playing import start


def target(**stats):
    return unit("B", (20, 10), **stats)


def odds(weapon, victim):
    return start([unit("A", (10, 10), weapon)], [victim]).odds("A", "B")


# The weapons, their target, and the mean wounds, mean kills and chance to destroy it.
KNOWN = {
    "rifles against armour": (
        gun(count=5, attacks=2, ap=-1),
        target(count=5, toughness=5, save=3, wounds=2),
        (1.111111111, 0.325808833, 0.0),
    ),
    "overkill on one-wound models": (
        gun(count=6, strength=12, ap=-3, damage=6),
        target(count=10, save=5),
        (3.333333333, 3.333333333, 0.0),
    ),
    "damage 2 on three wounds": (
        gun(count=6, attacks=2, strength=8, ap=-2, damage=2),
        target(count=5, save=3, wounds=3),
        (6.916374828, 1.972215583, 0.001413375),
    ),
    "D6 damage on two wounds": (
        gun(count=6, strength=5, damage="D6"),
        target(count=20, wounds=2),
        (4.672198078, 2.265560384, 0.0),
    ),
    "lethal and sustained": (
        gun("lethal hits", "sustained hits 1", count=6, attacks=6),
        target(toughness=8, wounds=99),
        (10.0, 0.0, 0.0),
    ),
    "lethal and sustained at 6+": (
        gun("lethal hits", "sustained hits 1", count=6, attacks=6, skill=6),
        target(toughness=8, wounds=99),
        (7.0, 0.0, 0.0),
    ),
    "lethal and sustained, critical on 5+": (
        gun("lethal hits", "sustained hits 1", "critical hits 5+", count=6, attacks=6),
        target(toughness=8, wounds=99),
        (16.0, 0.0, 0.0),
    ),
    "devastating stays on one model": (
        gun("devastating wounds", count=3, attacks=2, skill=2, damage=2),
        target(count=20, save=2),
        (1.111111111, 1.111111111, 0.0),
    ),
    "anti with devastating": (
        gun("anti-infantry 4+", "devastating wounds", count=4, attacks=2, skill=4, strength=3, ap=-1, damage=3),
        target(toughness=11, save=2, wounds=13),
        (5.931533813, 0.027297974, 0.027297974),
    ),
    "blast on twenty": (
        gun("blast", attacks=3, strength=5),
        target(count=20, toughness=3, save=5),
        (2.074074074, 2.074074074, 0.0),
    ),
    "rapid fire close up": (
        gun("rapid fire 1", count=10, skill=4, strength=3),
        target(count=10, toughness=3, save=5),
        (3.333210988, 3.333210988, 0.000598504),
    ),
    "melta on an invulnerable save": (
        gun("melta 2", count=3, strength=9, ap=-4, damage="D6"),
        target(toughness=10, save=3, wounds=12, invulnerable=4),
        (1.808775339, 0.015025657, 0.015025657),
    ),
    "torrent with re-rolled wounds": (
        gun("torrent", "twin-linked", count=2, attacks="D6", skill=4, strength=5, ap=-1),
        target(count=10, toughness=5, save=4),
        (3.49987793, 3.49987793, 0.000942654),
    ),
    "stealth": (
        gun(count=5, attacks=2),
        target(count=10, toughness=3, save=5, abilities=["stealth"]),
        (2.222222222, 2.222222222, 2.94e-07),
    ),
    "feel no pain on damage 2": (
        gun("torrent", count=3, attacks=2, strength=8, damage=2),
        target(count=20, wounds=2, abilities=["feel no pain 5+"]),
        (6.037036828, 2.851852061, 0.0),
    ),
    "damage reduction on D6": (
        gun("torrent", strength=8, damage="D6"),
        target(wounds=20, abilities=["damage reduction 1"]),
        (2.222222222, 0.0, 0.0),
    ),
}


@pytest.mark.parametrize(("weapon", "victim", "expected"), KNOWN.values(), ids=KNOWN)
def test_known_values(weapon, victim, expected):
    found = odds(weapon, victim)
    assert (found.mean_wounds, found.mean_kills, found.p_destroyed) == pytest.approx(expected, abs=1e-6)


d3, d6 = icepool.d(3), icepool.d6


def passes(needed):
    return (d6 >= needed).if_else(1, 0)


def wounds_lost(unsaved, damage, models, wounds):
    """Deal a random number of blows to one model at a time."""

    def blow(lost, dealt):
        return min(lost + dealt, (lost // wounds + 1) * wounds, models * wounds)

    def after(blows):
        lost = icepool.Die([0])
        for _ in range(blows):
            lost = icepool.map(blow, lost, damage)
        return lost

    return unsaved.map(after)


def lethal_and_sustained(face):
    wound, unsaved = passes(5), 1 - passes(5)
    return unsaved + d3 @ (wound * unsaved) if face == 6 else wound * unsaved * int(face >= 4)


def anti_and_devastating(face):
    return 1 if face >= 5 else (1 - passes(3)) * int(face == 4)


BY_ICEPOOL = {
    "random attacks and damage": (
        gun(count=2, attacks="D6", strength=5, ap=-1, damage="D3"),
        target(count=4, wounds=3, save=4),
        wounds_lost((2 @ d6) @ (passes(3) * passes(3) * (1 - passes(5))), d3, 4, 3),
    ),
    "criticals with re-rolls": (
        gun("lethal hits", "sustained hits D3", "reroll hits", attacks=4, skill=4, strength=3, damage=2),
        target(count=3, wounds=3, save=5),
        wounds_lost(4 @ d6.reroll([1, 2, 3], depth=1).map(lethal_and_sustained), 2, 3, 3),
    ),
    "devastating through feel no pain": (
        gun("torrent", "anti-infantry 5+", "devastating wounds", "twin-linked", "melta 1", attacks=5, damage="D3"),
        target(count=2, wounds=4, save=3, abilities=["feel no pain 5+"]),
        wounds_lost(5 @ d6.reroll([1, 2, 3], depth=1).map(anti_and_devastating), (d3 + 1) @ (1 - passes(5)), 2, 4),
    ),
}


@pytest.mark.parametrize(("weapon", "victim", "lost"), BY_ICEPOOL.values(), ids=BY_ICEPOOL)
def test_the_whole_distribution_agrees_with_icepool(weapon, victim, lost):
    found = odds(weapon, victim).wounds
    assert found == pytest.approx([float(lost.probability(wounds)) for wounds in range(len(found))], abs=1e-12)
