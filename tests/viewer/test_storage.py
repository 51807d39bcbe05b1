import json
import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from pydantic import ValidationError

from tests.viewer.samples import battle, empty_table, skirmish, unit
from viewer.replay import Replay
from viewer.storage import MAX_MEGABYTES, ReplayError, load_replay, save_replay


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "turn.json"
    save_replay(skirmish(), path)
    return path


def complaint(path):
    with pytest.raises(ReplayError) as raised:
        load_replay(path)
    return str(raised.value)


@pytest.mark.parametrize("replay", [skirmish(("先锋", 'a "b"\n', "é", "[x]", "\u2028", "\\")), battle(3)])
def test_a_saved_replay_loads_unchanged(replay, tmp_path):
    save_replay(replay, tmp_path / "replay.json")
    assert load_replay(tmp_path / "replay.json") == replay
    assert [path.name for path in tmp_path.iterdir()] == ["replay.json"]


def test_the_file_names_its_format_and_has_one_step_a_line(saved):
    lines = saved.read_text().splitlines()
    assert lines[1] == '"format":1,'
    assert sum('"phase":' in line for line in lines) == len(skirmish().steps)


def test_a_byte_order_mark_and_windows_line_ends_are_fine(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    assert load_replay(saved) == skirmish()


@pytest.mark.parametrize(
    ("location", "value", "cause"),
    [
        (("format",), 2, "Upgrade warplan"),
        (("rounds",), 21, "less than or equal to 20"),
        (("name",), "x" * 81, "at most 80"),
        (("table", 0), 201, "less than or equal to 200"),
        (("units", 1, "radius"), 0, "greater than 0"),
        (("units", 1, "side"), 2, "there is no side 2"),
        (("units", 1, "groups", 0, "count"), 61, "less than or equal to 60"),
        (("units", 2, "start", "at", 0), float("nan"), "units.2.start.at.0: Input should be a finite number"),
        (("units", 2, "start", "models"), [1, 1], "each of the 1 groups"),
        (("units", 2, "start", "models"), [11], "more models"),
        (("units", 2, "start", "wounds"), 21, "more wounds"),
        (("units", 2, "start", "sees"), [6], "there is no unit 6"),
        (("steps", 5, "target"), 77, "there is no unit 77"),
        (("steps", 5, "unit"), -1, "greater than or equal to 0"),
        (("steps", 5, "objective"), 3, "there is no objective 3"),
        (("steps", 5, "round"), 6, "not between 1 and 5"),
        (("steps", 5, "score"), [1], "each of the 2 sides"),
        (("steps", 5, "control"), [], "each of the 3 objectives"),
        (("steps", 5, "control"), [0, 1, 2], "there is no side 2"),
        (("steps", 5, "changes", "9"), {"at": [1, 1], "models": [1], "wounds": 1}, "there is no unit 9"),
        (("steps", 5, "colour"), "red", "Extra inputs"),
    ],
)
def test_a_bad_value_is_reported_with_its_line(saved, location, value, cause):
    fields = json.loads(saved.read_text())
    before = json.dumps(fields, indent=1).splitlines()
    reduce(getitem, location[:-1], fields)[location[-1]] = value
    saved.write_text(json.dumps(fields, indent=1))
    after = saved.read_text().splitlines()
    first_changed = next(number for number, (old, new) in enumerate(zip(before, after, strict=False), 1) if old != new)
    message = complaint(saved)
    assert cause in message
    assert abs(int(message.removeprefix(f"{saved}:").split(":")[0]) - first_changed) <= 3


def test_the_line_is_exact_in_a_file_as_saved(saved):
    saved.write_text(saved.read_text().replace('"target":5', '"target":50'))
    line = next(number for number, text in enumerate(saved.read_text().splitlines(), 1) if '"target":50' in text)
    assert complaint(saved).startswith(f"{saved}:{line}: steps.9.target: there is no unit 50")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: b"", "cut short"),
        (lambda content: content.replace(b'"rounds":', b"rounds:"), ":5: this is not the JSON of a replay"),
        (lambda content: content.decode().encode("utf-16"), "not UTF-8"),
        (lambda content: b"[1, 2]", "not a replay"),
        (lambda content: b"format: 1\nname: A scenario\n", "not the JSON of a replay"),
        (lambda content: b"[" * 200_000, "nests too deeply"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(saved, damage, cause):
    saved.write_bytes(damage(saved.read_bytes()))
    assert complaint(saved).startswith(str(saved))
    assert cause in complaint(saved)


def test_a_missing_file_and_a_folder_are_replay_errors(tmp_path):
    assert "No such file" in complaint(tmp_path / "absent.json")
    assert complaint(tmp_path).startswith(str(tmp_path))


def test_an_oversized_file_is_refused(saved):
    with saved.open("ab") as file:
        file.truncate(MAX_MEGABYTES * 2**20 + 1)
    assert f"limit of {MAX_MEGABYTES} MB" in complaint(saved)


def test_a_side_has_at_most_a_hundred_units():
    assert len(empty_table((60, 44), [unit(0, 0, (5, 5))] * 100, [], []).units) == 100
    with pytest.raises(ValidationError, match="Red has more than 100 units"):
        empty_table((60, 44), [unit(0, 0, (5, 5))] * 101, [], [])


def test_the_manuals_example_is_a_replay():
    manual = (Path(__file__).parents[2] / "docs" / "replay.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert [step.action for step in Replay.model_validate_json(example).steps] == ["turn", "move"]
