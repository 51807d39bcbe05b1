"""Expectiminimax on small games, against their known values."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.mcts.expectiminimax import MOST_DEPTH, deepen, new_stack, search_result
from planner.mcts.simulator import CHANCE, OVER

WON, LOST = 1.0, 0.0


class Node:
    """`worth` is the result of a finished game, or the evaluation of an unfinished one."""

    def __init__(self, actor, *children, worth=0.5, weights=None):
        weights = weights or [1] * len(children)
        self.actor, self.worth = actor, worth
        self.children = [child if isinstance(child, Node) else Node(OVER, worth=child) for child in children]
        self.chances = [weight / sum(weights) for weight in weights]


class TreeLine:
    def __init__(self, root):
        self.nodes, self.judged = [root], []

    def to_act(self, ply):
        return self.nodes[ply].actor

    def takes_depth(self, ply):
        return self.nodes[ply].actor != CHANCE

    def list_branches(self, ply, branches, chances):
        count = len(self.nodes[ply].children)
        branches[:count], chances[:count] = range(count), self.nodes[ply].chances
        return count

    def follow(self, ply, branch):
        self.nodes[ply + 1 :] = [self.nodes[ply].children[branch]]

    def score_at(self, ply):
        self.judged.append(self.nodes[ply].worth)
        return self.nodes[ply].worth


def search(root, depth=MOST_DEPTH, prune=True, batches=(10**9,)):
    stack, line = new_stack(depth, prune), TreeLine(root)
    for leaves in batches:
        deepen(stack, line, leaves)
    return search_result(stack), line.judged


def true_value(node, depth):
    if node.actor == CHANCE:
        return sum(chance * true_value(child, depth) for child, chance in zip(node.children, node.chances, strict=True))
    if node.actor == OVER or depth == 0:
        return node.worth
    return (min if node.actor else max)(true_value(child, depth - 1) for child in node.children)


def random_tree(rng, height, actors=(0, 1)):
    """Many of its values are equal, or at the bounds, which is where a window goes wrong."""
    worth = rng.choice([LOST, 0.5, WON, rng.random(), rng.random()])
    if height == 0:
        return Node(OVER, worth=worth)
    children = [random_tree(rng, rng.choice([0, *[height - 1] * 5]), (0, 1, CHANCE)) for _ in range(rng.randint(1, 3))]
    return Node(rng.choice(actors), *children, worth=worth, weights=[rng.randint(1, 6) for _ in children])


@cache
def nim(sticks, team=0):
    """Take one to three. Whoever takes the last wins, so a multiple of four is lost."""
    if sticks == 0:
        return Node(OVER, worth=WON if team else LOST)
    return Node(team, *(nim(sticks - take, 1 - team) for take in (1, 2, 3) if take <= sticks))


@settings(max_examples=120, deadline=None)
@given(seed=st.integers(0, 2**32), depth=st.integers(1, 5))
def test_pruning_changes_neither_the_value_nor_the_worth_of_the_choice(seed, depth):
    root = random_tree(random.Random(seed), 5)
    value = true_value(root, depth)
    for prune in (True, False):
        found, _ = search(root, depth, prune)
        assert found.value == pytest.approx(1 - value if root.actor else value)
        assert true_value(root.children[found.best], depth - 1) == pytest.approx(value)
        assert prune or found.pruned == 0


@pytest.mark.parametrize("team", [0, 1])
@pytest.mark.parametrize("sticks", [5, 6, 7, 10])
def test_it_solves_nim_and_then_stops(sticks, team):
    found, _ = search(nim(sticks, team))
    assert (found.best + 1, found.value) == (sticks % 4, WON)
    assert found.depth <= sticks


def test_it_reports_the_share_pruned():
    found, judged = search(Node(0, Node(1, 0.3, 0.9, 0.8), Node(1, 0.2, 0.41, 0.61), Node(1, 0.95, 0.5, 0.1)))
    assert (found.best, found.value) == (0, 0.3)
    assert not {0.41, 0.61} & set(judged)
    assert found.pruned == 2 / (1 + 3 + 3 + 9)  # the root, the first pass, and the second


def test_star1_leaves_a_gamble_that_cannot_catch_up():
    found, judged = search(Node(0, 0.7, Node(CHANCE, 0.1, 0.2, 0.91, 0.92)))
    assert (found.best, found.skipped, judged) == (0, 2, [0.7, 0.1, 0.2])


def test_outcomes_count_by_their_chances():
    found, _ = search(Node(0, 0.7, Node(CHANCE, LOST, WON, weights=[1, 3])))
    assert (found.best, found.value) == (1, 0.75)


def test_no_gain_counts_that_lies_beyond_a_lost_game():
    lost = Node(OVER, WON, worth=LOST)  # were play to go on, it would be won
    root = Node(0, Node(1, lost, 0.9, worth=0.9), Node(1, 0.1, worth=0.1))
    assert search(root, depth=1)[0].best == 0
    found, judged = search(root)
    assert (found.best, found.value) == (1, 0.1)
    assert WON not in judged


def test_a_pass_that_is_cut_short_keeps_the_last_ones_choice():
    root = Node(0, Node(1, 0.8, 0.7, worth=0.2), Node(1, 0.4, 0.3, worth=0.6))
    choices = [search(root, batches=[leaves])[0] for leaves in (0, 2, 3, 5, 6)]
    assert [(each.best, each.depth) for each in choices] == [(0, 0), (1, 1), (1, 1), (1, 2), (0, 2)]


def test_stopping_for_the_clock_changes_nothing():
    assert search(nim(9), batches=[1] * 60) == search(nim(9), batches=[60])
