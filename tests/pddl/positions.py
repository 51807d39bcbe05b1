from planner import Battle, generate_scenario, plan_turn
from planner.policies.rehearsal import rehearse


def position(units, seed, turns=0):
    """A generated battle after some turns with real dice, to be played on with average ones."""
    battle = Battle(generate_scenario(units, seed=seed), seed=seed)
    for _ in range(turns):
        rehearse(battle, quick_plan(battle).orders)
    return battle.copy()


def quick_plan(battle, **options):
    return plan_turn(battle, **{"seconds": None, "iterations": 4} | options)
