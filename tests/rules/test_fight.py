from planner.rules.orders import Order
from tests.builders import blade, deadly, unit
from tests.rules.playing import END, broken_rule, last_step, play, skip_to, start


def fighter(name, at, **keys):
    return unit(name, at, blade(), wounds=20, **keys)


def fight(name, target):
    return Order("fight", name, target)


def order_of_blows(battle):
    names = ""
    while name := skip_to(battle, "fight").next_unit:
        names += name
        battle.apply(battle.legal_orders()[0])
    return names


def duels(pairs, first=""):
    """Each pair of letters is a Red and a Blue unit in contact. Those named in `first` fight first."""
    return [
        [
            fighter(pair[side], (10 + side, 5 + 6 * row), abilities=["fights first"] * (pair[side] in first))
            for row, pair in enumerate(pairs.split())
        ]
        for side in (0, 1)
    ]


def test_the_sides_alternate_from_the_active_one():
    assert order_of_blows(start(*duels("AX BY"))) == "AXBY"
    assert order_of_blows(start(*duels("AX BY"), to_move="Blue")) == "XAYB"


def test_fights_first_comes_before_the_rest_and_the_active_side_starts_both_steps():
    assert order_of_blows(start(*duels("AX BY", first="Y"))) == "YAXB"
    assert order_of_blows(start(*duels("AX BY", first="B"))) == "BAXY"
    assert order_of_blows(start(*duels("AX BY", first="BXY"))) == "BXYA"


def test_a_charger_fights_first():
    red, blue = duels("AX")
    battle = play(start([*red, fighter("C", (30, 5))], [*blue, fighter("Z", (35, 5))]), Order("charge", "C", "Z"))
    assert broken_rule(skip_to(battle, "fight"), fight("A", "X")) == "FIRST_STRIKES"
    assert order_of_blows(battle) == "CAXZ"


def test_what_the_referee_refuses_in_a_fight():
    battle = start(*duels("AX BY"), phase="fight")
    assert broken_rule(battle, END) == broken_rule(battle, Order("wait", "A")) == "MUST_FIGHT"
    assert broken_rule(battle, fight("X", "A")) == "WRONG_SIDE"
    assert broken_rule(battle, fight("A", "Y")) == "TARGET_NOT_ENGAGED"
    assert broken_rule(play(battle, fight("A", "X"), fight("X", "A")), fight("A", "X")) == "ALREADY_ACTED"


def test_the_dead_do_not_strike_back():
    battle = start([unit("A", (10, 10), deadly(blade()))], [fighter("B", (11, 10))])
    assert order_of_blows(battle) == "A"
    assert not battle.unit("A").engaged


def test_an_unarmed_unit_does_not_hold_up_the_phase():
    battle = start([unit("A", (10, 10), wounds=9)], [fighter("B", (11, 10))])
    assert order_of_blows(battle) == "B"
    assert broken_rule(battle, END) is None


def test_each_model_uses_its_best_weapon_and_those_with_extra_attacks():
    weapons = [
        blade(name="Fists"),
        blade(name="Sword", attacks=2),
        blade(name="Hammer", count=1, damage=5),
        blade("extra attacks", name="Tail"),
    ]
    battle = start([unit("A", (10, 10), *weapons, count=6)], [unit("B", (13, 10), wounds=50)], seed=1)
    volleys = last_step(play(battle, fight("A", "B"))).volleys
    assert {volley.weapon: volley.attacks for volley in volleys} == {"Sword": 10, "Hammer": 1, "Tail": 6}
