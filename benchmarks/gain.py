"""The win chance that one turn's moves add to the script's own, by thinking time: python -m benchmarks.gain"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.positions import add_armies_option, open_position, scripts_chance
from planner import Limit, clock, make_agent
from planner.agents.solving import TurnRequest, solve_turn
from planner.analysis.intervals import estimate
from planner.analysis.win_chance import scripted_chance
from planner.clock import Deadline
from planner.naming import split_names

PLAYOUTS = 500


def after_moves(battle, agent, seconds, seed):
    """The agent has a whole turn's time, and keeps back what it would for its attacks."""
    battle, start = battle.copy(seed=seed), clock.now()
    agent.begin(seed)
    while battle.phase == "movement" and battle.next_unit:
        battle.apply(agent.choose(battle.copy(seed=0), Limit(seconds).after(clock.now() - start)))
    return battle


def chance_after_moves(battle, agent, seconds, seed):
    return scripts_chance(after_moves(battle, make_agent(agent), seconds, seed), battle.to_act, PLAYOUTS, seed + 1)


def chance_after_turn(battle, agent, seconds, seed):
    """The orders that `solve` prints, played with real dice."""
    if agent == "script":
        return scripts_chance(battle, battle.to_act, PLAYOUTS, seed + 1)
    plan = solve_turn(battle.copy(), make_agent(agent), TurnRequest(agent, Limit(seconds), seed)).plan
    return scripted_chance(battle, plan.with_real_dice, Deadline(None), PLAYOUTS, seed + 1, None).mean


def plot(times, curves, path):
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for agent, estimates in curves.items():
        (line,) = axes.plot(times, [each.mean for each in estimates], marker="o", label=agent)
        axes.fill_between(
            times, *np.transpose([each.interval for each in estimates]), color=line.get_color(), alpha=0.15, lw=0
        )
    axes.set(xscale="log", xlabel="Seconds a turn", ylabel="Points of win chance added", ylim=0)
    axes.set_xticks(times, [f"{each:g}" for each in times])
    axes.minorticks_off()
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=120)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", type=split_names, default=["hybrid", "mcts"])
    parser.add_argument("--times", type=float, nargs="+", default=[0.25, 1, 4, 16])
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--attacks", action="store_true", help="judge the whole turn, as `solve` gives it")
    parser.add_argument("--plot", type=Path, metavar="PNG")
    add_armies_option(parser)
    options = parser.parse_args()
    positions = {
        seed: open_position(seed, options.armies) for seed in range(options.seed, options.seed + options.positions)
    }

    def gains(agent, seconds):
        chance = chance_after_turn if options.attacks else chance_after_moves
        return np.array([100 * chance(battle, agent, seconds, seed) for seed, battle in positions.items()])

    def cell(values):
        mean, (low, high) = estimate(values.tolist())
        return f"{mean:+.1f} ({low:.1f} to {high:.1f})"

    scripts, curves = gains("script", 0), {agent: [] for agent in options.agents}
    print("| Seconds |", *(f"`{agent}` |" for agent in curves), "The first's lead |")
    print("|---" * (len(curves) + 2) + "|")
    for seconds in options.times:
        added = [gains(agent, seconds) - scripts for agent in curves]
        for curve, values in zip(curves.values(), added, strict=True):
            curve.append(estimate(values.tolist()))
        print(f"| {seconds:g} |", *(f"{cell(values)} |" for values in [*added, added[0] - added[-1]]), flush=True)
    if options.plot:
        plot(options.times, curves, options.plot)


if __name__ == "__main__":
    main()
