"""Iterations a second of our MCTS beside OpenSpiel's, on one core: python -m benchmarks.search_speed

Both search the first order of 10 v 10 battles, on our compiled engine, with the same proposals and playouts.
OpenSpiel's bot is measured twice: playing out order by order, as its own rollouts do, and with the whole playout in
one compiled call, which leaves it only the tree.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import Evaluator, MCTSBot

from planner import Battle, generate_scenario
from planner.evaluation.evaluator import evaluate
from planner.jit.decorators import entry_point
from planner.mcts.simulator import CHANCE, OVER
from planner.mcts.tree import MOST_ACTIONS, Numbers
from planner.policies.script import script_command
from planner.rules.position import Phase
from planner.rules.referee import carry_out
from planner.rules.sequence import turns_left
from planner.search.settings import FOR_BATTLES
from planner.search.simulator import BattleSimulator
from planner.search.turn_search import TurnSearch, new_simulator

SEEDS = range(5000, 5005)
ITERATIONS = 2000
OUTCOMES = 8  # that the bot, which must list them, sees at a chance node
TWO_SIDED = pyspiel.load_game("pig")  # the bot asks it only whether turns alternate and rewards come last


# The bot gets each step compiled, as our own search does.
@entry_point
def _listed(game: BattleSimulator, codes: Numbers) -> int:
    return game.list_actions(codes)


@entry_point
def _step(game: BattleSimulator, action: int) -> int:
    if action < 0:
        game.restart()
    elif game.actor() == CHANCE:
        game.roll(action)
    else:
        game.apply(action)
    return game.actor()


class SpielState(Evaluator):
    """As much of OpenSpiel's state as its bot uses, and the evaluator too. The bot clones only the root."""

    def __init__(self, battle: Battle, one_call: bool) -> None:
        self.game, self.one_call = new_simulator(battle, FOR_BATTLES), one_call
        self.codes, self.scores, self.playouts = np.zeros(MOST_ACTIONS, np.int64), np.zeros(2), 0
        self.clone()

    def clone(self) -> "SpielState":
        self.apply_action(-1)
        return self

    def apply_action(self, action: int) -> None:
        self.actor = _step(self.game, action)

    def current_player(self) -> int:
        return pyspiel.PlayerId.CHANCE if self.actor == CHANCE else self.actor

    def is_chance_node(self) -> bool:
        return self.actor == CHANCE

    def is_terminal(self) -> bool:
        return self.actor == OVER

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(seed, 1 / OUTCOMES) for seed in range(1, OUTCOMES + 1)]

    def prior(self, _: object) -> list[tuple[int, float]]:
        if self.is_chance_node():
            return self.chance_outcomes()
        count = _listed(self.game, self.codes)
        return [(code, 1 / count) for code in self.codes[:count].tolist()]

    def evaluate(self, _: object = None) -> list[float]:
        self.playouts += 1
        if self.one_call:
            self.game.play_out(self.playouts, self.scores)
            return self.scores.tolist()
        if self.is_chance_node():
            self.apply_action(self.playouts)
        board, state = self.game.board, self.game.state
        last = turns_left(board, state) - FOR_BATTLES.horizon
        while state.phase != Phase.OVER and turns_left(board, state) > last:
            carry_out(board, state, script_command(board, state))
        evaluate(self.game.playouts.evaluator, board, state)
        return self.game.playouts.evaluator.scores[:2].tolist()

    returns = evaluate


def ours(battle: Battle, iterations: int) -> None:
    TurnSearch(battle, FOR_BATTLES, trees=1, seed=0).run(None, iterations, 1)


def theirs(battle: Battle, iterations: int, one_call: bool) -> None:
    state, dice = SpielState(battle, one_call), np.random.RandomState(0)
    MCTSBot(TWO_SIDED, FOR_BATTLES.exploration, iterations, state, solve=False, random_state=dice).mcts_search(state)


def rate(search: Callable[[Battle, int], None], battles: list[Battle]) -> float:
    search(battles[0], 50)  # compiles
    start = time.process_time()
    for battle in battles:
        search(battle, ITERATIONS)
    return len(battles) * ITERATIONS / (time.process_time() - start)


def main() -> None:
    battles = [Battle(generate_scenario(10, seed=seed), seed=seed) for seed in SEEDS]
    our_rate = rate(ours, battles)
    print(f"| Search | Iterations a second | Ours is |\n|---|---|---|\n| Ours | {our_rate:,.0f} | |")
    for name, one_call in (("playing out order by order", False), ("with our compiled playout in one call", True)):
        their_rate = rate(partial(theirs, one_call=one_call), battles)
        print(f"| `MCTSBot`, {name} | {their_rate:,.0f} | {our_rate / their_rate:.1f} times as fast |")


if __name__ == "__main__":
    main()
