"""Effects on movement and control, and those that happen once."""

import pytest

from planner import Order
from tests.builders import blade, group, gun, objective, tank, unit
from tests.effects.playing import ability, at_window, effect, give, stratagem, until_fights
from tests.rules.playing import broken_rule, share
from tests.tournament.playing import ANCHOR, carrier, end_turns, play, skip_to, start, texts

FOE = unit("B", (30, 10), gun(), blade(), wounds=30)
ADVANCE = Order("advance", "A", to=(19, 10))
HILL = {"objectives": [objective("Hill", (10, 10))]}


def ours(*effects, at=(10, 10), **keys):
    return unit("A", at, gun(), blade(), effects=list(effects), **keys)


@pytest.mark.parametrize(("phrases", "inches"), [(["+2 move"], 8), (['move 10"'], 10), (['move 10"', "-2 move"], 8)])
def test_move(phrases, inches):
    battle = start([ours(effect(*phrases))])
    assert [broken_rule(battle, Order("move", "A", to=(10 + inches + more, 10))) for more in (0, 0.1)] == [
        None,
        "TOO_FAR",
    ]


@pytest.mark.parametrize(
    ("phrase", "chance"),
    [("+1 to advance", 4 / 6), ("reroll advances", 3 / 4), ('advances 6"', 1), ("+1 control", 1 / 2)],
)
def test_an_advance_of_four(phrase, chance):
    battle, order = start([ours(effect(phrase))]), Order("advance", "A", to=(20, 10))
    assert battle.chance(order) == pytest.approx(chance)
    assert share(lambda after: after.unit("A").at == (20, 10), battle, order, tries=600) == pytest.approx(
        chance, abs=0.06
    )


@pytest.mark.parametrize(
    ("own", "theirs", "ways"),
    [
        ("+1 control", "cover", 15),
        ("+2 to charge", "cover", 26),
        ("reroll charges", "cover", 23.75),
        ("+1 control", "-2 to be charged", 6),
    ],
)
def test_a_charge_of_eight(own, theirs, ways):
    battle = start([ours(effect(own))], [FOE | {"at": (19, 10), "effects": [effect(theirs)]}], phase="charge")
    order = Order("charge", "A", "B")
    assert battle.chance(order) == pytest.approx(ways / 36)
    assert share(lambda after: after.unit("A").engaged, battle, order, tries=600) == pytest.approx(ways / 36, abs=0.06)


@pytest.mark.parametrize("action", ["shoot", "charge"])
@pytest.mark.parametrize(("move", "at"), [("advancing", 26), ("falling back", 12)])
def test_attacks_after_an_advance_or_a_retreat(action, move, at):
    order = ADVANCE if move == "advancing" else Order("fall-back", "A", to=(6, 10))

    def refusal(phrase):
        battle = play(start([ours(effect(phrase))], [FOE | {"at": (at, 10)}]), order)
        return skip_to(battle, Order(action).phase).refusal(Order(action, "A", "B"))

    assert refusal(f"{action}s after {move}") is None
    assert refusal(f"{'charges' if action == 'shoot' else 'shoots'} after {move}")


def test_a_lone_operative_on_a_condition():
    hides = effect("lone operative", if_='within 3" of a friend')
    for x, rule in ((33, "LONE_OPERATIVE"), (40, None)):
        battle = start([ours()], [FOE | {"effects": [hides]}, unit("Friend", (x, 10))], phase="shooting")
        assert broken_rule(battle, Order("shoot", "A", "B")) == rule


def test_control():
    rival = unit("B", (13.5, 10), control=2)
    assert [start([ours(effect(f"+{more} control"))], [rival], **HILL).controller("Hill") for more in (1, 2)] == [
        None,
        "Red",
    ]


def test_a_kept_objective_stays_ours_until_the_enemy_takes_it():
    battle = start([ours(effect("keeps objectives", when="command phase"))], [unit("B", (10, 19))], **HILL)
    end_turns(play(battle, Order("move", "A", to=(10, 4.1))))
    assert battle.controller("Hill") == "Red"
    end_turns(play(battle, Order("move", "B", to=(10, 13.2))), 2)
    assert play(battle, Order("move", "B", to=(10, 19))).controller("Hill") is None


