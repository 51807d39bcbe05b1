import sys

import pytest

from planner import InputError, Limit
from planner.agents.registry import make_agent
from planner.naming import split_names

MODULE = """
from planner import Agent

class Tuned(Agent):
    def __init__(self, depth: int = 1, *, in_cover: bool = False):
        self.settings = depth, in_cover

    def choose(self, battle, limit): ...

class Unfinished(Agent): ...
"""


@pytest.fixture(autouse=True)
def users_module(tmp_path, monkeypatch):
    (tmp_path / "theirs.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("theirs", None)


def test_commas_part_both_agents_and_options():
    assert split_names("a,mcts:x=1,y=2, m:C:z=3,m:D") == ["a", "mcts:x=1,y=2", "m:C:z=3", "m:D"]


def test_options_take_the_types_of_the_keyword_arguments():
    assert make_agent("theirs:Tuned").settings == (1, False)
    assert make_agent("theirs:Tuned:depth=3,in-cover=yes").settings == (3, True)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "names no agent"),
        ("zzz", "Choose from random, script"),
        ("script:fast", "key=value"),
        ("script:depth=2", "It takes none"),
        ("theirs:Tuned:dept=2", "Did you mean 'depth'"),
        ("theirs:Tuned:depth=deep", "option 'depth'.*integer"),
        ("theirs:Tunde", "Did you mean 'Tuned'"),
        ("theirs:Unfinished", "`choose` method"),
        ("theirs.py:Tuned", "Leave out the .py"),
        ("absent:Agent", "cannot import absent"),
    ],
)
def test_a_bad_name_or_option_is_explained(spec, message):
    with pytest.raises(InputError, match=message):
        make_agent(spec)


@pytest.mark.parametrize(
    "keys", [{"time": -1}, {"time": float("nan")}, {"time": "1"}, {"iterations": 0}, {"iterations": 1.5}]
)
def test_a_limit_refuses_nonsense(keys):
    with pytest.raises(InputError, match=next(iter(keys))):
        Limit(**keys)
