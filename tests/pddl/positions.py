from planner import Battle, generate_scenario, plan_turn
from planner.agents.agent import Limit
from planner.agents.registry import make_agent
from planner.agents.runner import play_turn
from planner.policies.rehearsal import rehearse


def position(units, seed, turns=0):
    """A generated battle after some turns with real dice, to be played on with average ones."""
    battle = Battle(generate_scenario(units, seed=seed), seed=seed)
    for _ in range(turns):
        rehearse(battle, quick_plan(battle).orders)
    return battle.copy()


def quick_plan(battle, **options):
    return plan_turn(battle, **{"seconds": None, "iterations": 4} | options)


def midgame(units, seed):
    """After one to four turns by the script, with real dice."""
    battle = Battle(generate_scenario(units, seed=seed), seed=seed)
    for _ in range(1 + seed % 4):
        play_turn(battle, [make_agent("script")] * 2, Limit())
    return battle.copy()