def test_healing_and_returning_models_by_themselves():
    models = [group(count=4, lost=2, wounds=3, wounds_lost=2, leadership=2), group(character=True, lost=1)]
    effects = [effect("heals 1", when="command phase"), effect("returns 3 models", name="Rise", when="command phase")]
    battle = start([unit("A", (10, 10), models=models, effects=effects)])
    assert (battle.unit("A").models, battle.unit("A").wounds) == (4, 11)
    assert texts(battle, "effect") == ["A heals 1, by Gift", "A returns 3 models, by Rise"]


def test_mortal_wounds_with_a_die_for_each_model():
    hammer = effect("1 mortal wound", when="after charging", target='enemy within 2"', roll="3+ for each model")
    battle = play(start([ours(hammer, count=6)], [FOE | {"at": (15, 10)}]), Order("charge", "A", "B"))
    assert battle.decision.moment == "after charging"
    assert give(battle.copy(), ability("A", "B")).unit("B").wounds == 26
    lost = [30 - give(battle.copy(seed=seed), ability("A", "B")).unit("B").wounds for seed in range(300)]
    assert sum(lost) / 300 == pytest.approx(4, abs=0.25) and max(lost) == 6


def test_an_aura_of_mortal_wounds_spares_those_who_feel_none():
    blue = [
        FOE | {"at": (14, 10)},
        unit("C", (10, 14), wounds=30, effects=[effect("feel no pain 4+")]),
        unit("D", (30, 30)),
    ]
    battle = start(
        [ours(effect("4 mortal wounds", when="movement ends", for_='enemies within 6"'))], blue, phase="shooting"
    )
    assert [unit.wounds for unit in battle.army(1)] == [26, 28, 1]


def test_a_move_after_shooting_forbids_a_charge():
    battle = play(
        start([ours(effect('moves 6"', when="after shooting"))], [FOE | {"at": (20, 10)}]), Order("shoot", "A", "B")
    )
    give(battle, ability("A"))
    assert broken_rule(battle, Order("move", "A", to=(16.1, 10))) == "TOO_FAR"
    assert broken_rule(battle, Order("end-phase")) == "FOLLOW_UP"
    give(battle, Order("move", "A", to=(16, 10)))
    assert broken_rule(skip_to(battle, "charge"), Order("charge", "A", "B")) == "BUSY"


def test_leaving_the_table_as_the_enemys_turn_ends():
    battle = start([ours(effect("goes into reserve", when="enemy turn ends"), abilities=["deep strike"]), ANCHOR])
    give(at_window(battle, "enemy turn ends"), ability("A"))
    assert battle.unit("A").location == "reserve"
    assert play(end_turns(battle), Order("arrive", "A", to=(30, 20))).unit("A").at == (30, 20)


def test_other_gains_of_command_points_come_to_one_a_round():
    gains = [effect("gains 1 CP", name=name, when="command phase") for name in ("One", "Two")]
    battle = start([ours(*gains)])
    assert battle.command_points == (2, 1)
    assert end_turns(battle, 2).command_points == (5, 3)


def test_a_forced_test_and_fighting_first():
    shout = effect("battle-shock test at -1", when="fight phase begins", for_='enemies within 2"')
    battle = start([ours(shout)], [FOE | {"at": (11.01, 10), "effects": [effect("fights first")]}], phase="fight")
    until_fights(battle)
    assert battle.unit("B").shocked and battle.next_unit == "B"


def test_one_of_several():
    stances = [effect(each, name=each, when="shooting", one_of="Stance") for each in ("lethal hits", "+1 to hit")]
    battle = give(start([ours(*stances)], [FOE], phase="shooting"), ability("A", name="lethal hits"))
    assert broken_rule(battle, ability("A", name="+1 to hit")) == "USED_UP"


def test_an_ability_may_pick_only_an_enemy_that_the_unit_has_hit():
    marks = effect("-1 to hit", when="after shooting", target="enemy", if_="target hit by it", lasts="round")
    battles = [start([ours(marks)], [FOE, unit("C", (30, 12))], seed=seed) for seed in range(12)]
    for battle in battles:
        hit = play(battle, Order("shoot", "A", "B")).replay().steps[-1].volleys[0].hits > 0
        assert battle.decision.is_reaction == hit
        assert [bool(battle.refusal(ability("A", name))) for name in "BC"] == [not hit, True]
    assert {battle.decision.is_reaction for battle in battles} == {True, False}


