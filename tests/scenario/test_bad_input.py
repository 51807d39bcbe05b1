"""Bad input is refused with the file, the line and the cause."""

import copy
import json
import random
import re

import pytest

from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.files import load_scenario
from planner.scenario.reading.document import read_document
from tests.builders import box, group, gun, objective, scenario_data, unit


def refusal(path):
    with pytest.raises(InputError) as caught:
        load_scenario(path)
    assert caught.value.exit_code == 2
    return str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("[10.5, 5]", "[10.5, 5", 15, "broken YAML.*from line 14"),
        ("        points: 90", "\tpoints: 90", 15, "indent with spaces"),
        ("format: 1", "format:\N{NO-BREAK SPACE}1", 3, "no-break spaces"),
        ("*troopers", "*troops", 37, "undefined alias"),
        ("points: 90", "points: 90\n        points: 95", 16, "duplicate key 'points'"),
        ("format: 1", "format: 2", 2, "upgrade"),
        ("toughness", "toughnes", 23, "unknown key. Did you mean 'toughness'"),
        ("points: 90", "colour: red", 15, "unknown key. The keys here are: name, at"),
        ("character: false", "invulnrable:", 28, "Did you mean 'invulnerable'"),
        ("range: 24", "range: 24,5", 30, "decimals with a point"),
        ("name: Rifle", "name: Rifle, scoped", 30, "put text in quotes"),
        ("            wounds: 2\n", "", 19, "wounds: missing"),
        ("wounds: 2", "wounds:", 25, "wounds: missing"),
        ("[10.5, 5]", "[43, 5]", 14, "off the 44 × 30 table.*1.73"),
        ("[10.5, 5]", "[-1, 5]", 14, "at: should be greater than or equal to 0"),
        ("[10.5, 5]", "[22, 11]", 14, "overlaps the impassable 'Rocks'"),
        ("[10.5, 5]", "[10.5]", 14, r"two numbers, such as \[10, 5\]"),
        ("[10.5, 5]", "[10,5, 5]", 14, r"two numbers, such as \[10, 5\]"),
        ("[10.5, 5]", "10 5", 14, r"such as \[10, 5\]"),
        ("[30, 25]", "[12, 5]", 35, "'Raiders' overlaps 'Line squad'.*3.46"),
        ("name: Raiders", "name: LINE SQUAD", 34, "duplicate unit name"),
        ("name: Blue", "name: Red", 32, "duplicate side name"),
        ("name: Raiders", "name: ''", 34, "name: .*at least 1 character"),
        ("name: Raiders", 'name: "Two\\nlines"', 34, "one line"),
        ("[10.5, 5]", "[.nan, 5]", 14, "at: .*number"),
        ("[10.5, 5]", "[NaN, 5]", 14, "at: .*finite number"),
        ("move: 6", "move: inf", 22, "move: .*finite number"),
        ("width: 44", "width: 1e999", 4, "width: .*finite number"),
        ("count: 5", "count: 2.5", 20, "count: .*whole number"),
        ("save: 3+", "save: 1+", 24, "save: .*2"),
        ("attacks: D3", "attacks: D20", 31, "such as 2, D3 or 2D6\\+1"),
        ("ap: -1", "ap: 1", 30, "write -1"),
        ("skill: 3+, ", "", 30, "needs a `skill`"),
        ("[infantry]", "{infantry}", 16, "keywords: .*square brackets"),
        ("count: 5", "count: 5\n            lost: 6", 19, "only 5 models"),
        ("count: 5", "count: 5\n            wounds_lost: 2", 19, "count the dead in `lost`"),
        ("kind: impassable", "kind: lava", 6, "'ruin', 'cover', 'wall', 'impassable', 'light' or 'dense'"),
        ("[26, 12], [26, 18]", "[26, 18], [26, 12]", 6, "crosses itself"),
        ("[22, 25]", "[22, 31]", 8, "off the 44 × 30 table"),
        (", at: [22, 25]", "", 8, "either `at` or `polygon`"),
        ("hold: North", "hold: Nort", 11, "Did you mean 'North'"),
        ("destroy: Raiders", "destroy: Line squad", 11, "no enemy unit named"),
        ("format: 1", "round: 6\nformat: 1", 2, "only 5 rounds"),
        ("format: 1", "to_move: Green\nformat: 1", 2, "no side named 'Green'"),
        ("name: Blue", "name: Blue\n    army: blue.yaml", 33, "not both"),
        ("  - name: Blue", "---\n  - name: Blue", 32, "broken YAML"),
        ("# The smallest", "%YAML 1.3\n---\n#", 2, "broken YAML"),
        ("Café crossing", '"\\U99999999"', 3, "broken YAML"),
    ],
)
def test_a_fault_is_named_with_its_line(edited, old, new, line, cause):
    path = edited(old, new)
    assert re.match(rf"{re.escape(str(path))}:{line}: .*{cause}", refusal(path))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1: expected YAML keys"),
        (b"- a list", ":1: expected YAML keys"),
        (b"\x89PNG\r\n\x1a\n\0\0", ":1: not plain UTF-8 text"),
        ("format: 1\nname: Café\n".encode("cp1252"), ":2: not plain UTF-8 text.*Save it as UTF-8"),
        (b"units: [{name: A}]", ":1: this is an army file"),
        (b"#" * (limits.FILE_BYTES + 1), ": larger than the limit of 2 MB"),
        (b"a: " + b"[" * 30 + b"]" * 30, ":1: nested over 24 deep"),
        (b"a: " + b"{a: " * 2000, ":1: nested over 24 deep"),
        (b"a:\n" + b"- x\n" * 200 + b"[never read", ":102: over the limit of 100 units or other entries"),
        (b"a: &a [*a]", ":1: nested over 24 deep"),
        (b"a: &a {<<: *a}", ":1: nested over 24 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_scenario(tmp_path, content, message):
    (tmp_path / "odd.yaml").write_bytes(content)
    assert re.search(rf"odd\.yaml{message}", refusal(tmp_path / "odd.yaml"))


def test_aliases_are_counted_before_they_are_expanded(tmp_path):
    lines = ["a0: &a0 [x]"] + [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(12)]
    (tmp_path / "many.yaml").write_text("\n".join(lines))
    assert "many.yaml:7: over the limit of 300,000 values" in refusal(tmp_path / "many.yaml")


def test_a_path_that_is_no_file(tmp_path):
    assert "Did you mean 'first-contact'" in refusal("frist-contact")
    assert "The bundled ones are" in refusal("x" * 300)
    assert "cannot be read" in refusal(tmp_path)


def crowd(number):
    return [unit(f"Unit {n}", (1 + n % 50, 1 + n // 50)) for n in range(number)]


def red(**keys):
    return {"red": [unit("A", (20, 20), **keys)]}


@pytest.mark.parametrize(
    ("most", "build"),
    [
        (limits.UNITS_A_SIDE, lambda n: {"red": crowd(n)}),
        (limits.TERRAIN, lambda n: {"terrain": [box("cover", 1, 1, 2, 2)] * n}),
        (limits.CORNERS, lambda n: {"objectives": [{"name": "O", "polygon": [(x / 2, x * x / 99) for x in range(n)]}]}),
        (limits.OBJECTIVES, lambda n: {"objectives": [objective(str(each), (5, 5)) for each in range(n)]}),
        (limits.TABLE_INCHES, lambda n: {"table": {"width": n, "depth": 44}}),
        (limits.ROUNDS, lambda n: {"rounds": n}),
        (limits.NAME_LENGTH, lambda n: {"name": "x" * n}),
        (limits.GROUPS, lambda n: red(models=[group()] * n)),
        (limits.MODELS, lambda n: red(count=n)),
        (limits.WEAPONS, lambda n: red(weapons=[gun()] * n)),
        (limits.UNIT_WOUNDS, lambda n: red(models=[group(wounds=n - 1), group()])),
        (limits.UNIT_ATTACKS, lambda n: red(weapons=[gun(count=399, attacks=5), gun(attacks=n - 1995)])),
        (limits.ROLL, lambda n: red(weapons=[gun(damage=f"D6+{n - 6}")])),
    ],
)
def test_each_limit_is_reached_and_named_when_passed(tmp_path, most, build):
    def written(number):
        (tmp_path / "big.json").write_text(
            json.dumps(scenario_data(**red() | {"blue": [unit("B", (50, 40))]} | build(number)))
        )
        return tmp_path / "big.json"

    assert load_scenario(written(most)).format == 1
    assert re.search(rf"big\.json:1: .*\b{most}\b", refusal(written(most + 1)))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_no_misplaced_value_ends_in_a_traceback(sample, tmp_path):
    rng, original, refused = random.Random(1), read_document(sample).data, 0
    for _ in range(90):
        data = copy.deepcopy(original)
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice([None, "", "x", -1, 0, 1e30, "9" * 5000, True, [], [[]], {}, {"name": {}}])
        (tmp_path / "odd.json").write_text(json.dumps(data))
        try:
            load_scenario(tmp_path / "odd.json")
        except InputError as error:
            refused += 1
            assert "odd.json:1: " in str(error)
    assert refused > 60
