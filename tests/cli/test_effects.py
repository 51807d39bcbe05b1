"""`warplan effects` on files as people write them."""

import json
from pathlib import Path

import pytest

from planner.scenario.effects.changes import CHANGES
from planner.scenario.effects.moments import WHEN
from planner.scenario.files import load_army

MODELS = "models: [{name: Guard, base: 32, move: 6, toughness: 4, save: 3, wounds: 2, leadership: 6, control: 1}]"
TEXT = f"""\
# My army
units:
  - name: "[bold]Guards"  # the good ones
    points: 10
    abilities: [Keen Eye, Luck, Grit]
    effects:
      # checked on Tuesday
      - {{name: Keen Eye, draft: true, do: +1 to hit}}  # seems strong
      - name: Grit
        draft: true
        do: feel no pain 6+
    {MODELS}
  - {{name: Scouts, points: 5, abilities: [Luck], {MODELS}}}
"""
ARMY = Path("army.yaml")


@pytest.fixture(autouse=True)
def army(in_an_empty_folder):
    ARMY.write_text(TEXT)


def marks(warplan):
    return [(each["name"], each["status"]) for each in warplan("effects", ARMY, "--json").json["abilities"]]


def test_it_shows_each_ability_and_writes_nothing(warplan):
    out = warplan("effects", ARMY).out
    assert "draft     Keen Eye [[bold]Guards]: +1 to hit" in out
    assert "ignored   Luck [[bold]Guards, Scouts]" in out
    assert ARMY.read_text() == TEXT


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_a_correction_touches_only_its_own_lines(warplan, ending, encoding):
    ARMY.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert warplan("effects", ARMY, "--accept", "keen eye", "--ignore", "Grit").code == 0
    wanted = TEXT.replace("draft: true, ", "").replace("      - name: Grit\n        draft: true\n", "")
    wanted = wanted.replace("        do: feel no pain 6+\n", "")
    assert ARMY.read_bytes() == wanted.replace("\n", ending).encode(encoding)


def test_ignoring_the_drafts_keeps_the_comments_and_what_is_accepted(warplan):
    warplan("effects", ARMY, "--ignore-drafts", "--accept", "Grit")
    assert marks(warplan)[:3] == [("Keen Eye", "ignored"), ("Luck", "ignored"), ("Grit", "modelled")]
    assert [line for line in ("# checked on Tuesday", "# seems strong") if line not in ARMY.read_text()] == []


def test_the_last_effect_may_go_and_another_come(warplan):
    warplan("effects", ARMY, "--ignore-drafts")
    warplan("effects", ARMY, "--set", "name: Grit, do: cover")
    assert [each.do for each in load_army(ARMY).units[0].effects] == [["cover"]]


@pytest.mark.parametrize("as_json", [False, True])
def test_set_reaches_every_unit_with_the_ability_and_may_be_given_twice(warplan, as_json):
    if as_json:
        ARMY.write_text(load_army(ARMY).model_dump_json(exclude_defaults=True, indent=2))
    parts = ["{name: LUCK, do: reroll charges}", 'name: Luck, if: target within 9", do: [lance, +1 to hit]']
    warplan(
        "effects", ARMY, "--set", parts[0], "--set", parts[1], "--add", "--set", "name: Creed, for: army, do: cover"
    )
    army = load_army(ARMY)
    assert [[each.do[0] for each in unit.effects if each.name == "Luck"] for unit in army.units] == [
        ["reroll charges", "lance"]
    ] * 2
    assert [each.name for each in army.effects] == ["Creed"]
    assert not as_json or json.loads(ARMY.read_text())["effects"][0]["for"] == "army"


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["--accept", "Keen Eyed"], "Did you mean 'Keen Eye'?"),
        (["--accept", "Luck"], "Write it with --set"),
        (["--ignore", "Grit", "--unit", "Scout squad"], "no unit named 'Scout squad'"),
        (["--ignore", "Grit", "--unit", "scouts"], "Scouts has no ability named 'Grit'"),
        (["--set", "name: Ruse, do: lance"], "give --add"),
        (["--set", "name: Luck, do: lanse"], "Did you mean 'lance'?"),
        (["--set", "Luck"], "For example: --set 'name:"),
        (["--set", "name: [Luck"], "For example: --set 'name:"),
        (["--ignore", "Grit", "--set", "name: Luck, from: Boss, do: lance"], "no model named 'Boss'"),
        (["--phrases", "--ignore", "Grit"], "a command of its own"),
    ],
)
def test_a_bad_correction_names_the_remedy_and_leaves_the_file(warplan, arguments, remedy):
    result = warplan("effects", ARMY, *arguments)
    assert (result.code, result.out, ARMY.read_text()) == (2, "", TEXT)
    assert remedy in result.err


def test_one_of_two_units_that_share_their_text_is_not_changed_in_silence(warplan):
    text = TEXT.replace("    effects:", "    effects: &shared").replace("abilities: [Luck]", "effects: *shared")
    ARMY.write_text(text)
    result = warplan("effects", ARMY, "--unit", "[bold]Guards", "--ignore", "Grit")
    assert (result.code, "aliases" in result.err, ARMY.read_text()) == (2, True, text)


def test_the_phrases_are_those_of_the_language(warplan):
    listed = [line.strip() for line in warplan("effects", "--phrases").out.splitlines()]
    assert set(listed) >= {*CHANGES, *WHEN}
    assert warplan("effects").code == 2
