"""A program written against a release keeps working in every later one."""

import inspect
import json
from pathlib import Path

import pytest
import typer

import planner
from planner.agents.registry import make_agent
from planner.cli.app import app

FOLDER = Path(__file__).with_name("format-1")
RELEASED = json.loads((FOLDER / "interface.json").read_text(encoding="utf-8"))


def keys(data):
    """The path to each value, with a list's items alike."""
    if isinstance(data, dict):
        return {(key, *path) for key, value in data.items() for path in {(), *keys(value)}}
    return set().union(*map(keys, data)) if isinstance(data, list) else set()


@pytest.mark.parametrize("name", RELEASED["arguments"])
def test_a_function_or_class_takes_its_arguments_by_the_same_places_and_names(name):
    assert name in planner.__all__
    if released := RELEASED["arguments"][name]:
        parameters = inspect.signature(getattr(planner, name)).parameters
        by_place = [each for each in released if not each.startswith("*")]
        assert list(parameters)[: len(by_place)] == by_place
        assert {each.lstrip("*") for each in released} <= parameters.keys()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    parameters = typer.main.get_command(app).commands[command].params
    assert set(RELEASED["flags"][command]) <= {flag for each in parameters for flag in each.opts + each.secondary_opts}


@pytest.mark.parametrize("agent", RELEASED["options"])
def test_an_agent_takes_each_of_its_options(agent):
    options = ",".join(f"{key}={value}" for key, value in RELEASED["options"][agent].items() if value)
    assert isinstance(make_agent(f"{agent}:{options}" if options else agent), planner.Agent)


@pytest.mark.parametrize(
    ("printed", "arguments"),
    [
        ("play.json", ("play", "--agents", "script,random", "--seed", 4)),
        ("solve.json", ("solve", "--agent", "planner", "--iterations", 2, "--show-plan")),
    ],
)
def test_json_keeps_its_keys(warplan, printed, arguments):
    released = json.loads((FOLDER / printed).read_text(encoding="utf-8"))
    assert keys(released) <= keys(warplan(*arguments, "scenario.yaml", "--json").json)


def test_the_solver_is_where_its_manual_said():
    from planner.pddl.engines import plan_fault, read_plan, solve_pddl

    assert all(map(callable, (plan_fault, read_plan, solve_pddl)))


@pytest.mark.parametrize(
    ("agent", "former", "present"),
    [("mcts", "trust", "bias"), ("hybrid", "ripe", "expand_after"), ("planner", "errand", "approach")],
)
def test_a_former_option_name_sets_the_present_option(agent, former, present):
    made = make_agent(f"{agent}:{former}=7")
    assert getattr(getattr(made, "settings", made), present) == 7
    with pytest.raises(planner.InputError, match=f"'{former}' is another name for '{present}'"):
        make_agent(f"{agent}:{former}=7,{present}=8")
