"""Each list builder has its own way to write models and gear. These read the pinned dataset."""

from textwrap import dedent

import pytest

from tests.importing.lists import notes, read, sizes, weapons

SQUAD = {"Choppa": 9, "Slugga": 9}, {"Power Klaw": 1, "Slugga": 1}


def groups(text):
    army, audit = read(text)
    assert notes(audit, "dropped") == notes(audit, "differs") == []
    return army.units[0].models


@pytest.mark.parametrize(
    "text",
    [
        "Boyz [90 points]\n\t• 1 Nob with Power klaw and Slugga\n\t• 9 Boyz with Choppa and Slugga",
        "Boyz [90 pts]:\n• 1x Nob (Power klaw & Slugga)\n• 9x Boy w/ Choppa and Slugga",
        "+ Battleline +\n\nBoyz [90pts]\n. Nob\n. . Power klaw and Slugga\n. 9x Boy: 9x Choppa, 9x Slugga",
        "Orks Boyz (90 pts)\n• A: 10 models\n  • Nob\n    • Power klaw, Slugga\n  • 9x Boy\n    • 9x Choppa, 9x Slugga",
        "10x Boyz (90 pts)\n• 1x Nob\n  • Power klaw\n  • Slugga\n  • Nob\n• 9x Boy\n  9 with Choppa\n    • Slugga",
    ],
)
def test_every_layout_gives_the_same_squad(text):
    nob, boyz = groups(text)
    assert (boyz.count, (weapons(boyz), weapons(nob))) == (9, SQUAD)


@pytest.mark.parametrize(
    "gear",
    [
        ": Armoured tracks, Twin guns (2x Combi-bolter), Havoc launcher",
        "\n• Armoured tracks, 2 Combi-bolters and Havoc launcher",
        "\n• Guns and tracks\n  • 2x Combi-bolter\n  • Armoured tracks\n• Havoc launcher (+10 pts)",
        "\nWeapons: Armoured tracks, Combi-bolter x2, Havoc launcher",
    ],
)
def test_a_heading_over_gear_is_no_model(gear):
    (rhino,) = groups(f"World Eaters Rhino [85 pts]{gear}")
    assert weapons(rhino) == {"Armoured tracks": 1, "Combi-bolter": 2, "Havoc launcher": 1}


def test_a_weapon_with_and_in_its_name_stays_whole():
    (beast,) = groups("Psychophage [110 points]\n• Psychoclastic torrent and Talons and betentacled maw")
    assert [name.lower() for name in weapons(beast)] == ["psychoclastic torrent", "talons and betentacled maw"]


def test_a_drone_named_with_its_gun_is_one_drone():
    (ethereal,) = groups("Ethereal (50 points)\n• 1x Honour stave\n• 1x Gun drone with twin pulse carbine")
    assert weapons(ethereal)["Gun Drone"] == 1


def test_a_double_spaced_list_keeps_its_links():
    text = "1x Broodlord (80 pts)\nLeading Genestealers\n\n5x Genestealers (75 pts)\n"
    assert sizes(read(text.replace("\n", "\n\n"))[0]) == [("Genestealers", 6, 155)]


def test_a_leader_may_point_to_the_next_unit():
    text = (
        "----Attached Unit A [155 pts]----\nBroodlord [80 pts]\n↳ Attached to:\n\nGenestealers [75 pts]\n5x Genestealer"
    )
    assert sizes(read(text)[0]) == [("Genestealers", 6, 155)]


