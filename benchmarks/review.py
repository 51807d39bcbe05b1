"""Whether a review ranks agents, keeps luck apart and finds a blunder: python -m benchmarks.review"""

import argparse
import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.positions import OPEN, add_armies_option, scenario, scripts_chance
from planner import Agent, Limit, Order, play_battle
from planner.agents.built_in.hybrid_agent import HybridAgent
from planner.agents.built_in.script_agent import script_order
from planner.agents.solving import TurnRequest
from planner.analysis.intervals import estimate, share_interval
from planner.analysis.win_chance import compare_plans
from planner.cores import VARIABLE
from planner.review.hindsight import plan_as_given
from planner.review.judging import review_game
from planner.review.played import played_game
from planner.rules.replays.games import RecordedGame

AGENTS = ("random", "script", "hybrid")
PARTS = (*AGENTS, "blunder", "hindsight")
MEASURES = {
    "Loss": lambda turn: turn.loss,
    "Engine less played": lambda turn: turn.lead.mean,
    "Luck": lambda turn: turn.luck,
    "Turns with a verdict, %": lambda turn: float(turn.verdict is not None),
}
PLAYOUTS = 60  # to tell whether a battle is open


class Blunderer(Agent):
    """Plays as `hybrid`, but stands idle for its first turn from some round on in which either side may yet win."""

    def __init__(self, first_round):
        self.first_round, self.hybrid, self.seen, self.blunder = first_round, HybridAgent(), None, None

    def begin(self, seed):
        self.hybrid.begin(seed)

    def choose(self, battle, limit):
        is_own = battle.to_act == battle.turn[1] and battle.phase in ("movement", "psychic", "shooting", "charge")
        if is_own and not self.blunder and battle.round >= self.first_round and self.seen != battle.turn:
            self.seen = battle.turn
            self.blunder = (
                battle.turn if OPEN[0] <= scripts_chance(battle, battle.to_act, PLAYOUTS, 0) <= OPEN[1] else None
            )
        if battle.turn != self.blunder:
            return self.hybrid.choose(battle, limit)
        return Order("wait", battle.next_unit) if is_own else script_order(battle)


def game_between(options, seed, agents):
    start = scenario(seed, options.armies, rules=options.rules)
    battle = play_battle(start, agents, limit=Limit(options.play_time), seed=seed, record=True).battle
    return played_game(RecordedGame(battle.replay()))


def reviewed(options, seed, agents):
    return review_game(game_between(options, seed, agents), TurnRequest("hybrid", Limit(options.time), seed))


def self_play(options, agent, seed):
    """The mean of each measure over a battle's turns."""
    turns = reviewed(options, seed, [agent, agent]).turns
    return [fmean(map(measure, turns)) for measure in MEASURES.values()]


def planted(options, seed):
    """Whether the blunder is the worst turn, is among the worst, and has a verdict. None if no turn was open."""
    blunderer = Blunderer(random.Random(seed).randint(1, 2))
    review = reviewed(options, seed, [blunderer, "hybrid"][:: 1 if seed // 4 % 2 else -1])
    turn = next((turn for turn in review.turns if (turn.round, turn.side) == blunderer.blunder), None)
    return turn and [any(turn is each for each in review.worst[:most]) for most in (1, None)] + [bool(turn.verdict)]


def hindsight(options, seed):
    """For each open turn of the script's: its recorded orders on fresh dice, less its own play on those dice."""
    game = game_between(options, seed, ["script", "script"])
    return [
        compare_plans(turn.start, [plan_as_given(turn, end), None], seconds=None, seed=seed, calibrate=False)
        .difference(0, 1)
        .mean
        for turn, end in zip(game.turns, game.ends, strict=True)
        if OPEN[0] <= scripts_chance(turn.start, turn.start.turn[1], PLAYOUTS, seed) <= OPEN[1]
    ]


def in_points(values):
    mean, interval = estimate([100 * value for value in values])
    return f"{mean:.1f}" + (" ({:.1f} to {:.1f})".format(*interval) if interval else "")


def report_blunders(found):
    for index, words in enumerate(("is the worst", "is among the worst three", "has a verdict") if found else ()):
        hits = [each[index] for each in found]
        print(f"The blunder {words} in {sum(hits)} of {len(hits)}", "({:.0%} to {:.0%})".format(*share_interval(hits)))


def report_hindsight(errors):
    if errors:
        extremes = f"from {100 * min(errors):.0f} to {100 * max(errors):.0f}"
        print(f"Hindsight, over {len(errors)} open turns: {in_points(errors)} points a turn, and {extremes}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=20, help="of each agent against itself, and with a blunder")
    parser.add_argument("--time", type=float, default=2.0, help="seconds to review a turn, on one core")
    parser.add_argument("--play-time", type=float, default=0.9, help="seconds for hybrid to play one")
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    add_armies_option(parser)
    options = parser.parse_args()
    os.environ[VARIABLE], seeds = "1", range(options.seed, options.seed + options.battles)
    with ProcessPoolExecutor() as pool:
        if agents := [each for each in AGENTS if each in options.only]:
            print("| Points a turn (95% interval) |", " | ".join(MEASURES), "|\n" + "|---" * (len(MEASURES) + 1) + "|")
        for agent in agents:
            battles = list(pool.map(partial(self_play, options, agent), seeds))
            print(f"| `{agent}` |", " | ".join(map(in_points, zip(*battles, strict=True))), "|", flush=True)
        if "blunder" in options.only:
            report_blunders(list(filter(None, pool.map(partial(planted, options), seeds))))
        if "hindsight" in options.only:
            report_hindsight([error for battle in pool.map(partial(hindsight, options), seeds) for error in battle])


if __name__ == "__main__":
    main()
