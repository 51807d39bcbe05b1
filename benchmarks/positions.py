"""Scenarios and positions for the benchmarks: generated ones, and real armies on tournament layouts."""

import logging
import random

from planner import Battle, Limit, generate_scenario
from planner.agents.built_in.script_agent import ScriptAgent, script_order
from planner.agents.runner import play_turn
from planner.mcts.simulator import mix
from planner.rules.state import copy_position
from planner.search.playouts import new_playouts, play_on
from planner.search.settings import FOR_BATTLES

UNSEEN = 5000  # nothing was tuned on a scenario with this seed or a higher one
OPEN = (0.15, 0.85)


def add_armies_option(parser):
    parser.add_argument(
        "--armies", nargs="+", default=[], metavar="FILE", help="from `warplan import`, for half the battles"
    )
    parser.add_argument("--seed", type=int, default=UNSEEN, help="of the first scenario")
    logging.disable(logging.WARNING)


def is_real(seed, armies):
    return bool(armies) and seed % 2 == 1


def scenario(seed, armies=(), sizes=(6, 12), rules="classic"):
    if not is_real(seed, armies):
        return generate_scenario(sizes[seed // 2 % len(sizes)], seed=seed, rules=rules)
    from planner.scenario.dataset.layouts import layout_names

    rng = random.Random(seed)
    layouts = [name for name in layout_names() if name.startswith("bm-")]
    return generate_scenario(armies=rng.sample(list(armies), 2), layout=rng.choice(layouts), seed=seed, rules=rules)


def scripts_chance(battle, side, playouts, seed):
    """That the side wins if the script plays on from here."""
    judge, total = new_playouts(FOR_BATTLES.changed(horizon=None, blend=0)), 0.0
    judge.evaluator.results_only = True
    (board, start), state = battle.snapshot(seed=0), battle.snapshot(seed=0)[1]
    for playout in range(playouts):
        copy_position(board, start, state)
        play_on(judge, board, state, mix(seed, playout))
        total += judge.scores[battle.scenario.team_of(side)]
    return float(total / playouts)


def open_position(seed, armies=(), sizes=(12,), rules="classic"):
    """The start of a turn in a battle between scripts, which either may yet win. Each seed gives its own."""
    for number in range(seed, 2**31, 100_000):
        battle = Battle(scenario(number, armies, sizes, rules), seed=number)
        starts = []
        while not battle.over:
            if battle.phase == "command":
                battle.apply(script_order(battle))
                continue
            starts.append(battle.copy(seed=number))
            play_turn(battle, [ScriptAgent()] * 2, Limit())
        for start in random.Random(number).sample(starts, 2):
            if OPEN[0] <= scripts_chance(start, start.to_act, 60, number) <= OPEN[1]:
                return start
    raise RuntimeError("no battle is open")
