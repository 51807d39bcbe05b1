import pytest

from planner.rules.orders import Order
from tests.builders import box, unit
from tests.rules.playing import broken_rule, play, rolling, share, start, steps

PSYKER = unit("A", (10, 10), abilities=["smite"], wounds=5)
SMITE = Order("smite", "A")


def facing(*enemies, **keys):
    return start([PSYKER], enemies, phase="psychic", **keys)


def test_smite_strikes_the_nearest_enemy_in_sight():
    enemies = unit("Hidden", (10, 15)), unit("Near", (20, 10), wounds=5), unit("Far", (25, 10))
    battle = facing(*enemies, terrain=[box("wall", 8, 12, 12, 13)])
    assert [broken_rule(battle, Order("smite", "A", name)) for name in ("Hidden", "Far")] == ["NOT_NEAREST"] * 2
    assert play(battle, SMITE).unit("Near").wounds == 3
    assert broken_rule(battle, SMITE) == "ALREADY_ACTED"


@pytest.mark.parametrize(("x", "rule"), [(29, None), (29.01, "NOT_NEAREST")])
def test_smite_reaches_eighteen_inches(x, rule):
    assert broken_rule(facing(unit("B", (x, 10))), SMITE) == rule


def test_only_a_psyker_smites():
    assert broken_rule(start([unit("A", (10, 10))], [unit("B", (15, 10))], phase="psychic"), SMITE) == "NO_SMITE"


def test_each_try_in_a_turn_is_harder():
    coven = [PSYKER | {"name": name, "at": (10, 10 + 2 * row)} for row, name in enumerate("ACDE")]
    battle = play(start(coven, [unit("B", (20, 10), wounds=20)]), *(Order("smite", name) for name in "ACDE"))
    assert [step.roll.needed for step in steps(battle, "smite")] == [5, 6, 7, 8]
    assert [step.chance * 36 for step in steps(battle, "smite")] == pytest.approx([30, 26, 21, 15])
    assert battle.unit("B").wounds == 14


def test_mortal_wounds_spill_and_allow_no_save():
    assert play(facing(unit("B", (20, 10), count=5, save=2, invulnerable=2)), SMITE).unit("B").models == 3


@pytest.mark.parametrize(("pain", "felt"), [([], 1), (["feel no pain 4+"], 0.5)])
def test_the_mean_damage_of_smite(pain, felt):
    battle = facing(unit("B", (20, 10), wounds=20, abilities=pain))
    lost = share(lambda after: 20 - after.unit("B").wounds, battle, SMITE, tries=4000)
    assert lost == pytest.approx(felt * (27 * 2 + 3 * 3.5) / 36, abs=0.06)


@pytest.mark.parametrize(
    ("total", "perils", "cast"), [(2, True, False), (4, False, False), (5, False, True), (12, True, True)]
)
def test_double_ones_and_sixes_hurt_the_caster(total, perils, cast):
    battle = rolling(total, lambda seed: facing(unit("B", (20, 10), wounds=20), seed=seed), SMITE)
    assert battle.unit("A").wounds in ((2, 3, 4) if perils else (5,))
    assert (battle.unit("B").wounds < 20) == cast
