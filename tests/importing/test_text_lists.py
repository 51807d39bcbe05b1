"""These read the pinned dataset, so the names are real ones."""

import random
import re

import pytest

from planner.scenario.dataset import records
from planner.scenario.dataset.catalogue import faction_name
from tests.importing.lists import APP_LIST, notes, read, sizes, weapons


def test_a_leader_joins_only_the_one_of_two_identical_squads_that_it_is_listed_with():
    army, audit = read(APP_LIST)
    assert (army.name, sizes(army)) == ("Night raid", [("Boyz 1", 11, 185), ("Boyz 2", 10, 100)])
    assert [(group.name, group.character) for group in army.units[0].models] == [
        ("Warboss", True),
        ("Nob", False),
        ("Boy", False),
    ]
    assert [weapons(unit.models[-1]) for unit in army.units] == [{"Choppa": 9, "Slugga": 9}, {"Choppa": 9, "Shoota": 9}]
    assert (audit.listed.datasheets, audit.listed.models, notes(audit, "ignored")) == (3, 21, [])


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: re.sub(r"(?m)^ +", "", text),
        lambda text: re.sub(r"(?m)^ +[•◦]", "•", text),
        lambda text: re.sub(r"(?m)^ +[•◦] ", "", text),
        lambda text: re.sub("[•◦]", "-", text),
        lambda text: text.replace("     ◦ 9x S", "       9x S").replace("◦", "•"),
        lambda text: text.upper().replace("NIGHT RAID", "Night raid"),
        lambda text: re.sub(r"(?m)^", "> ", text),
        lambda text: re.sub(r"(?m)^", "> > ", text.replace("\n", "\n\n")),
        lambda text: re.sub(r"(?m)^\w.*", r"**\g<0>**", text),
        lambda text: re.sub(r"(?m)^(\w[^(\n]*) \(", r"*\1* \\(", text),
        lambda text: text.replace("  ", "&nbsp; "),
        lambda text: text.replace("Attached as:", "Attachée en tant que :").replace("Bodyguard", "Gardes du Corps"),
        lambda text: text.replace("Attached as", "Angeschlossen als").replace("Bodyguard", "Leibwache"),
        lambda text: text.replace("Points", "Punkte").replace("Strike Force", "Einsatzverband"),
        lambda text: text.replace("2,000", "2.000").replace(" Points", "pts"),
    ],
)
def test_however_it_is_saved_or_pasted_a_list_gives_the_same_army(retyped):
    assert read(retyped(APP_LIST))[0] == read(APP_LIST)[0]


def test_a_character_outside_the_attached_units_leads_nobody():
    army, _ = read(APP_LIST.replace("BATTLELINE", "CHARACTERS\n\nMek (45 Points)\n  • 1x Kustom mega-slugga\n"))
    assert sizes(army) == [("Boyz 1", 11, 185), ("Mek", 1, 45), ("Boyz 2", 10, 100)]


def test_notes_above_and_between_the_blocks_are_ignored_and_listed():
    noted = "Bring dice!\n" + APP_LIST.replace("\nBoyz", "\n- Boyz go on the left\n\nBoyz", 1) + "Ask about ruins\n"
    army, audit = read(noted.replace("BATTLELINE", "BATTLELINE\nswap these for Nobz?"))
    assert army == read(APP_LIST)[0]
    assert [(note.line, note.text) for note in audit.notes if note.kind == "ignored"] == [
        (1, "Bring dice!"),
        (15, "- Boyz go on the left"),
        (26, "swap these for Nobz?"),
        (36, "Ask about ruins"),
    ]


@pytest.mark.parametrize(
    ("entry", "size", "clue"),
    [
        ("Nurglings (40 points)\n• 6x Diseased claws and teeth", 6, "its weapons"),
        ("Pink Horrors (140 points)\n• 10x Pink claws\n• 1x Daemonic Icon", 10, None),
        ("Hormagaunts (120 points)", 20, "its points"),
        ("Hormagaunts (1 points)", 10, "the smallest size"),
        ("6x Flamers (130 pts)", 6, None),
    ],
)
def test_models_are_counted_with_no_line_for_them(entry, size, clue):
    army, audit = read(entry)
    assert army.units[0].survivors == size
    clues = [text for text in notes(audit, "guessed") if "number of models" in text]
    assert [clue in text for text in clues] == ([True] if clue else [])


