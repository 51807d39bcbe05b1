"""Writing a position into a scenario file, and leaving the rest of it alone."""

import codecs
import difflib
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from planner import Battle, play_battle
from planner.agents.built_in.script_agent import script_order
from planner.errors import InputError
from planner.scenario.editing.open_file import OpenFile
from planner.scenario.editing.positions import at_position, place_refusal, position_of
from planner.scenario.files import bundled_scenarios, load_scenario, scenario_text
from viewer.editor.callbacks import ChangedOnDisk, NotSaved
from viewer.editor.position import Piece

STATS = "base: 32, move: 6, toughness: 4, save: 3+, wounds: 2, leadership: 6+, control: 2"
BLOCK_STATS = STATS.replace(", ", "\n            ")
PLAIN = f"""\
# Été's table
format: 1
name: Duel   # spaced oddly
table: {{width: 44", depth: 30}}

sides:
  - name: Red
    units:
      # The old guard
      - name: Squad
        AT: [10", 5.0]  # by the door
        points: 90
        models:
          - name: Trooper
            count: 5  # with the sergeant
            # From the codex
            {BLOCK_STATS}
  - name: 'Blue: 2'
    units:
      - {{name: Raiders, at: [30, 25], points: 60, models: [{{name: Raider, count: 5,
          {STATS}}}]}}
"""
ARMY = f"""\
name: Raiders
units:  # two of them
  # The first
  - &raiders
    name: Raiders
    at: [30, 25]
    points: 60

    models:
      - {{name: Raider, count: 5, {STATS}}}
  - {{<<: *raiders, name: Reavers, at: [20, 25]}}  # the second
"""
WITH_ARMY = PLAIN[: PLAIN.rindex("    units:")] + "    army: raiders.yaml  # shared\n    goals: [{destroy: Squad}]\n"


def opened(text, name="duel.yaml", output=None):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return OpenFile(name, output)


def with_pieces(file, **pieces):
    position = position_of(file.scenario)
    for index, unit in enumerate(file.scenario.units):
        position = position.with_piece(index, pieces.get(unit.name, position.pieces[index]))
    return position


def mauled(file):
    position = with_pieces(file, Squad=Piece(12.5 + 5j, (5,), shocked=True), Raiders=Piece(30 + 25j, (8,)))
    return replace(position, round=3, to_move=1, score=(15, 0))


def assert_saves(file, position):
    report = file.save(position)
    assert "could not be kept" not in report
    found = load_scenario(file.path)
    assert position_of(found) == position
    assert at_position(found, position).model_dump() == at_position(file.scenario, position).model_dump()
    return report


def difference(old, new):
    return [line for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


def test_only_what_has_changed_is_written():
    file = opened(PLAIN)
    assert_saves(file, mauled(file))
    assert difference(PLAIN, file.path.read_text("utf-8")) == [
        "+ round: 3",
        '+ to_move: "Blue: 2"',
        "+     score: 15",
        '-         AT: [10", 5.0]  # by the door',
        "+         AT: [12.5, 5.0]  # by the door",
        "+         shocked: true",
        "+             lost: 2",
        "+             wounds_lost: 1",
        "-       - {name: Raiders, at: [30, 25], points: 60, models: [{name: Raider, count: 5,",
        "+       - {name: Raiders, at: [30, 25], points: 60, models: [{name: Raider, count: 5, lost: 1,",
    ]
    file.save(position_of(file.scenario))
    assert file.path.read_bytes() == PLAIN.encode()


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(b"", "utf-8", "\r\n"), (codecs.BOM_UTF8, "utf-8", "\r\n"), (codecs.BOM_UTF16_BE, "utf-16-be", "\n")],
)
def test_the_encoding_and_line_endings_stay(mark, encoding, newline):
    clean = opened(PLAIN, "clean.yaml")
    clean.save(mauled(clean))
    file = opened(mark + PLAIN.replace("\n", newline).encode(encoding))
    file.save(mauled(file))
    assert file.path.read_bytes() == mark + clean.path.read_text("utf-8").replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    "changes",
    [
        {"count: 5  #": "lost:   # none yet\n            count: 5  #", "count: 5,": "count: 5, lost: , wounds_lost,"},
        {"points: 90": "points: 90\n        shocked: no", "format: 1": "format: 1\nto_move: RED\nround: ~"},
        {'[10", 5.0]  # by the door': "\n        - 10\n        - 5"},
        {'[10", 5.0]': "&door [10, 5]", "}]}\n": "}]}\nobjectives: [{name: Door, at: *door}]\n"},
        {"count: 5  #": "count: 5\n            lost: &n 1 #", "points: 60": "points: *n"},
        {"name: Squad": "name: >-\n          Squad", "name: Red": "name: >-\n      Red"},
        {
            "- name: Trooper": "- &t\n            name: Trooper",
            "models: [{name: Raider,": "models: [*t, {name: Raider,",
        },
    ],
    ids=["empty", "spelt-otherwise", "block-point", "aliased-point", "aliased-number", "folded", "aliased-group"],
)
def test_other_ways_to_write_a_scenario(changes):
    text = PLAIN
    for old, new in changes.items():
        text = text.replace(old, new)
    file = opened(text)
    position = mauled(file)
    raiders = replace(position.pieces[1], wounds=(10, 8)[-len(file.scenario.units[1].models) :])
    assert_saves(file, position.with_piece(1, raiders))
    assert re.findall("#.*", file.path.read_text("utf-8")) == re.findall("#.*", text)


