import io
from pathlib import Path

import pytest

from planner import load_scenario
from tests.importing.lists import APP_LIST, as_json, as_xml, hero, read, roster, squad, troopers

SCENARIO = """\
format: 1
name: Trial
table: {width: 60, depth: 44}
sides:
  - {name: Red, army: army.yaml}
  - name: Blue
    units:
      - {name: Post, at: [30, 42], points: 1,
         models: [{name: Post, base: 25, move: 0, toughness: 3, save: 6, wounds: 1, leadership: 7, control: 0}]}
"""
AWKWARD = ["[bold]: #1 {a}", "null", "007", "'quoted\"", "a\nb\x1b[31m", "Æther’s 💀", "long " * 40]


@pytest.fixture
def listed():
    Path("list.txt").write_text(APP_LIST, encoding="utf-8")
    return "list.txt"


@pytest.mark.parametrize(
    "content",
    [
        APP_LIST.encode(),
        as_xml(roster(*[squad(troopers(20))] * 25)),
        as_json(roster(*(hero(name=name, rules=[name], keywords=[name]) for name in AWKWARD), name="a\n# b: c")),
    ],
    ids=["text", "many squads", "awkward names"],
)
def test_the_file_serves_in_a_scenario_as_it_is(warplan, content):
    Path("list").write_bytes(content)
    result = warplan("import", "list", "-o", "army.yaml")
    Path("trial.yaml").write_text(SCENARIO)
    assert (result.code, "\x1b" in result.out) == (0, False)
    assert load_scenario("trial.yaml").sides[0].units == read(content)[0].units


def test_the_audit_and_the_file_tell_of_guesses_and_credit_the_dataset(warplan, listed):
    result = warplan("import", listed, "-o", "army.yaml")
    assert "Read 3 datasheets, 21 models and 285 points." in result.out
    for text in (result.out, Path("army.yaml").read_text(encoding="utf-8")):
        assert "Warboss is listed with no known weapon" in text
        assert "Powered by 40kdc-data: https://" in text
    assert "modelled  Waaagh! [the army]: once a battle" in result.out


def test_a_pasted_list_goes_to_stdout_and_its_audit_to_stderr(warplan, listed, monkeypatch):
    warplan("import", listed, "-o", "army.yaml")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(APP_LIST.encode())))
    result = warplan("import", "-")
    assert result.out == Path("army.yaml").read_text(encoding="utf-8")
    assert "Read 3 datasheets" in result.err


def test_json_is_the_audit_and_a_missing_unit_is_a_warning(warplan):
    Path("list.txt").write_text(
        APP_LIST + "\nStormboyzz Mob (65 Points)\n  • 5x Boy\n    ◦ 5x Choppa", encoding="utf-8"
    )
    result = warplan("import", "list.txt", "--json")
    assert result.json["listed"] == {"datasheets": 4, "models": 26, "points": 350}
    assert result.json["imported"] == {"datasheets": 3, "models": 21, "points": 285}
    assert result.json["units"][0]["leaders"] == ["Warboss"]
    assert "warning: list.txt:33: Stormboyzz Mob (65 points) is left out" in result.err
    assert "Did you mean 'Stormboyz'?" in result.json["left_out"][0]["reason"]


def test_a_failed_import_loses_nothing(warplan, listed):
    Path("army.yaml").write_text("mine")
    Path("shopping.txt").write_text("milk")
    for source, output in [("shopping.txt", "army.yaml"), ("absent.txt", "army.yaml"), (listed, listed)]:
        result = warplan("import", source, "-o", output, "--json")
        assert (result.code, result.out, source in result.err) == (2, "", True)
    assert (Path("army.yaml").read_text(), Path(listed).read_text(encoding="utf-8")) == ("mine", APP_LIST)


def test_check_takes_an_army_file(warplan):
    Path("list.ros").write_bytes(as_xml(roster(hero(rules=["Stelth"]))))
    warplan("import", "list.ros", "-o", "army.yaml")
    result = warplan("check", "army.yaml")
    assert "Patrol is a valid army." in result.out
    assert "army.yaml:11: the ability 'Stelth' is not modelled" in result.err

    Path("army.yaml").write_text(Path("army.yaml").read_text().replace("toughness", "toughnes"))
    result = warplan("check", "army.yaml")
    assert (result.code, "army.yaml:16: toughnes: unknown key" in result.err) == (2, True)
