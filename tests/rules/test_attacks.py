"""What each step of an attack, and each ability, does to odds that can be worked out on paper."""

import pytest

from planner.errors import InputError
from planner.rules.orders import Order
from tests.builders import blade, box, deadly, group, gun, tank, unit
from tests.rules.playing import play, start

SHOOT = Order("shoot", "A", "B")
WOOD = {"terrain": [box("cover", 18, 8, 22, 12)]}
WALL = {"terrain": [box("wall", 15, 8, 16, 12)]}


def duel(weapon, target=None, friends=(), firer=unit, **keys):
    """The gap is 9 inches, and the target has toughness 4, no save and wounds to spare."""
    target = unit("B", **{"at": (20, 10), "wounds": 30} | (target or {}))
    return start([firer("A", (10, 10), weapon), *friends], [target], **keys)


def mean(battle, **how):
    return pytest.approx(battle.odds("A", "B", **how).mean_wounds)


@pytest.mark.parametrize(("strength", "needed"), [(12, 2), (11, 3), (7, 3), (6, 4), (5, 5), (4, 5), (3, 6), (1, 6)])
def test_the_roll_to_wound(strength, needed):
    assert mean(duel(gun("torrent", strength=strength), {"toughness": 6})) == (7 - needed) / 6


@pytest.mark.parametrize(
    ("ap", "save", "invulnerable", "fails"),
    [(0, 2, None, 1), (-2, 3, None, 4), (-4, 3, None, 6), (-3, 3, 4, 3), (0, 3, 5, 2), (0, 7, None, 6)],
)
def test_the_better_save_counts(ap, save, invulnerable, fails):
    assert mean(duel(gun("torrent", ap=ap), {"save": save, "invulnerable": invulnerable})) == fails / 12


@pytest.mark.parametrize(
    ("weapon", "target", "table", "sixths"),
    [
        (gun(), {}, {}, 4),
        (gun(), {}, WOOD, 3),
        (gun(), {}, {"terrain": [box("ruin", 18, 8, 22, 12)]}, 3),
        (gun(), {}, {"terrain": [box("cover", 12, 8, 19.9, 12)]}, 4),
        (gun(), {"keywords": ["vehicle"]}, WOOD, 4),
        (gun(), {"keywords": ["vehicle"], "abilities": ["stealth"]}, {}, 3),
        (gun(), {"abilities": ["stealth"]}, WOOD, 3),
        (gun(skill=6), {}, WOOD, 1),
        (gun("ignores cover"), {}, WOOD, 4),
        (gun("psychic"), {}, WOOD, 4),
        (gun("heavy"), {}, {}, 5),
        (gun("heavy", skill=2), {}, {}, 5),
        (gun("heavy", skill=6), {}, WOOD, 2),
        (gun("torrent", skill=None), {}, WOOD, 6),
        (gun("critical hits 4+", skill=6), {}, {}, 3),
        (gun("reroll hits"), {}, {}, 4 + 2 * 4 / 6),
        (gun("reroll hit 1s"), {}, {}, 4 + 4 / 6),
        (gun("reroll hits", "reroll hit 1s"), {}, {}, 4 + 2 * 4 / 6),
        (gun("sustained hits 2"), {}, {}, 4 + 2),
        (gun("sustained hits D3"), {}, {}, 4 + 2),
        (gun("sustained hits 1", "torrent"), {}, {}, 6),
        (gun("indirect fire"), {}, {}, 4),
        (gun("indirect fire", "reroll hits"), {}, WALL, 1),
        (gun("rapid fire 2", range=18), {}, {}, 3 * 4),
        (gun("rapid fire D3", range=18), {}, {}, 3 * 4),
        (gun("rapid fire 2", range=17.9), {}, {}, 4),
        (gun("blast"), {"count": 4}, {}, 4),
        (gun("blast"), {"count": 10, "lost": 1}, {}, 2 * 4),
        (gun("blast 2"), {"count": 10}, {}, 5 * 4),
        (gun(attacks="2D6+1", count=2), {}, {}, 16 * 4),
    ],
)
def test_hits(weapon, target, table, sixths):
    assert mean(duel(weapon, target | {"wounds": 30}, **table)) == sixths / 6 / 2


@pytest.mark.parametrize(
    ("weapon", "target", "wounds"),
    [
        (gun("torrent", "twin-linked"), {}, 3 / 4),
        (gun("torrent", "reroll wound 1s"), {}, 7 / 12),
        (gun("torrent", "anti-infantry 2+"), {}, 5 / 6),
        (gun("torrent", "anti-vehicle 2+"), {}, 1 / 2),
        (gun("torrent", "anti-infantry 3+", "anti-fly 2+"), {"keywords": ["Infantry", "Fly"]}, 5 / 6),
        (gun("torrent", "Anti-Monster/Vehicle 2+"), {"keywords": ["vehicle"]}, 5 / 6),
        (gun("torrent", "devastating wounds"), {"save": 2, "invulnerable": 2}, 1 / 6 + 2 / 36),
        (gun("lethal hits"), {}, 1 / 6 + 3 / 12),
        (gun("lethal hits", "devastating wounds", skill=6), {"save": 2}, 1 / 36),
        (gun("torrent", "melta 2", range=18), {}, 3 / 2),
        (gun("torrent", "melta 2", range=17.9), {}, 1 / 2),
        (gun("torrent", "melta 2"), {"abilities": ["damage reduction 1"]}, 2 / 2),
        (gun("torrent"), {"abilities": ["damage reduction 1"]}, 1 / 2),
        (gun("torrent", damage=3), {"abilities": ["feel no pain 6+", "feel no pain 5+"]}, 2 / 2),
        (gun("torrent", damage=9), {"count": 5, "wounds": 2}, 2 / 2),
        (gun("torrent", damage=9), {"count": 5, "wounds": 3, "wounds_lost": 2}, 1 / 2),
    ],
)
def test_wounds_and_damage(weapon, target, wounds):
    assert mean(duel(weapon, target)) == wounds


