"""Which engine gives the hybrid's moves, at 1 s a turn against the script: python -m benchmarks.moves"""

import argparse
import os
from collections import Counter

from benchmarks.positions import add_armies_option, scenario
from planner import Limit, play_battle
from planner.cores import VARIABLE

MOVES = ("move", "advance", "fall-back")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=20)
    parser.add_argument("--units", type=int, default=20, help="a side, in generated battles")
    add_armies_option(parser)
    options, engines = parser.parse_args(), Counter()
    os.environ[VARIABLE] = "1"
    for seed in range(options.seed, options.seed + options.battles):
        ours, agents = seed // 2 % 2, ["script"] * 2
        agents[ours] = "hybrid"
        played = play_battle(
            scenario(seed, options.armies, (options.units,)), agents, limit=Limit(1), seed=seed, record=True
        )
        steps = played.battle.replay().steps
        engines.update(step.engine for step in steps if step.side == ours and step.action in MOVES)
    print(*(f"{engine} {count / engines.total():.1%}" for engine, count in engines.most_common()), sep=", ")


if __name__ == "__main__":
    main()