@pytest.mark.parametrize("indent", [None, 2])
def test_json_stays_json(indent):
    data = opened(PLAIN).scenario.model_dump(mode="json", exclude_defaults=True)
    file = opened(json.dumps(data, indent=indent), "duel.json")
    assert_saves(file, mauled(file))
    text = file.path.read_text()
    assert text == json.dumps(json.loads(text), indent=indent)


def test_an_output_named_json_is_json():
    file = opened(PLAIN, output=Path("out.json"))
    assert_saves(file, mauled(file))
    assert json.loads(Path("out.json").read_text("utf-8"))["round"] == 3
    assert Path("duel.yaml").read_bytes() == PLAIN.encode()


def test_a_units_losses_do_not_reach_those_that_copy_it():
    shutil.copy(bundled_scenarios()["armoured-push"], "push.yaml")
    file = OpenFile("push.yaml")
    original, hammer = file.path.read_text(), position_of(file.scenario).pieces[0]
    assert_saves(file, with_pieces(file, Hammer=replace(hammer, wounds=(hammer.wounds[0] - 4,))))
    added = [line for line in difference(original, file.path.read_text()) if line[0] == "+"]
    assert len(added) == 4  # itself and its three copies
    assert re.search(r"name: Anvil, at: \[9, 11\], models: \[\{<<: \*[\w-]+, wounds_lost: 0\}\]\}$", added[1])


@pytest.mark.parametrize("name", ["last-stand", "armoured-push"])
def test_random_positions_are_saved_one_after_another(name):
    random, path = Random(name), Path(shutil.copy(bundled_scenarios()[name], "battle.yaml"))
    comments = re.findall("#.*", path.read_text())
    for _ in range(2):
        file = OpenFile(str(path))
        position = replace(position_of(file.scenario), round=random.randint(1, 5), to_move=random.randrange(2))
        for index, unit in enumerate(file.scenario.units):
            wounds = tuple(random.choice([0, 1, group.count * group.wounds]) for group in unit.models)
            at = complex(random.randrange(440) / 10, random.randrange(300) / 10)
            tried = position.with_piece(index, Piece(at, wounds, random.random() < 0.3))
            position = position if place_refusal(at_position(file.scenario, tried), index) else tried
        assert_saves(file, position)
    assert re.findall("#.*", path.read_text()) == comments


def test_an_army_file_is_copied_in_once_its_units_change():
    Path("raiders.yaml").write_text(ARMY)
    file = opened(WITH_ARMY)
    assert_saves(file, with_pieces(file, Squad=Piece(12 + 5j, (5,))))
    assert "army: raiders.yaml" in file.path.read_text("utf-8")
    assert "raiders.yaml" in assert_saves(file, mauled(file))
    assert Path("raiders.yaml").read_text() == ARMY
    text = file.path.read_text("utf-8")
    assert all(comment in text for comment in ("# shared", "# two of them", "      # The first", "# the second"))


@pytest.mark.parametrize("own", ["", "    effects:\n      - {name: Ruse, do: cover}  # mine\n", "    effects: []\n"])
def test_an_army_files_own_effects_are_copied_in_with_its_units(own):
    Path("raiders.yaml").write_text("effects: [{name: Creed, for: army, do: lance}]\n" + ARMY)
    file = opened(WITH_ARMY + own)
    for position in (with_pieces(file, Squad=Piece(12 + 5j, (5,))), mauled(file)):
        assert_saves(file, position)
        assert [each.name for each in load_scenario(file.path).sides[1].effects] == ["Ruse"] * ("Ruse" in own) + [
            "Creed"
        ]
    assert ("# mine" in file.path.read_text("utf-8")) == ("Ruse" in own)


