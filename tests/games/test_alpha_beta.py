"""Alpha-beta on each kind of game, against a plain minimax."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from planner.errors import InputError
from planner.games.alpha_beta.search import AlphaBeta
from planner.games.examples.kuhn_poker import KuhnPoker
from planner.games.examples.nim import Nim
from planner.games.examples.skirmish import Skirmish
from planner.games.game import Game
from planner.games.simultaneous.game import SimultaneousGame
from planner.games.timed.game import ContinuousGame


class RandomGame(SimultaneousGame):
    """Who acts, the odds and the scores are drawn from the seed and the actions so far. Scores have any sum."""

    def __init__(self, seed, teams, kinds, path=()):
        self.seed, self.teams, self.kinds, self.path = seed, teams, kinds, path
        rng = random.Random(f"{seed}{path}")
        actors = [*range(teams), *kinds] if path else [0, *(kind for kind in kinds if kind != self.CHANCE)]
        self.actor = self.OVER if len(path) == 4 or (path and rng.random() < 0.15) else rng.choice(actors)
        self.widths = [rng.randint(0 if path and team else 1, 3) for team in range(teams)]
        self.weights = [rng.randint(1, 3), rng.randint(0, 3), rng.randint(0, 3)]
        self.worth = [rng.choice([0, 0.5, 1, rng.random(), rng.random()]) for _ in range(teams)]

    def to_act(self):
        return self.actor

    def actions_of(self, team):
        return "abc"[: self.widths[team]]

    def legal_actions(self):
        return super().legal_actions() if self.actor == self.SIMULTANEOUS else "xyz"

    def chances(self):
        return self.weights

    def apply(self, action):
        self.__init__(self.seed, self.teams, self.kinds, (*self.path, action))

    def scores(self):
        return self.worth


class Tree(Game):
    """A number is team 0's final score, and a tuple is a team followed by the positions that it may choose."""

    def __init__(self, node):
        self.node = node

    def to_act(self):
        return self.node[0] if isinstance(self.node, tuple) else self.OVER

    def legal_actions(self):
        return self.node[1:]

    def apply(self, action):
        self.node = action

    def scores(self):
        return [0.5, 0.5] if isinstance(self.node, tuple) else [self.node, 1 - self.node]


def after(game, action):
    game = game.copy()
    game.apply(action)
    return game


def minimax(game, depth):
    """Team 0's value."""
    actor = game.to_act()
    if actor == game.CHANCE:
        values = [minimax(after(game, outcome), depth) for outcome in game.legal_actions()]
        return sum(value * weight for value, weight in zip(values, game.chances(), strict=True)) / sum(game.chances())
    if actor == game.OVER or depth == 0:
        return game.scores()[0]
    actions = game.actions_of(0) if actor == game.SIMULTANEOUS else game.legal_actions()
    return (min if actor > 0 else max)(worth_of(game, action, depth) for action in actions)


def worth_of(game, action, depth):
    if game.to_act() != game.SIMULTANEOUS:
        return minimax(after(game, action), depth - 1)
    return min(minimax(after(game, joint), depth - 1) for joint in game.legal_actions() if joint[0] == action)


@pytest.mark.parametrize("teams", [1, 2, 3])
@pytest.mark.parametrize("kinds", [(), (Game.CHANCE,), (Game.CHANCE, SimultaneousGame.SIMULTANEOUS)])
def test_it_agrees_with_minimax_pruned_or_not(teams, kinds):
    skipped = 0
    for seed, depth in product(range(5), (1, 2, 4)):
        game = RandomGame(seed, teams, kinds)
        value = pytest.approx(minimax(game, depth), abs=2e-6)
        pruned, whole = (AlphaBeta(game, team=0, prune=prune, seed=seed).search(depth) for prune in (True, False))
        for found in (pruned, whole):
            assert found.value == value
            assert worth_of(game, found.best, depth) == value
            assert found.value == pytest.approx(minimax(game, 4)) if found.exact else depth < 4
        assert whole.pruned == 0
        skipped += pruned.skipped
    assert skipped


