import pytest

from planner import Limit, generate_scenario, play_battle
from planner.agents.registry import AGENTS
from tests.rules.test_battle import check_replay, check_table


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(("sides", "teams"), [(3, False), (4, True)], ids=["three-sided", "doubles"])
def test_every_agent_finishes_a_battle_legally_from_every_seat(agent, sides, teams):
    scenario = generate_scenario(2, seed=1, sides=sides, teams=teams).model_copy(update={"rounds": 3})
    result = play_battle(scenario, [agent] * sides, limit=Limit(iterations=2), seed=1, record=True)
    replay = result.battle.replay()
    check_table(result.battle)
    check_replay(result.battle)
    assert [step.side for step in replay.steps if step.action == "turn"] == [*range(sides)] * 3
    assert all(effort.orders for effort in result.efforts)
    attacks = [step for step in replay.steps if step.action in ("smite", "shoot", "charge", "fight")]
    assert attacks
    for step in attacks:
        assert step.target is None or replay.units[step.target].side in scenario.opponents(replay.units[step.unit].side)