@pytest.mark.parametrize("trouble", ["other folder", "army changed", "flow"])
def test_a_scenario_never_depends_on_an_army_that_it_would_not_find(trouble):
    Path("raiders.yaml").write_text(ARMY)
    Path("elsewhere").mkdir()
    flow = PLAIN[: PLAIN.index("  - name: 'Blue")] + "  - {name: Blue, army: raiders.yaml}\n"
    file = opened(
        flow if trouble == "flow" else WITH_ARMY, output=None if trouble == "army changed" else Path("elsewhere/a.yaml")
    )
    if trouble == "army changed":
        Path("raiders.yaml").write_text(ARMY.replace("[30, 25]", "[10, 5]"))
    assert_saves(file, position_of(file.scenario))


def test_a_layout_that_cannot_be_kept_is_not_overwritten():
    Path("raiders.yaml").write_text("name: &name Raiders\n" + ARMY.partition("\n")[2].replace("Raiders", "*name"))
    file = opened(WITH_ARMY)
    with pytest.raises(NotSaved, match="cannot be kept"):
        file.save(mauled(file))
    assert "could not be kept" in file.save_copy(mauled(file))
    assert (Path("duel.yaml").read_text("utf-8"), position_of(load_scenario(file.path))) == (WITH_ARMY, mauled(file))


def test_an_anchor_that_is_used_twice_is_not_relied_on():
    army = ARMY.replace("{name: Raider,", "&twice {name: Raider,").replace("name: Reavers", "name: &twice Reavers")
    Path("raiders.yaml").write_text(army)
    file = opened(WITH_ARMY)
    assert_saves(file, mauled(file))


def test_the_output_may_not_be_an_army_file():
    Path("raiders.yaml").write_text(ARMY)
    with pytest.raises(InputError, match="army files"):
        opened(WITH_ARMY, output=Path("raiders.yaml"))


def test_a_bundled_scenario_is_saved_here_under_a_free_name():
    Path("first-contact.yaml").write_text("mine")
    original, file = bundled_scenarios()["first-contact"].read_text(), OpenFile("First-Contact")
    assert_saves(file, replace(position_of(file.scenario), round=2))
    assert difference(original, Path("first-contact-2.yaml").read_text()) == ["+ round: 2"]
    assert (Path("first-contact.yaml").read_text(), bundled_scenarios()["first-contact"].read_text()) == (
        "mine",
        original,
    )


def test_another_programs_changes_are_overwritten_only_on_request():
    file = opened(PLAIN)
    file.path.write_text("theirs")
    with pytest.raises(ChangedOnDisk):
        file.save(mauled(file))
    assert file.path.read_text() == "theirs"
    file.save(mauled(file), overwrite=True)
    assert position_of(load_scenario("duel.yaml")) == mauled(file)


def test_links_and_permissions_stay():
    opened(PLAIN).path.chmod(0o600)
    Path("link.yaml").symlink_to("duel.yaml")
    file = OpenFile("link.yaml")
    assert_saves(file, mauled(file))
    assert (Path("link.yaml").is_symlink(), Path("duel.yaml").stat().st_mode & 0o777) == (True, 0o600)
    assert sorted(map(str, Path().iterdir())) == ["duel.yaml", "link.yaml"]


def test_when_the_folder_has_gone_a_copy_goes_here():
    Path("games").mkdir()
    file = opened(PLAIN, "games/duel.yaml")
    shutil.rmtree("games")
    with pytest.raises(NotSaved, match="cannot be written"):
        file.save(mauled(file))
    file.save_copy(mauled(file))
    assert position_of(load_scenario("duel.yaml")) == mauled(file)


@pytest.mark.parametrize("hand", ["[High ground, Fan out]  # dealt", "\n    - High ground\n    - Fan out", ""])
def test_cards_and_the_first_side_are_written_into_a_typed_file(hand):
    file = opened(bundled_scenarios()["drop-zone"].read_text().replace("[High ground, Fan out]", hand))
    position = position_of(file.scenario)
    cards = replace(position.cards[0], command_points=2, hand=("Fan out",), deck=())
    assert_saves(file, replace(position, first=1, phase="charge", cards=(cards, position.cards[1])))
    assert re.findall("#.*", file.path.read_text()) == re.findall("#.*", file._original.decode())


@pytest.mark.parametrize("change", [{"round": 3}, {"phase": None}, {"phase": "fight"}, {}])
def test_a_position_from_the_middle_of_a_turn_is_still_playable_once_it_is_changed(change):
    battle = Battle(load_scenario("drop-zone"), seed=1)
    while not (battle.decision.moment and battle.phase == "shooting"):
        battle.apply(script_order(battle))
    file = opened(scenario_text(battle.position()))
    asked, position = battle.names.unit(battle.next_unit), replace(position_of(file.scenario), **change)
    piece = position.pieces[asked]
    assert_saves(file, position.with_piece(asked, replace(piece, wounds=(0,) * len(piece.wounds))))
    assert play_battle(load_scenario(file.path), ["script", "script"]).battle.over
