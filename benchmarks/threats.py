"""The threat map's time, and the attacks that it misses: python -m benchmarks.threats

A unit is put on either side of the edge of a threat, where the map is likeliest to be wrong. Each enemy then tries
random orders, which the referee plays.
"""

import argparse
import time
from collections import Counter
from contextlib import suppress

import numpy as np
from scipy.ndimage import binary_dilation

from benchmarks.positions import add_armies_option, scenario
from planner import Battle, IllegalOrder, Limit, Order
from planner.agents.built_in.script_agent import ScriptAgent
from planner.agents.runner import play_turn
from planner.analysis.places.threat_map import threat_map
from planner.rules import what_if

END = Order("end-phase")


def pass_until(battle, phase):
    while battle.phase != phase or battle.decision.moment:
        battle.apply(END)
    return battle


def standing_at(battle, unit, place):
    board, state = battle.snapshot()
    what_if.as_if_standing(board, state, battle.names.unit(unit), place.real, place.imag)
    return battle.at(state)


def random_move(battle, unit, rng):
    """Half go as far as they can, and an advance rolls a 6. It may be refused."""
    status, table = battle.unit(unit), battle.scenario.table
    if status.location == "reserve":
        battle.apply(Order("arrive", unit, to=tuple(rng.random(2) * (table.width, table.depth))))
        return
    inches = float(battle.snapshot()[1].units[battle.names.unit(unit)].move)
    action = "fall-back" if status.engaged else rng.choice(["move", "move", "advance"])
    if status.transport:
        if drives := rng.random() < 0.5:
            random_move(battle, status.transport, rng)
        status, action = battle.unit(unit), "disembark"
        inches = inches * (not drives) + battle.unit(status.transport).radius + status.radius + 1
    step = (inches + 6 * (action == "advance")) * min(1, 2 * rng.random()) * np.exp(2j * np.pi * rng.random())
    battle.apply_as_rolled(Order(str(action), unit, to=(status.at[0] + step.real, status.at[1] + step.imag)), roll=6)


def attacks_found(battle, target, tries, rng):
    """From the enemy's movement phase: the enemies that can shoot the target, and those that can charge it."""
    found = {"shoot": set(), "charge": set()}
    for enemy in (each.name for each in battle.army(battle.to_act) if each.models):
        for attempt in range(tries):
            moved = battle.copy()
            with suppress(IllegalOrder):
                if attempt:
                    random_move(moved, enemy, rng)
                for action, phase in (("shoot", "shooting"), ("charge", "charge")):
                    order = Order(action, enemy, target)
                    if not pass_until(moved, phase).refusal(order) and (action == "shoot" or moved.chance(order)):
                        found[action].add(enemy)
    return found


def audit(battle, target, threats, rng, *, cells, tries):
    """Counts of (attack, the map shows it, the referee allows it), over some cells on each side of the edge."""
    counts = Counter()
    for action, shown in (("shoot", threats.shot), ("charge", threats.charge > 0)):
        for says in (False, True):
            edge = (shown == says) & binary_dilation(shown != says)
            places = threats.grid.centres[edge & threats.room & ~threats.engaged]
            for place in rng.permutation(places)[:cells]:
                found = attacks_found(standing_at(battle, target, place), target, tries, rng)[action]
                counts[action, says, bool(found)] += 1
    return counts


def position(seed, armies, rules):
    """As one of the first four turns' moves begin, and a unit of the other side."""
    battle = Battle(scenario(seed, armies, (12,), rules), seed=seed)
    for _ in range(seed // 2 % 4):
        play_turn(battle, [ScriptAgent()] * 2, Limit())
    units = [each.name for each in pass_until(battle, "movement").army(1 - battle.to_act) if each.location == "table"]
    return battle, units[seed % len(units)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=12)
    parser.add_argument("--cells", type=int, default=5, help="on each side of an edge, in each position")
    parser.add_argument("--tries", type=int, default=40, help="orders for each enemy")
    parser.add_argument("--rules", default="tournament")
    add_armies_option(parser)
    options, counts, seconds = parser.parse_args(), Counter(), []
    threat_map(*position(0, (), options.rules))  # loads the compiled code
    for seed in range(options.seed, options.seed + options.positions):
        battle, unit = position(seed, options.armies, options.rules)
        start = time.process_time()
        threats = threat_map(battle, unit)
        seconds.append(time.process_time() - start)
        counts += audit(battle, unit, threats, np.random.default_rng(seed), cells=options.cells, tries=options.tries)
    print(f"Seconds for a map: median {np.median(seconds):.2f}, most {max(seconds):.2f}")
    for action in ("shoot", "charge"):
        for says, kind in ((False, "safe"), (True, "threatened")):
            found, none = counts[action, says, True], counts[action, says, False]
            print(f"A legal order to {action} was found in {found} of {found + none} cells shown as {kind}")


if __name__ == "__main__":
    main()