@pytest.mark.parametrize(
    ("phrase", "action", "rules"),
    [
        ("+1 control", "move", [None, "BUSY"]),
        ("passengers charge after it moves", "move", [None, None]),
        ("passengers charge after it moves", "advance", ["CANNOT_DISEMBARK", "OFF_THE_TABLE"]),
        ("passengers disembark after it advances", "advance", [None, "BUSY"]),
    ],
)
def test_assault_transports(phrase, action, rules):
    red = [carrier("Truck", (10, 10), effects=[effect(phrase)]), ours(at=None, embarked="Truck")]
    battle, out = play(start(red, [FOE]), Order(action, "Truck", to=(20, 10))), Order("disembark", "A", to=(23, 10))
    refused = broken_rule(battle, out)
    play(battle, *[out] * (not refused))
    assert [refused, broken_rule(skip_to(battle, "charge"), Order("charge", "A", "B"))] == rules


def test_to_fight_next_needs_no_fights_first():
    red = [ours(), unit("C", (10, 30), blade())]
    riposte = effect("fights next", when="after enemy fights")
    blue = [FOE | {"at": (15, 10)}, unit("D", (15, 30), blade(), wounds=30, effects=[riposte])]
    battle = play(start(red, blue), Order("charge", "A", "B"), Order("charge", "C", "D"))
    give(until_fights(battle), Order("fight", "A", "B"), ability("D"), Order("fight", "D", "C"))
    assert battle.next_unit == "C"


def test_a_deeds_conditions_are_about_those_it_reaches():
    heals = effect("heals 1", when="command phase", for_="army", if_="has keyword infantry")
    burns = effect(
        "2 mortal wounds",
        when="moving",
        uses="once a turn",
        for_='enemies within 9"',
        if_="target has keyword infantry",
    )
    red = [tank("Tank", (5, 5), wounds_lost=2), ours(burns, wounds=10, wounds_lost=2)]
    battle = start(red, [FOE | {"at": (15, 10)}, tank("C", (10, 15))], reds={"effects": [heals | {"name": "Mend"}]})
    give(battle, ability("A"))
    assert [each.wounds for side in range(2) for each in battle.army(side)] == [8, 9, 28, 10]


def test_a_passed_test_ends_shock():
    steady = effect("passes battle-shock", when="before battle shock")
    battle = at_window(start([ours()], [FOE | {"shocked": True, "effects": [steady]}]), "before battle shock")
    assert not give(battle, ability("B")).unit("B").shocked


def test_a_units_own_ability_comes_before_a_core_stratagem_of_its_name():
    free = effect("fires overwatch", name="Fire Overwatch", cost=0, when="enemy movement ends")
    battle = at_window(start([ours()], [FOE | {"effects": [free]}]), "enemy movement ends")
    assert give(battle, ability("B", name="Fire Overwatch")).command_points == (1, 1)


def test_each_part_of_a_stratagem_serves_its_own_units_and_a_friendly_target_has_had_its_one():
    parts = [
        effect("heals 1", cost=1, when="moving", target="friend", if_=f"has keyword {each}")
        for each in ("vehicle", "infantry")
    ]
    red = [ours(), unit("C", (20, 10), wounds=5, wounds_lost=2)]
    battle = give(start(red, reds={"effects": parts, "command_points": 1}), stratagem("A", "Gift", "C"))
    assert battle.unit("C").wounds == 4
    assert broken_rule(battle, stratagem("C", "Command Re-roll", roll="advance")) == "NO_STRATAGEM_TARGET"


@pytest.mark.parametrize(
    ("effects", "remedy"),
    [
        ([effect("-1 to hit", for_='enemies within 3"')], "Move it to that unit"),
        ([effect(each, when="enemy movement ends") for each in ('moves 3"', "fires overwatch")], "or rename it"),
        ([effect("goes into reserve", when="enemy turn ends", target="friend")], "for: unit"),
        ([effect("+2 to charge", when="command phase", target="enemy", for_="army")], "Write that part apart"),
        ([effect("1 mortal wound", when="after charging", roll="4+ on 2D3")], "made on D6s"),
        (
            [effect("cover", cost=1, when="moving"), effect("heals 1", when="moving", target="friend")],
            "Put this one first",
        ),
    ],
)
def test_what_the_engine_could_not_honour_is_refused(effects, remedy):
    with pytest.raises(ValueError, match=remedy):
        start([ours()], reds={"effects": effects})