def test_a_mark_is_not_a_weapon_with_that_word_in_its_name():
    army, audit = read(
        "Char1: 1x Daemon Prince of Chaos (190 pts): Warlord, Khorne, Hellforged weapons, Infernal cannon"
    )
    assert weapons(army.units[0].models[0]) == {"Hellforged weapons": 1, "Infernal cannon": 1}
    assert "Khorne" in [each.name for each in audit.abilities]
    assert len(army.units[0].models[0].weapons[0].profiles) == 2


def test_new_recruit_counts_gear_for_each_model():
    army, audit = read("""\
        ++++++++++
        + FACTION KEYWORD: Xenos - T'au Empire
        + TOTAL ARMY POINTS: 300pts
        + NUMBER OF UNITS: 3
        ++++++++++
        Broadside Battlesuits [200 pts]:
        • 1x Broadside Shas'vre: Crushing bulk, Heavy rail rifle, Shield Drone
        • 2x Broadside Shas'ui: Crushing bulk, Heavy rail rifle, 2x Missile Drone (Missile pod)
        11x Kroot Carnivores (65 pts)
        • 1x Long-quill: Close combat weapon, Kroot pistol, Kroot rifle
        • 9x Kroot Carnivore
            8 with Close combat weapon, Kroot rifle
            1 with Close combat weapon, Tanglebomb launcher
        """)
    leader, others = army.units[0].models
    assert (leader.wounds - others.wounds, weapons(others)["Missile Drone"], others.weapons[-1].skill) == (1, 4, 5)
    assert weapons(army.units[1].models[1]) == {"Close combat weapon": 9, "Kroot rifle": 8, "Tanglebomb launcher": 1}
    assert notes(audit, "differs") == [
        "the list says 3 units, but 2 were found",
        "the list says 300 points, but its units add up to 265",
        "its heading says 11 models, but the lines below give 10",
    ]


@pytest.mark.parametrize(
    ("under_leader", "under_squad", "models"),
    [
        ("Leading Genestealers[2]", "Attached to Broodlord", [5, 11]),
        ("Leading Genestealers[2]", "", [5, 11]),
        ("Leading Genestealers", "Attached to Broodlord", [5, 11]),
        ("Attached to Genestealers[2]", "", [5, 11]),
        ("", "Attached to Broodlord", [5, 11]),
        ("Leading Genestealers", "", [1, 5, 10]),
    ],
)
def test_new_recruit_names_the_unit_that_a_leader_joins(under_leader, under_squad, models):
    army, audit = read(f"""\
        Char1: 1x Broodlord (80 pts)
        {under_leader}
        5x Genestealers (75 pts)
        10x Genestealers (140 pts)
          {under_squad}
        """)
    assert [unit.survivors for unit in army.units] == models
    assert any("stands alone" in text for text in notes(audit, "guessed")) == (len(models) == 3)


def test_a_unit_that_the_dataset_lacks_is_named_and_counted():
    army, audit = read("""\
        Orks
        Attached Unit 1
        Warboss (85 points)
        • Attached as: Leader
        Moon Raiders (100 points)
        • Attached as: Bodyguard
        • 2x Chief
        • 2x Club
        2x Sling
        • 8x Raider
        • 8x Club
        8x Bow
        """)
    (missing,) = audit.left_out
    assert (sizes(army), missing.name, missing.line, missing.models) == ([("Warboss", 1, 85)], "Moon Raiders", 5, 10)
    assert (audit.listed.points, audit.imported.points) == (185, 85)
    assert "it stands alone, since Moon Raiders is left out" in notes(audit, "guessed")


