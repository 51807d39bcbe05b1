"""Compile the engine into its cache by using it, so that parallel test processes need not each do so."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np

import planner
from planner.analysis.places.threat_map import threat_map
from planner.analysis.table_orders.instructions import instructions
from planner.evaluation.features import FEATURE_COUNT, Features, read_features
from planner.policies.decision_tree import unit_feature
from planner.policies.macros import macro_command
from planner.policies.script import script_command, script_command_for
from planner.rules.actions import Action
from planner.rules.phases.deployment import first_free_place
from planner.rules.phases.movement import move_distance
from planner.rules.what_if import as_if_alone, as_if_wounded
from tests.battles.audit import audit
from tests.search.evaluating import team_scores

USES = [("first-contact", "Daemon Prince", "Captain"), ("drop-zone", "Scouts", "Rangers")]  # one for each ruleset


def use_the_engine(use):
    scenario, attacker, target = use
    battle = planner.Battle(planner.load_scenario(scenario), record=True)
    battle.legal_orders()
    threat_map(battle, target)
    battle.odds(attacker, target)
    battle.odds(attacker, target, melee=True)
    planner.play_battle(battle.scenario, ["script", "random"])
    planner.play_battle(battle.scenario, ["script", "script"])
    planner.play_battle(battle.scenario, ["hybrid", "planner"], limit=planner.Limit(iterations=2))
    planner.play_battle(battle.scenario, ["expectiminimax", "portfolio"], limit=planner.Limit(iterations=2))
    planner.play_battle(battle.scenario, ["commander", "script"], limit=planner.Limit(iterations=2))
    orders = planner.plan_turn(battle, seconds=60).orders
    instructions(battle, orders)
    planner.rehearse(battle, orders)
    planner.vector_env(battle.scenario, 1).reset()
    planner.gymnasium_env(battle.scenario).reset()
    call_the_rest(battle)


def call_the_rest(battle):
    """An entry point is quick to compile here, where its callees already are, and slow in any other process."""
    board, state = battle.snapshot()
    battle.points_on_offer(0)
    read_features(board, state, 0, Features.blank(), FEATURE_COUNT)
    move_distance(board, state, script_command(board, state), False)
    if battle.scenario.rules == "classic":
        team_scores(battle)
        script_command_for(board, state, 0)
        macro_command(board, state, 0, 0)
        unit_feature(board, state, 0, 1, 0)
        audit(*battle.snapshot(), state, 0, np.zeros(len(Action), int))
    else:
        first_free_place(board, state, 0)
    as_if_wounded(board, state, 0, battle.snapshot()[1].units[0], 0, 0)
    as_if_alone(board, state, 0, 1, 12.0)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(use_the_engine, USES))
