import re
from pathlib import Path

import pytest

import planner
from viewer.storage import load_replay

PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")


def test_the_documented_examples_run(capsys):
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    out = capsys.readouterr().out
    assert "Daemon Prince: charge" in out
    assert "the path is longer than the unit can move" in out
    assert any(step.volleys for step in load_replay(Path("turn.json")).steps)
    assert len(planner.load_scenario("six.yaml").units) == 12


@pytest.mark.parametrize("name", planner.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(planner, name).__name__ == name
    assert f"`{name}" in PAGE


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(planner, "plan_everything")
