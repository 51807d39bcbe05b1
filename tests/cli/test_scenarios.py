"""check, generate and list."""

import json
import os
from pathlib import Path

import pytest

from planner import generate_scenario, load_scenario
from planner.scenario.files import bundled_scenarios
from tests.builders import scenario_data, unit


def write_scenario(*red):
    Path("battle.yaml").write_text(json.dumps(scenario_data(red, [unit("Foe", (30, 30))]), indent=1))
    return "battle.yaml"


def test_check_summarises_both_armies(warplan):
    code, out, err = warplan("check", "first-contact")
    assert (code, err) == (0, "")
    assert all(words in out for words in ("First contact is valid", "Daemon Prince", "Hellblasters", "3 units"))


def test_check_names_the_file_line_and_cause(warplan):
    Path("bad.yaml").write_text("format: 1\nname: Bad\ntabel: {}\n")
    code, out, err = warplan("check", "bad.yaml")
    assert (code, out) == (2, "")
    assert err.startswith("error: bad.yaml:3: tabel: unknown key")


def test_warnings_go_to_stderr(warplan):
    code, out, err = warplan("check", write_scenario(unit("Squad", (5, 5), abilities=["juggling"])))
    assert code == 0
    assert "juggling" not in out
    assert err.startswith("warning: battle.yaml:")


def test_many_warnings_are_summed_up_except_by_check(warplan, caplog):
    source = write_scenario(unit("Squad", (5, 5), abilities=[*(f"trick {number}" for number in range(9)), "stealh"]))
    load_scenario(source)
    misspelt, summary = caplog.messages
    assert "Did you mean 'stealth'?" in misspelt and "9 other abilities" in summary
    assert len(warplan("check", source).err.splitlines()) == 10


@pytest.mark.parametrize("name", ["[bold]Élite[/bold]", "[/oops]", ":skull:"])
def test_names_are_not_read_as_markup(warplan, name):
    assert name in warplan("check", write_scenario(unit(name, (5, 5)))).out
    assert name in warplan("check", name).err


def test_generate_writes_the_same_scenario_to_a_file_or_stdout(warplan):
    assert warplan("generate", "--units", 4, "--seed", 7, "-o", "four.yaml")[:2] == (0, "")
    assert load_scenario("four.yaml") == generate_scenario(4, seed=7)
    assert warplan("generate", "--units", 4, "--seed", 7).out == Path("four.yaml").read_text()


def test_an_output_that_is_a_link_stays_one(warplan):
    Path("link.yaml").symlink_to("real.yaml")
    warplan("generate", "--units", 1, "-o", "link.yaml")
    assert Path("link.yaml").is_symlink()
    assert load_scenario("real.yaml") == generate_scenario(1)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_an_output_that_is_a_pipe_is_not_replaced(warplan):
    os.mkfifo("pipe")
    assert warplan("generate", "-o", "pipe").code == 2
    assert Path("pipe").is_fifo()


def test_list_has_a_row_for_each_bundled_scenario(warplan):
    rows = warplan("list").out.split("\n\n")[0].splitlines()[2:]
    assert {row.split()[0] for row in rows} == set(bundled_scenarios())
