import pytest

from planner import Battle, load_scenario
from planner.arena.games import Forfeit
from planner.arena.turns import TurnComparison
from tests.arena.helpers import played_here, settings_for

BRIDGE = load_scenario("take-the-bridge")


def compared(scenario, *agents, times):
    settings = settings_for(*agents, scenarios=(scenario,), one_turn=True)
    return TurnComparison(settings, played_here(settings, times))


@pytest.fixture(scope="module")
def turns():
    return compared(BRIDGE, "script", "random", "script", times=9)


def test_the_same_agent_on_the_same_dice_differs_by_nothing(turns):
    script, random, twin = turns.standings
    assert len({outcome.enemy_points_lost for outcome in turns.outcomes(0).values()}) > 1
    assert set(twin.differences.values()) == {(0, (0, 0))}
    assert twin.goals == script.goals
    assert random.differences["enemy_points_lost"].interval[1] < 0


def test_outcomes_agree_with_the_replay(turns):
    start = Battle(BRIDGE)
    for game in turns.games[:6]:
        replay = turns.replay(game)
        wounds = {index: start.unit(unit.name).wounds for index, unit in enumerate(BRIDGE.units)}
        steps = [step for step in replay.steps if step.side == 0]
        wounds |= {index: state.wounds for step in steps for index, state in step.changes.items()}
        held = {
            each.name: each.points for each, side in zip(BRIDGE.objectives, steps[-1].control, strict=True) if side == 0
        }
        sentinel = [unit.name for unit in BRIDGE.units].index("Sentinel")
        assert game.outcome.goals == {"hold Bridge": "Bridge" in held, "destroy Sentinel": wounds[sentinel] == 0}
        assert game.outcome.points_on_offer == min(sum(held.values()), 15)


def test_the_representative_turn_is_the_agents_own_median(turns):
    for agent in range(2):
        game = turns.representative(agent)
        met = sorted(sum(outcome.goals.values()) for outcome in turns.outcomes(agent).values())
        assert agent in game.seats
        assert sum(game.outcome.goals.values()) == met[4]


def test_a_forfeited_turn_meets_no_goal(turns):
    lost = {"outcome": None, "forfeit": Forfeit(side=0, reason="crashed")}
    games = [game.model_copy(update=lost) if 2 in game.seats else game for game in turns.games]
    comparison = TurnComparison(turns.settings, games)
    row = comparison.standings[2]
    assert (row.forfeits, row.goals_met.mean, row.measures["points_on_offer"].mean) == (9, 0, None)
    assert comparison.representative(2) is None


def test_the_agents_play_the_second_side_when_it_is_to_move():
    turns = compared(BRIDGE.model_copy(update={"to_move": "Garrison"}), "random", "script", times=1)
    assert [game.seats for game in turns.games] == [(None, 0), (None, 1)]
    assert [list(row.orders) for row in turns.standings] == [["random"], ["script"]]
    assert turns.standings[0].goals_met is None
