"""Abilities get their effects on import, and a player's corrections last."""

from pathlib import Path

import pytest

from planner.scenario import limits
from planner.scenario.effects.effect import core_stratagems
from planner.scenario.files import load_army
from tests.importing.lists import as_json, hero, read, roster

SUITS = """\
Dawn patrol (500 Points)

T’au Empire
Retaliation Cadre (3 Detachment Points)

Attached unit 1

Commander Farsight (85 Points)
  • Attached as: Leader (Character)

Crisis Sunforge Battlesuits (150 Points)
  • Attached as: Bodyguard

OTHER DATASHEETS

Crisis Sunforge Battlesuits (150 Points)

Commander Shadowsun (100 Points)
"""
LED, ALONE, DRAFT = "Crisis Sunforge Battlesuits 1", "Crisis Sunforge Battlesuits 2", "Hero of the Empire (Aura)"
ARMY = Path("army.yaml")


def effects(name, unit=None, army=None):
    army = army or load_army(ARMY)
    holder = next(each for each in army.units if each.name == unit) if unit else army
    return [effect for effect in holder.effects if effect.name == name]


def edit(old, new):
    text = ARMY.read_text(encoding="utf-8")
    assert old in text
    ARMY.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def imported(warplan):
    def run(text=SUITS, *options):
        Path("list.txt").write_text(text, encoding="utf-8")
        return warplan("import", "list.txt", "-o", ARMY, *options)

    assert run().code == 0
    return run


def test_sunforge_suits_reroll_against_monsters_and_vehicles():
    (effect,) = effects("Sunforge", ALONE, read(SUITS)[0])
    words = "when shooting, if target has keyword monster/vehicle: reroll wounds, reroll damage"
    assert (effect.in_words(), effect.draft) == (words, False)


def test_what_a_leader_or_a_bodyguard_gives_ends_with_it():
    army = read(SUITS)[0]
    assert effects("Way of the Short Blade", LED, army)[0].givers == ["Commander Farsight"]
    assert effects("Sunforge", LED, army)[0].givers == [it.name for it in army.units[0].models if not it.character]


def test_a_leaders_own_bonus_does_not_reach_its_unit():
    text = (
        "Orks\nAttached unit 1\nWarboss (85 Points)\n• Attached as: Leader\nBoyz (90 Points)\n• Attached as: Bodyguard"
    )
    assert effects("Might is Right", "Boyz", read(text)[0])[0].models == ["Warboss"]


def test_gear_of_some_models_in_a_group_is_not_given_to_all():
    text = "T’au Empire\nBroadside Battlesuits (180 Points)\n• 2x Broadside Shas’ui\n  ◦ {}x Weapon support system"
    marks = [{it.name: it.status for it in read(text.format(n))[1].abilities}["Weapon Support System"] for n in (1, 2)]
    assert marks == ["ignored", "modelled"]


def test_a_weapon_ability_with_a_condition_holds_for_that_weapon_on_that_condition():
    (unit,) = read("Orks\nTrukk (70 Points)\n• 1x Big shoota")[0].units
    (effect,) = [each for each in unit.effects if each.name.startswith("lethal hits")]
    assert effect.in_words() == "if target not has keyword monster/vehicle, for Big shoota: lethal hits"


@pytest.mark.parametrize(("chapter", "changes"), [("Ultramarines", 2), ("Space Wolves", 1)])
def test_a_roster_gets_the_corrections_without_the_dataset(no_dataset, chapter, changes):
    tree = roster(hero(keywords=["Adeptus Astartes", chapter], rules=["Oath of Moment"]))
    tree["forces"][0]["rules"] = [{"name": "Oath of Moment"}]
    army, audit = read(as_json(tree))
    assert (len(army.effects[0].do), army.units[0].effects, audit.credit) == (changes, [], None)
    assert [(each.name, each.unit) for each in audit.abilities] == [("Oath of Moment", None)]


def test_what_is_over_a_limit_is_ignored_and_the_audit_says_so():
    captain = hero(keywords=["Adeptus Astartes"], rules=["Finest Hour"])
    audit = read(as_json(roster(*[captain] * 60)))[1]
    room = limits.CHOSEN_EFFECTS - len(core_stratagems())
    assert [each.status for each in audit.abilities] == ["modelled"] * room + ["ignored"] * (60 - room)
    assert "limit" in audit.abilities[-1].note


def test_an_effect_that_depends_on_a_missing_one_is_ignored():
    (ability,) = read(as_json(roster(hero(keywords=["Orks"], rules=["Even More Dakka"]))))[1].abilities
    assert (ability.status, "waaagh" in ability.note) == ("ignored", True)


