"""What effects do to odds that can be worked out on paper."""

import pytest

from planner import Battle, Order
from planner.agents.built_in.script_agent import script_order
from tests.builders import blade, deadly, group, gun, objective, scenario, tank, unit
from tests.effects.playing import ability, effect, give, stratagem, until_fights
from tests.rules.playing import share
from tests.tournament.playing import ANCHOR, end_turns, skip_to, start

PLAIN = 4 / 6 * 3 / 6  # one shot, at no save


def duel(ours=(), theirs=(), weapon=None, target=None, friends=(), **keys):
    """The gap is 9 inches."""
    target = unit("B", **{"at": (20, 10), "wounds": 30, "effects": list(theirs)} | (target or {}))
    return start([unit("A", (10, 10), weapon or gun(), blade(), effects=list(ours)), *friends], [target], **keys)


def mean(battle, attacker="A", target="B", **how):
    return pytest.approx(battle.odds(attacker, target, **how).mean_wounds)


@pytest.mark.parametrize(
    ("phrases", "weapon", "target", "wounds"),
    [
        (["+1 to hit"], gun(), {}, 5 / 6 / 2),
        (["+2 to hit"], gun(skill=4), {}, 4 / 6 / 2),
        (["+1 to hit", "+1 skill"], gun(skill=4), {}, 5 / 6 / 2),
        (["+1 to hit"], gun("heavy", skill=4), {}, 4 / 6 / 2),
        (["-1 to hit"], gun("heavy"), {}, PLAIN),
        (["+1 to wound"], gun(), {}, 4 / 6 * 4 / 6),
        (["+1 to wound"], gun(strength=8), {}, 4 / 6 * 5 / 6),
        (["+4 strength"], gun(), {}, 4 / 6 * 5 / 6),
        (["+2 attacks"], gun(), {}, 3 * PLAIN),
        (["-2 attacks"], gun(attacks=2), {}, PLAIN),
        (["+1 damage"], gun(damage="D3"), {}, 3 * PLAIN),
        (["improve ap by 1"], gun(), {"save": 3}, PLAIN / 2),
        (["worsen ap by 2"], gun(ap=-1), {"save": 3}, PLAIN / 3),
        (["reroll hit 1s"], gun(), {}, PLAIN * 7 / 6),
        (["reroll hits", "reroll wounds"], gun(), {}, 8 / 9 * 3 / 4),
        (["reroll damage"], gun(damage="D6"), {}, 4.25 * PLAIN),
        (["reroll attacks"], gun(attacks="D3"), {}, 7 / 3 * PLAIN),
        (["critical hits 5+", "sustained hits 1"], gun(), {}, 1 / 2),
        (["sustained hits 1"], gun("sustained hits 2"), {}, 1 / 2),
        (["sustained hits D3"], gun("sustained hits 1"), {}, 1 / 2),
        (["lethal hits"], gun(), {}, 1 / 6 + 1 / 4),
        (["critical wounds 4+", "devastating wounds"], gun(strength=1), {"save": 2}, PLAIN),
        (["rapid fire 2"], gun("rapid fire 1"), {}, 3 * PLAIN),
        (["melta 2"], gun(range=17), {}, PLAIN),
        (["melta 2"], gun("melta 1"), {}, 3 * PLAIN),
        # Fishing: 11 dice in 36 end as sixes, and 15 as plain hits.
        (["reroll hits for criticals"], gun("sustained hits 3"), {}, (11 * 4 + 15) / 36 / 2),
        (["reroll hits for criticals"], gun("sustained hits 1"), {}, (8 / 9 + 2 / 9) / 2),
        (["reroll hits for criticals"], gun(), {}, 8 / 9 / 2),
        (["reroll wounds for criticals"], gun("torrent", "devastating wounds"), {"save": 2}, (11 + 10 / 6) / 36),
    ],
)
def test_offence(phrases, weapon, target, wounds):
    assert mean(duel([effect(*phrases)], weapon=weapon, target=target)) == wounds


