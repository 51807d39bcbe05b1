"""`matrix`, against arithmetic. The usual gun or blade hits on 3+ and wounds on 4+: one time in three."""

import csv
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from pytest import approx

from planner.cli import terminal
from tests.builders import blade, gun, tank, unit
from tests.cli.armies import army, damage, pairs

AWKWARD = ['=HYPERLINK("x")', "<script>alert(1)</script>", '[red]"><b>:skull:']


@pytest.fixture(autouse=True)
def two_armies(in_an_empty_folder):
    cannon = gun(range=48, skill=4, strength=8, ap=-2, damage=3)
    army("ours.yaml", unit("Rifles", None, gun(), count=3, points=60), tank("Tank", None, cannon, points=150))
    army("theirs.yaml", unit("Mob", None, count=2, points=20), tank("Truck", None, toughness=8, save=3, wounds=6))


def duel(attacker, target=None):
    army("ours.yaml", attacker)
    army("theirs.yaml", target or unit("Wall", None, wounds=100))


def test_every_pair_has_its_exact_figures(warplan):
    one, none = 3 * (1 / 3) * (2 / 3) ** 2, (2 / 3) ** 3
    slain = one + 2 * (1 - one - none)
    chip, blast, shell = 3 * (2 / 3) * (1 / 6) * (1 / 3), (1 / 2) * (5 / 6), 3 * (1 / 2) * (1 / 2) * (2 / 3)
    expected = {
        ("Rifles", "Mob"): [slain, slain, 1 - one - none, slain * 10, slain * 10 / 60],
        ("Rifles", "Truck"): [chip, 0, 0, chip * 100 / 6, chip * 100 / 6 / 60],
        ("Tank", "Mob"): [blast, blast, 0, blast * 10, blast * 10 / 150],
        ("Tank", "Truck"): [shell, 0, 0, shell * 100 / 6, shell * 100 / 6 / 150],
    }
    found = pairs(warplan)
    assert list(found) == list(expected)
    keys = ("mean_wounds", "mean_kills", "p_destroyed", "points_removed", "points_per_point")
    for pair, figures in expected.items():
        assert [found[pair][key] for key in keys] == approx(figures), pair


@pytest.mark.parametrize(
    ("options", "wounds"),
    [
        ([], 2 * 5 / 12),
        (["--distance", '12"'], 2 * 5 / 12),
        (["--distance", "12.1 in"], 5 / 12),
        (["--distance", 24], 5 / 12),
        (["--distance", 24.1], 0),
        (["--distance", 1], 0),
        (["--moved"], 2 / 3),
        (["--cover"], 2 / 3),
        (["--cover", "--moved"], 2 / 4),
        (["--melee"], 1 / 3),
        (["--melee", "--cover", "--distance", 30], 1 / 3),
        (["--charged"], 4 / 9),
        (["--melee", "--charged"], 4 / 9),
    ],
)
def test_each_switch_changes_the_rolls_that_it_should(warplan, options, wounds):
    duel(unit("Knight", None, gun("rapid fire 1", "heavy"), blade("lance")), tank("Wall", None))
    assert damage(warplan, *options) == approx([wounds])


def test_a_large_unit_strikes_with_the_models_in_reach_unless_all_fight(warplan):
    duel(unit("Squad", None, blade(), count=10, base=32))
    assert damage(warplan, "--melee") == approx([9 / 3])
    assert damage(warplan, "--all-fight") == approx([10 / 3])
    assert "melee by the models in reach" in warplan("matrix", "ours.yaml", "theirs.yaml", "--melee").out


def test_a_forbidden_attack_names_its_rule(warplan):
    duel(unit("Rifle", None, gun()), unit("Spy", None, abilities=["lone operative"]))
    (pair,) = pairs(warplan, "--distance", 13).values()
    assert (pair["mean_wounds"], pair["weapons"]) == (0, [])
    assert "lone operative" in pair["refusal"]
    assert pair["refusal"] in warplan("matrix", "ours.yaml", "theirs.yaml", "--distance", 13).out


def test_an_army_can_face_itself_with_twins_and_a_free_unit(warplan):
    army("twins.yaml", unit("Boyz", None, gun(), points=0), unit("boyz", None, gun(), abilities=["stealth"]))
    found = warplan("matrix", "twins.yaml", "twins.yaml", "--json").json["pairs"]
    assert [(pair["attacker"], pair["target"], pair["points_per_point"]) for pair in found] == [
        ("Boyz", "Boyz", None),
        ("Boyz", "boyz 2", None),
        ("boyz 2", "Boyz", 0),
        ("boyz 2", "boyz 2", approx(1 / 4)),
    ]