def test_the_audit_and_the_file_give_each_ability_the_same_mark_and_words(imported, warplan):
    audit = imported(SUITS, "--json").json
    found = {each["name"]: each for each in audit["abilities"]}
    marks = [found[name]["status"] for name in ("Sunforge", "Bonded Heroes", DRAFT, "Puretide’s Teachings")]
    assert marks == ["modelled", "modelled", "draft", "ignored"]
    assert "Sunforge" not in audit["units"][0]["unmodelled"]
    assert warplan("effects", ARMY, "--json").json["abilities"] == audit["abilities"]
    for shown in (imported().out, warplan("effects", ARMY).out):
        assert f"modelled  Sunforge [{ALONE}]: when shooting, if target has keyword monster/vehicle" in shown
        assert f"ignored   Puretide’s Teachings [{LED}]: it changes what a stratagem costs" in shown


def test_check_warns_only_of_what_is_ignored_and_names_the_drafts(imported, warplan):
    result = warplan("check", ARMY)
    assert ("'Sunforge'" in result.err, "'Puretide’s Teachings'" in result.err) == (False, True)
    assert DRAFT in result.out.partition("Drafts, which apply unchecked:")[2]


def test_an_import_over_its_own_file_changes_nothing(imported):
    before = ARMY.read_bytes()
    imported()
    assert ARMY.read_bytes() == before


def test_corrections_by_command_survive_two_imports(imported, warplan):
    ruse = "name: Ruse, cost: 1, when: shooting, do: lethal hits"
    warplan("effects", ARMY, "--accept", "hero of the empire", "--ignore", "Bonded Heroes", "--add", "--set", ruse)
    warplan("effects", ARMY, "--unit", LED, "--set", "name: sunforge, when: shooting, do: +1 to wound")
    for _ in range(2):
        imported()
        assert not effects(DRAFT, "Commander Shadowsun")[0].draft
        assert (effects("Bonded Heroes"), effects("Ruse")[0].cost) == ([], 1)
        assert [effects("Sunforge", unit)[0].do[0] for unit in (LED, ALONE)] == ["+1 to wound", "reroll wounds"]
        assert effects("Sunforge", LED)[0].givers


def test_a_line_that_is_edited_or_deleted_stays_so(imported):
    edit("do: reroll hit 1s", "do: reroll hits")
    lines = ARMY.read_text(encoding="utf-8").splitlines(keepends=True)
    edit(next(line for line in lines if "{name: Way of the Short Blade" in line), "")
    assert "(corrected)" in imported().out
    assert (effects(DRAFT, "Commander Shadowsun")[0].do, effects("Way of the Short Blade", LED)) == (
        ["reroll hits"],
        [],
    )


def test_a_correction_follows_its_ability_into_a_changed_list(imported, warplan):
    warplan("effects", ARMY, "--unit", LED, "--set", "name: Sunforge, do: +1 to wound")
    warplan("effects", ARMY, "--set", "name: Way of the Short Blade, do: +1 to hit")
    result = imported("T’au Empire\nCrisis Sunforge Battlesuits (150 Points)")
    assert [each.in_words() for each in effects("Sunforge", "Crisis Sunforge Battlesuits")] == ["+1 to wound"]
    assert "your correction of 'Way of the Short Blade', which has no place in this list" in result.out


def test_an_ability_that_the_player_adds_stays_and_a_renamed_unit_is_no_correction(imported):
    edit("abilities: [For the Greater Good,", "abilities: [Luck, For the Greater Good,")
    edit("\neffects:\n", "\neffects:\n  - {name: Luck, for: army, do: reroll charges}\n")
    edit(f"name: {LED}", "name: The Eight")
    assert [each["name"] for each in imported(SUITS, "--json").json["abilities"] if each["corrected"]] == ["Luck"]


def test_what_holds_only_during_an_ignored_ability_goes_with_it(imported, warplan):
    imported("Orks\nBig Mek with Shokk Attack Gun (80 Points)")
    assert warplan("effects", ARMY, "--ignore", "Waaagh").code == 0
    assert [each.do for each in effects("More Dakka", "Big Mek with Shokk Attack Gun")] == [["ignores cover"]]


def test_an_ability_that_is_deleted_with_its_name_is_imported_afresh(imported, warplan):
    warplan("effects", ARMY, "--ignore", "Bonded Heroes")
    edit(" Bonded Heroes,", "")
    imported()
    assert len(effects("Bonded Heroes")) == 2


def test_a_file_from_before_effects_has_no_corrections(imported):
    lines = ARMY.read_text(encoding="utf-8").partition("\nimported:")[0].splitlines(keepends=True)
    ARMY.write_text("".join(line for line in lines if "do: " not in line), encoding="utf-8")
    imported()
    assert len(effects("Sunforge", ALONE)) == 1


def test_a_file_with_a_broken_correction_is_not_overwritten(imported):
    edit("do: reroll hit 1s", "do: rerol hits")
    before, result = ARMY.read_bytes(), imported()
    assert (result.code, ARMY.read_bytes()) == (2, before)
    assert "army.yaml:" in result.err
    assert "Mend it" in result.err