@pytest.mark.parametrize(
    "gear",
    [
        "2 with Boltgun, Power weapon\n1 with Combi-weapon, Power weapon\n1 with Astartes shield, Power weapon",
        "◦ 3x Astartes shield\n◦ 3x Power weapon\n◦ 1x Deathwatch thunder hammer",
        "◦ 1x Astartes shield\n◦ 2x Power weapon\n◦ 2x Deathwatch thunder hammer",
    ],
)
def test_shields_leave_no_model_unarmed(gear):
    models = (
        read(f"Deathwatch Veterans (100 pts)\n• 1x Watch Sergeant\n• 4x Deathwatch Veteran\n{gear}")[0].units[0].models
    )
    for group in models:
        assert sum(each.count or group.count for each in group.weapons if not each.profiles[0].range) == group.count
    (shielded,) = [group for group in models if group.invulnerable]
    assert "power weapon" in map(str.lower, weapons(shielded))


@pytest.mark.parametrize(
    ("unit", "gear", "stats"),
    [
        ("Lieutenant", "Storm Shield", {"wounds": 4, "invulnerable": 4}),
        ("Wolf Guard Battle Leader", "Storm Shield", {"wounds": 6, "invulnerable": 4}),
        ("Keeper of Secrets", "Shining Aegis", {"save": 3}),
        ("Ethereal", "Hover Drone", {"move": 10}),
    ],
)
def test_wargear_changes_a_profile_as_it_does_on_that_datasheet(unit, gear, stats):
    (model,) = read(f"{unit} (80 points)\n• 1x {gear}")[0].units[0].models
    assert {stat: getattr(model, stat) for stat in stats} == stats


def test_a_model_has_the_close_combat_weapon_that_its_datasheet_forgets():
    assert all("Close combat weapon" in weapons(group) for group in groups("Scout Squad (70 points)"))


def test_replaced_guns_do_not_come_back_with_the_melee_weapon():
    (knight,) = groups("Imperial Knights\n1x Armiger Moirax (150 pts): 2x Conversion beam cannon")
    assert weapons(knight) == {"Conversion beam cannon": 2, "Armoured feet": 1}


def test_the_audit_names_army_rules_and_draft_bases():
    _, audit = read(
        dedent("""\
        Raid (2000 points)
        Necrons
        Awakened Dynasty (3 Detachment Points)

        Doomsday Ark (200 points)
        """)
    )
    assert [each.name for each in audit.abilities[:2]] == ["Reanimation Protocols", "Command Protocols"]
    assert audit.unmodelled == audit.choices == ["Awakened Dynasty"]
    assert any("base size as a draft" in text for text in notes(audit, "guessed"))


def test_a_list_copied_from_a_web_page_has_points_against_its_names():
    assert sizes(read("Strike Squad115 Points\n• 1x Justicar\n• 4x Grey Knight")[0]) == [("Strike Squad", 5, 115)]


def test_a_unit_may_begin_on_its_leaders_line():
    text = "5x Genestealers [75 pts]\nBroodlord [80 pts]:\n• Leading: Genestealers [140 pts]:\n• 10x Genestealer"
    assert sizes(read(text)[0]) == [("Genestealers 1", 5, 75), ("Genestealers 2", 11, 220)]


def test_a_short_layout_leaves_out_fixed_weapons():
    assert {"Singing spear", "Eldritch Storm"} < weapons(groups("1x Farseer (80 pts): Singing Spear")[0]).keys()


def test_a_gun_in_a_models_name_counts_beside_other_gear():
    text = "Stealth Battlesuits [100 pts]:\n• 4x Stealth Shas'ui\n• 1x Stealth Shas'ui w/ fusion blaster: Homing beacon"
    assert weapons(groups(text)[0]) == {"Burst cannon": 4, "Fusion blaster": 1, "Battlesuit fists": 5}


def test_a_shield_takes_only_the_gun_that_comes_with_it():
    gear = "9x Close combat weapon", "1x Endurant Shield", "1x Meltagun", "1x Navis heavy shotgun", "7x Navis shotgun"
    text = "Imperial Navy Breachers (90 Points)\n• 1x Navis Sergeant-at-Arms\n• 9x Navis Armsman\n  ◦ " + "\n  ◦ ".join(
        gear
    )
    assert weapons(groups(text)[1]) == {"Close combat weapon": 1, "Navis heavy shotgun": 1}