@pytest.mark.parametrize(("to", "sixths"), [((11.8, 12.4), 5), ((13.01, 10), 4)])
def test_heavy_needs_a_move_of_three_inches_or_less(to, sixths):
    assert mean(play(duel(gun("heavy")), Order("move", "A", to=to))) == sixths / 12


@pytest.mark.parametrize(("skill", "y", "sixths"), [(2, 10, 3), (4, 10, 2), (2, 10.1, 1)])
def test_indirect_fire_is_better_from_a_standstill_with_a_spotter(skill, y, sixths):
    battle = duel(gun("indirect fire", skill=skill), friends=[unit("Spotter", (20, 20))], **WALL)
    assert mean(play(battle, Order("move", "A", to=(10, y)))) == sixths / 12


@pytest.mark.parametrize(("abilities", "sixths"), [([], 3), (["pistol"], 4), (["psychic"], 4), (["heavy"], 4)])
def test_an_engaged_vehicle_is_at_minus_one(abilities, sixths):
    assert mean(duel(gun(*abilities), {"at": (12, 10)}, firer=tank)) == sixths / 12


@pytest.mark.parametrize("also_engaged", [False, True])
@pytest.mark.parametrize(("abilities", "sixths"), [([], 3), (["stealth"], 2)])
def test_penalties_net_to_one_and_stack_with_cover(also_engaged, abilities, sixths):
    blue = [tank("B", (20, 10), abilities=abilities), unit("C", (10, 12 if also_engaged else 30))]
    assert mean(start([tank("A", (10, 10), gun()), unit("F", (20, 12))], blue)) == sixths / 12


def test_a_melee_is_worked_out_as_though_engaged_and_ignores_cover():
    assert mean(duel(blade(), {"abilities": ["stealth"]}, **WALL), melee=True) == 4 / 12
    assert mean(duel(blade("cleave 2"), {"count": 5}), melee=True) == 3 * 4 / 12


def test_a_lance_wounds_better_on_the_charge():
    battle = duel(blade("lance"), {"at": (15, 10)})
    assert mean(battle, melee=True) == 4 / 6 * 3 / 6
    assert mean(play(battle, Order("charge", "A", "B")), melee=True) == 4 / 6 * 4 / 6


def test_an_illegal_shot_has_no_odds_and_says_why():
    odds = duel(gun(), **WALL).odds("A", "B")
    assert (odds.mean_wounds, odds.p_destroyed, odds.refusal) == (0, 0, "the target is out of sight")
    with pytest.raises(InputError, match="same side"):
        duel(gun()).odds("A", "A")


def led(**guards):
    return {"models": [group(count=2, toughness=3, **guards), group(character=True, toughness=8, wounds=4, save=2)]}


def test_a_leader_shares_the_toughness_of_living_bodyguards():
    assert mean(duel(gun("torrent"), led())) == 4 / 6
    assert mean(duel(gun("torrent"), led(lost=2))) == 1 / 6 * 1 / 6


def test_precision_strikes_the_leader():
    assert mean(duel(gun("torrent", "precision", damage=3), led())) == 4 / 6 * 1 / 6 * 3


def test_toughness_is_fixed_when_the_order_is_given():
    odds = duel(gun("torrent", attacks=3), led()).odds("A", "B")
    assert odds.wounds[3] == pytest.approx((4 / 6) ** 3 / 6)


def test_casualties_come_from_the_wounded_then_the_last_group_and_the_leader_falls_last():
    models = [group(wounds=2), group(wounds=2, wounds_lost=1), group(wounds=2), group(character=True, wounds=2)]
    firer = unit("A", (10, 10), *(gun("torrent", name=str(shot), strength=9, damage=2) for shot in range(12)))
    battle = start([firer], [unit("B", (20, 10), models=models)], seed=1)
    shot = 0
    while battle.unit("B").models:
        play(battle, Order("shoot", "A", "B", weapons=(str(shot),)))
        shot += 1
    survivors = [step.changes[1].models for step in battle.replay().steps if 1 in step.changes]
    assert survivors == [[1, 0, 1, 1], [1, 0, 0, 1], [0, 0, 0, 1], [0, 0, 0, 0]]


@pytest.mark.parametrize(("weapon", "left"), [(gun("torrent"), 0), (gun(), 1), (deadly(gun()), 0)])
def test_average_dice_destroy_a_target_at_even_odds_or_better(weapon, left):
    assert play(duel(weapon, {"wounds": 1}), SHOOT).unit("B").wounds == left


def test_average_dice_add_up_quarter_wounds_against_the_target_as_the_turn_found_it():
    firers = [unit(name, (10, 10 + 2 * row), gun("torrent")) for row, name in enumerate("ACDE")]
    battle = start(firers, [unit("B", (20, 10), wounds=2)])
    left = [play(battle, Order("shoot", name, "B")).unit("B").wounds for name in "AC"]
    battle = battle.copy()  # which must remember how the turn began
    left += [play(battle, Order("shoot", name, "B")).unit("B").wounds for name in "DE"]
    assert left == [2, 1, 1, 0]