@pytest.mark.parametrize("team", [0, 1])
def test_it_solves_nim_for_either_team(team):
    game = Nim([1, 2, 4])
    game.team = team
    found = AlphaBeta(game).search(depth=100)
    assert (found.best, found.value, found.exact) == ((4, 1), 1, True)
    assert game.heaps == (1, 2, 4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("prune", [True, False])
def test_sure_results_come_before_estimates_and_the_quicker_win_before_the_slower(seed, prune):
    def search(node, depth, estimate):
        found = AlphaBeta(Tree(node), evaluate=lambda _: [estimate, 1 - estimate], prune=prune, seed=seed).search(depth)
        return found.best, found.value, found.exact

    assert search((0, (1, 0), 1), depth=1, estimate=1) == (1, 1, True)
    assert search((0, 0, (1, 1)), depth=1, estimate=0) == ((1, 1), pytest.approx(0, abs=2e-6), False)
    assert search((0, (1, (0, 1)), (1, 1)), depth=9, estimate=1) == ((1, 1), 1, True)
    assert search((0, (1, (0, 0)), (1, 0)), depth=9, estimate=0) == ((1, (0, 0)), 0, True)
    assert search((0, (1, (0, 0.7)), 0.6), depth=9, estimate=0) == ((1, (0, 0.7)), 0.7, True)


def test_the_seed_breaks_ties_and_the_limit_is_on_positions_judged():
    judged = []

    def search(seed):
        return AlphaBeta(Nim([9, 8]), evaluate=lambda game: judged.append(game) or [0.5, 0.5], seed=seed)

    assert search(1).search(iterations=10).compared == len(judged) == 10
    assert search(1).search(iterations=50) == search(1).search(iterations=50)
    assert len({search(seed).search(1).best for seed in range(5)}) > 1


def test_with_no_time_it_gives_a_legal_action_and_the_estimate():
    found = AlphaBeta(Nim([2]), evaluate=lambda _: [0.3, 0.7]).search(time=0)
    assert found.best in [(2, 1), (2, 2)]
    assert (found.value, found.depth, found.exact) == (0.3, 0, False)


def test_it_does_not_look_at_a_hidden_card():
    first, second = (AlphaBeta(KuhnPoker(card, "queen", "bet"), worlds=200).search(9) for card in ("jack", "king"))
    assert first == second
    assert (first.best, first.value, first.exact) == ("call", pytest.approx(0.5, abs=0.1), False)
    assert AlphaBeta(KuhnPoker("king", "jack", "bet")).search(9).best == "fold"


def test_an_action_that_takes_time_is_held_for_a_tick():
    assert AlphaBeta(Skirmish()).search(3).best == ("advance", 1)


class Dial(ContinuousGame, Tree):
    def ranges(self):
        return [(0, 1)]


@pytest.mark.parametrize(
    ("game", "options", "limits", "message"),
    [
        (Nim, {}, {}, "an instance"),
        (Nim([3]), {}, {}, "needs a limit"),
        (Nim([3]), {}, {"depth": 0}, "depth must be"),
        (Nim([3]), {"team": 1}, {"depth": 1}, "team 0 is to act"),
        (Nim([3]), {"team": 2}, {"depth": 1}, "from 0 to 1"),
        (Nim([3]), {"evaluate": lambda _: [2, 0]}, {"depth": 1}, "what `evaluate` returns"),
        (Nim([0]), {}, {"depth": 1}, "no team is to act"),
        (Nim([5000]), {}, {"depth": 1}, "Split the choice"),
        (Tree((0, (1,))), {}, {"depth": 2}, "no legal actions"),
        (Tree((0, (2, 1))), {}, {"depth": 2}, "`to_act` must be"),
        (KuhnPoker(), {}, {"depth": 1}, "chance's outcome"),
        (Dial((0, 1)), {}, {"depth": 1}, "Search it with Mcts"),
        (RandomGame(0, 2, [SimultaneousGame.SIMULTANEOUS] * 99), {}, {"depth": 1}, "Say which to advise"),
    ],
)
def test_what_makes_no_sense_is_refused(game, options, limits, message):
    with pytest.raises(InputError, match=message):
        AlphaBeta(game, **options).search(**limits)


def test_the_documented_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/methods/alpha-beta.md").read_text(encoding="utf-8")
    exec(*re.findall(r"```python\n(.*?)```", page, re.DOTALL), {})
    assert "Play (4, 1) for 1.0 exactly" in capsys.readouterr().out