@pytest.mark.parametrize(
    ("phrases", "weapon", "target", "wounds"),
    [
        (["-1 to be hit"], gun(), {}, 1 / 4),
        (["-1 to be hit", "cover"], gun(), {}, 1 / 6),
        (["-1 to be hit", "cover"], gun("psychic"), {}, PLAIN),
        (["-1 to be wounded"], gun(), {}, 4 / 6 / 3),
        (["+4 toughness"], gun(), {}, 4 / 6 / 6),
        (["+1 save"], gun(), {"save": 2}, PLAIN / 6),
        (["worsen enemy ap by 1"], gun(ap=-2), {"save": 3}, PLAIN / 2),
        (["4+ invulnerable save"], gun(ap=-4), {"invulnerable": 5}, PLAIN / 2),
        (["damage reduction 1"], gun(damage=1), {}, PLAIN),
        (["half damage"], gun("melta 2", damage=3), {}, 4 * PLAIN),
        (["feel no pain 5+"], gun(), {"abilities": ["feel no pain 6+"]}, PLAIN * 4 / 6),
        (["feel no pain 4+ against mortal wounds"], gun("torrent", "devastating wounds"), {}, 2 / 6 + 1 / 12),
    ],
)
def test_defence(phrases, weapon, target, wounds):
    assert mean(duel(theirs=[effect(*phrases)], weapon=weapon, target=target)) == wounds


@pytest.mark.parametrize(
    ("keys", "table", "holds"),
    [
        ({"if_": "target has keyword monster/vehicle"}, {}, False),
        ({"if_": "target has keyword monster/vehicle"}, {"target": {"keywords": ["vehicle"]}}, True),
        ({"if_": 'target within 9"'}, {}, True),
        ({"if_": 'target within 8"'}, {}, False),
        ({"if_": ["stationary", "target closest", "target visible", "own turn", "ranged"]}, {}, True),
        ({"if_": "target not below full strength"}, {"target": {"wounds_lost": 1}}, False),
        ({"if_": "target below half strength"}, {"target": {"wounds_lost": 15}}, False),
        ({"if_": "target below half strength"}, {"target": {"wounds_lost": 16}}, True),
        ({"if_": "target on an objective"}, {"objectives": [objective("Hill", (21, 10))]}, True),
        ({"if_": "holds an objective"}, {"objectives": [objective("Hill", (21, 10))]}, False),
        ({"if_": "in own zone"}, {}, True),
        ({"if_": "from round 2"}, {}, False),
        ({"if_": "led"}, {}, False),
        ({"if_": "strength above toughness"}, {"target": {"toughness": 4}}, False),
        ({"if_": 'within 6" of a friendly vehicle'}, {"friends": [tank("Tank", (10, 16))]}, True),
        ({"if_": 'within 6" of a friendly vehicle'}, {"friends": [unit("Foot", (10, 16))]}, False),
        ({"when": "fighting"}, {}, False),
        ({"weapons": "Blade"}, {}, False),
        ({"weapons": "gun"}, {}, True),
    ],
)
def test_conditions(keys, table, holds):
    assert mean(duel([effect("+1 attack", **keys)], **table)) == PLAIN * (1 + holds)


def test_an_aura_reaches_friends_in_range_and_does_not_stack():
    aura = effect("+1 attack", for_='other friendly infantry within 6"')
    banners = [unit(name, (x, 16), gun(), effects=[aura]) for name, x in (("One", 10), ("Two", 13))]
    battle = duel(friends=[*banners, tank("Tank", (7, 16), gun()), unit("Far", (30, 10), gun())])
    assert [mean(battle, name) for name in ("A", "One", "Tank", "Far")] == [2 * PLAIN, 2 * PLAIN, PLAIN, PLAIN]


def test_an_aura_may_hinder_enemies():
    assert mean(duel(theirs=[effect("-1 to hit", for_='enemies within 9"')])) == 1 / 4
    assert mean(duel(theirs=[effect("-1 to hit", for_='enemies within 8"')])) == PLAIN