def test_a_first_line_is_the_title_only_if_it_cannot_be_a_unit():
    meks = "\n\nMek (45 points)\nMek (45 points)"
    assert sizes(read("Boyz (90 points)" + meks)[0])[0] == ("Boyz", 10, 90)
    assert read("Moon Buggy (90 points)\n• 1x Ram" + meks)[1].left_out[0].name == "Moon Buggy"
    assert read("Boyz (2000 points)" + meks)[0].name == "Boyz"


def test_a_list_may_be_named_after_a_datasheet():
    army, audit = read("Strike team (270 Points)\nOrks\n\nBoyz (90 points)\nBoyz (90 points)\nBoyz (90 points)")
    assert (army.name, audit.listed.datasheets, audit.listed.points) == ("Strike team", 3, 270)


def test_a_profile_does_not_repeat_its_weapons_name():
    army, _ = read("Hellblaster Squad (110 Points)")
    (gun,) = [weapon for weapon in army.units[0].models[-1].weapons if weapon.name == "Plasma Incinerator"]
    assert [profile.name for profile in gun.profiles] == ["Standard", "Supercharge"]


def test_a_shortened_list_gets_the_weapons_that_go_without_saying():
    army, audit = read("1x Gladiator Lancer (160 pts): 2 Storm Bolters")
    carried = weapons(army.units[0].models[0])
    assert (carried["Storm bolter"], carried["Lancer laser destroyer"]) == (2, 1)
    assert any("Lancer laser destroyer" in text for text in notes(audit, "guessed"))


def test_gear_that_the_datasheet_lacks_is_borrowed_or_dropped_but_always_named():
    army, audit = read("Orks\nMek (45 points)\n• 1x Kustom mega-sluga\n• 1x Big shoota\n• 1x Rubber chicken")
    assert set(weapons(army.units[0].models[0])) == {"Kustom Mega-Slugga", "Big shoota", "Mek’s Toolz"}
    assert notes(audit, "dropped") == ["'Rubber chicken', which is not on its datasheet"]
    assert all(name in " ".join(notes(audit, "guessed")) for name in ("mega-sluga", "Big shoota", "Toolz"))


def test_wargear_counts_only_if_it_is_listed():
    listed = "Commander in Coldstar Battlesuit (95 points)\n• 1x Battlesuit fists\n• 1x Fusion blaster\n"
    army, audit = read(f"{listed}\n{listed}• 1x Shield Generator")
    assert [unit.models[0].invulnerable for unit in army.units] == [None, 4]
    assert all("Shield Generator" not in unit.unmodelled for unit in audit.units)


def test_a_datasheet_of_several_factions_is_that_of_the_lists_own():
    units = [read(f"{faction}\nChaos Rhino (75 points)")[0].units[0] for faction in ("Death Guard", "World Eaters")]
    assert [unit.keywords[-1] for unit in units] == ["death guard", "world eaters"]
    guessed = notes(read("Chaos Rhino (75 points)")[1], "guessed")
    assert any("several factions" in text for text in guessed)
    assert "no base size is given; 100 mm is the default for its kind" in guessed


def test_an_ability_with_a_condition_is_not_taken_for_the_plain_one():
    army, audit = read("Orks\n10x Boyz (90 pts)\n5x Tankbustas (140 pts)\nDeff Dread (120 pts)")
    assert "lethal hits (not against Monster/Vehicle)" in [each.name for each in audit.abilities]
    assert any("Hunter" in text for text in notes(audit, "dropped"))
    assert "damage reduction 1" in army.units[2].abilities


def test_the_datasets_datasheets_import_at_a_legal_size():
    for unit in random.Random(0).sample(records("units"), 150):
        army, audit = read(f"{faction_name(unit['faction_id'])}\n{unit['name']} (10 points)")
        assert (army.units[0].name, audit.left_out, notes(audit, "differs")) == (unit["name"], [], [])
        assert unit["model_count"]["min"] <= army.units[0].survivors <= unit["model_count"]["max"]
