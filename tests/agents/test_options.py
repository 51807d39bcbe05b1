import pytest

from planner.agents.options import options_of
from planner.agents.registry import AGENTS, make_agent
from planner.search.settings import BattleSettings


@pytest.mark.parametrize("name", AGENTS)
def test_an_agent_takes_its_listed_defaults(name):
    given = ",".join(f"{option.name}={option.default}" for option in options_of(name) if option.default)
    agent, usual = make_agent(f"{name}:{given}" if given else name), make_agent(name)
    assert plain_attributes(agent) == plain_attributes(usual)


def plain_attributes(agent):
    return {key: value for key, value in vars(agent).items() if isinstance(value, int | float | str | BattleSettings)}


@pytest.mark.parametrize("name", ["mcts", "hybrid"])
def test_every_setting_of_the_search_is_listed(name):
    assert {option.name for option in options_of(name)} >= BattleSettings.model_fields.keys()