@pytest.mark.parametrize(("lost", "wounds"), [(0, 4 * PLAIN), (1, 2 * PLAIN)])
def test_a_leaders_gift_dies_with_the_leader(lost, wounds):
    models = [group(gun(), name="Troopers", count=2), group(name="Captain", character=True, lost=lost)]
    red = unit("A", (10, 10), models=models, effects=[effect("+1 attack", from_="Captain")])
    assert mean(start([red], [unit("B", (20, 10), wounds=30)])) == wounds


def test_a_defence_may_be_one_models_alone():
    models = [group(name="Guard"), group(name="Boss", character=True, wounds=9)]
    target = unit("B", (20, 10), models=models, effects=[effect("feel no pain 4+", models="Boss")])
    shots = [start([unit("A", (10, 10), gun(*abilities))], [target]) for abilities in ([], ["precision"])]
    assert [*map(mean, shots)] == [PLAIN, PLAIN / 2]


def test_an_army_rule_marks_one_enemy_until_the_next_command_phase():
    oath = effect("reroll hits", when="command phase", target="enemy", for_="army", lasts="round")
    red = [unit("A", (10, 10), gun()), unit("C", (10, 14), gun())]
    battle = start(red, [unit("B", (20, 10), wounds=30), unit("D", (20, 14), wounds=30)], reds={"effects": [oath]})
    battle.apply(ability("A", "B"))
    assert [mean(battle, *pair) for pair in ("AB", "CB", "AD")] == [4 / 9, 4 / 9, PLAIN]
    assert mean(end_turns(battle)) == 4 / 9
    assert mean(end_turns(battle)) == PLAIN
    battle.apply(Order("wait", "C"))
    assert "not the moment" in battle.refusal(ability("A", "B"))


def test_once_a_battle():
    battle = skip_to(duel([effect("+2 attacks", when="shooting", uses="once a battle")]), "shooting")
    assert mean(battle) == PLAIN
    assert mean(give(battle, ability("A"))) == 3 * PLAIN
    assert mean(battle, melee=True) == PLAIN
    assert mean(skip_to(end_turns(battle, 2), "shooting")) == PLAIN
    assert "as often" in battle.refusal(ability("A"))


def test_a_players_own_stratagem_costs_points_and_may_be_named_by_a_condition():
    own = effect("+1 attack", name="Fury", cost=2, when="shooting")
    reds = {"effects": [own], "command_points": 1}
    battle = skip_to(duel([effect("+1 damage", if_="during Fury")], reds=reds), "shooting")
    assert mean(give(battle, stratagem("A", "fury"))) == 4 * PLAIN
    assert battle.command_points == (0, 1)


def test_effects_work_under_the_classic_rules_with_no_command_points():
    red = unit("A", (10, 10), gun(), effects=[effect("+1 attack")])
    battle = Battle(scenario([red], [unit("B", (20, 10), wounds=30)]))
    assert mean(battle) == 2 * PLAIN and battle.command_points == (0, 0)


def test_ratings_know_of_effects_so_the_script_picks_the_right_target():
    def target(effects):
        blue = [unit("Foot", (20, 10), wounds=10, points=120), tank("Tank", (10, 20))]
        return script_order(
            start([unit("A", (10, 10), gun(), effects=effects), ANCHOR | {"points": 3000}], blue, phase="shooting")
        ).target

    assert target([]) == "Foot"
    assert target([effect("reroll hits", "reroll wounds", if_="target has keyword vehicle")]) == "Tank"


@pytest.mark.parametrize(("phrase", "blows"), [("fights on death", 6), ("fights on death 4+", 3)])
def test_the_slain_strike_back_if_they_have_yet_to_fight(phrase, blows):
    red = unit("A", (10, 10), deadly(blade()), wounds=30)
    battle = start([red], [unit("B", (12.01, 10), blade(), count=6, effects=[effect(phrase)])], phase="fight")
    until_fights(battle)
    lost = share(lambda after: 30 - after.unit("A").wounds, battle, Order("fight", "A", "B"), tries=500)
    assert lost == pytest.approx(blows * PLAIN, rel=0.12)