@pytest.mark.parametrize("width", [80, 100, 120])
def test_twenty_units_a_side_fit_the_terminal_with_no_figure_cut(warplan, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(terminal.stdout, "_width", width)
    name = "Veteran Terminator Squad with Captain"
    army("ours.yaml", *(unit(f"{name} {n}", None, gun(attacks=3 * n)) for n in range(1, 21)))
    army("theirs.yaml", *(unit(f"{name} {n}", None, wounds=100) for n in range(1, 21)))
    out = warplan("matrix", "ours.yaml", "theirs.yaml").out
    assert max(map(len, out.splitlines())) <= width and "…" not in out
    grids = out.partition("Damage: ")[2]
    assert sorted(map(float, re.findall(r"\d+\.\d", grids))) == [n for n in range(1, 21) for _ in range(20)]


def test_the_table_shows_the_figure_asked_for_and_the_best_attacker(warplan):
    rows = [row.split() for row in warplan("matrix", "ours.yaml", "theirs.yaml", "--show", "Destroy").out.splitlines()]
    assert ["Rifles", "26%", "0%"] in rows
    assert ["2", "Truck", "Tank", "0.5", "0.0", "0%", "0.06"] in rows
    assert warplan("matrix", "ours.yaml", "theirs.yaml", "--show", "all").out.count("Attacker") == 4


def test_the_csv_has_the_figures_of_the_json(warplan):
    found = pairs(warplan, "--csv", "pairs.csv")
    rows = list(csv.DictReader(Path("pairs.csv").read_text(encoding="utf-8").splitlines()))
    assert [(row["attacker"], row["target"]) for row in rows] == list(found)
    assert [float(row["p_destroyed"]) for row in rows] == approx([7 / 27, 0, 0, 0], abs=1e-6)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_the_heat_map_is_hottest_where_most_is_done_and_needs_no_other_file(warplan):
    pairs(warplan, "--html", "heat.html")
    page = Page("heat.html")
    heat = [float(attributes["style"].split()[-1]) for tag, attributes in page.tags if tag == "td"]
    assert len(heat) == 4 * 4
    assert heat[:4] == approx([wounds / (26 / 27) for wounds in (26 / 27, 1 / 9, 5 / 12, 1 / 2)], abs=1e-3)
    assert "26%" in page.texts
    assert not any({"src", "href"} & attributes.keys() for _, attributes in page.tags)


def test_names_stay_text_in_every_output(warplan):
    army("odd.yaml", *(unit(name, None, gun(name=name)) for name in AWKWARD), name=AWKWARD[1])
    out = warplan("matrix", "odd.yaml", "odd.yaml", "--csv", "pairs.csv", "--html", "heat.html").out
    page = Page("heat.html")
    assert all(name in out and name in page.texts for name in AWKWARD)
    assert not {"script", "b"} & {tag for tag, _ in page.tags}
    first = next(csv.DictReader(Path("pairs.csv").read_text(encoding="utf-8").splitlines()))
    assert first["attacker"] == first["target"] == first["weapons"] == f"'{AWKWARD[0]}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.yaml"], "nowhere.yaml: no such army file"),
        (["broken.yaml"], "broken.yaml:2: points: missing"),
        (["theirs.yaml", "--distance", "far"], "give inches from 0 to 200"),
        (["theirs.yaml", "--distance", "-1"], "give inches from 0 to 200"),
        (["theirs.yaml", "--distance", "nan"], "give inches from 0 to 200"),
        (["theirs.yaml", "--csv", "ours.yaml"], "an input of the command"),
        (["theirs.yaml", "--html", "no/folder.html"], "Check the path"),
        (["theirs.yaml", "--csv", "out", "--html", "./out"], "the same file"),
        (["theirs.yaml", "--with", "smokescren"], "Did you mean 'Smokescreen'"),
        (["theirs.yaml", "--without", "xyz"], "no effect named 'xyz'"),
        (["theirs.yaml", "--with", "Explosives"], "modifies no attack"),
        (["theirs.yaml", "--with", "smokescreen", "--without", "SMOKESCREEN"], "both --with and --without"),
        (["theirs.yaml", "--effect", "+1 to hti"], "Did you mean '+N to hit'"),
        (["theirs.yaml", "--effect", "+2 move"], "modifies no attack"),
        (["theirs.yaml", "--effect", ",".join(["+1 damage"] * 41)], "so many effects"),
    ],
)
def test_bad_input_is_refused_with_its_cause(warplan, arguments, cause):
    Path("broken.yaml").write_text("units:\n  - name: Mob\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, out, err = warplan("matrix", "ours.yaml", *arguments)
    assert (code, out) == (2, "")
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
