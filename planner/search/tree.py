"""The search tree, in flat arrays of a fixed size, so that compiled and interpreted code share it."""

from enum import IntEnum
from typing import Annotated, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from planner.rules.compiling import jitable
from planner.rules.records import Record

NO_NODE = -1
ROOT = 0
MOST_ACTIONS = 4096  # at one node
DEEPEST = 1024
PAIRED_DICE = 1 << 15  # sets of dice whose luck is remembered

Numbers = NDArray[np.int64]
Reals = NDArray[np.float64]


class Dice(IntEnum):
    CHANCE = 0  # every visit rolls afresh
    AVERAGE = 1
    SAMPLED = 2  # a chance node has so many rolls, and goes round them


class Node(Record):
    action: int  # that leads here; or, below a chance node, what tells this outcome from others
    first_child: int
    next_sibling: int
    by_chance: bool
    visits: int
    paired_visits: int  # as a child of the root
    luck: float  # of the dice in those visits, summed


class Controls(Record):
    """One tree's settings, and its counters."""

    exploration: float
    trust: float
    widening: float
    ripe: int
    freeze: int
    dice: int
    samples: int
    paired: bool
    seed: int

    size: int  # nodes in use
    iterations: int
    known_luck: int
    path: Annotated[list[int], DEEPEST]


class Tree(NamedTuple):
    controls: Controls
    nodes: list[Node]
    totals: Reals  # for each node, the sum of each team's scores
    luck: Reals  # of each set of dice
    actions: Numbers  # working space, like `scores`
    scores: Reals


def new_tree(capacity: int, teams: int) -> Tree:
    """The operating system backs only the pages that are used."""
    arrays = np.zeros((capacity, teams)), np.zeros(PAIRED_DICE), np.zeros(MOST_ACTIONS, np.int64), np.zeros(teams)
    tree = Tree(Controls.blank(), Node.blanks(capacity), *arrays)
    clear(tree)
    return tree


def clear(tree: Tree) -> None:
    tree.controls.size = tree.controls.iterations = tree.controls.known_luck = 0
    add_node(tree, 0, NO_NODE)


@jitable
def add_node(tree: Tree, action: int, next_sibling: int) -> int:
    index = tree.controls.size
    tree.controls.size += 1
    node = tree.nodes[index]
    node.action, node.first_child, node.next_sibling = action, NO_NODE, next_sibling
    node.by_chance, node.visits, node.paired_visits, node.luck = False, 0, 0, 0.0
    for team in range(len(tree.scores)):
        tree.totals[index, team] = 0.0
    return index


@jitable
def child_by_action(tree: Tree, parent: int, action: int) -> int:
    child = tree.nodes[parent].first_child
    while child != NO_NODE and tree.nodes[child].action != action:
        child = tree.nodes[child].next_sibling
    return child


def children(tree: Tree, parent: int) -> list[int]:
    found, child = [], tree.nodes[parent].first_child
    while child != NO_NODE:
        found.append(int(child))
        child = tree.nodes[child].next_sibling
    return found


def keep_subtree(tree: Tree, action: int) -> None:
    """Make the root's child the root, and free every other node."""
    root = child_by_action(tree, ROOT, action)
    if root == NO_NODE:
        clear(tree)
        return
    nodes, size = cast(NDArray[np.void], tree.nodes), tree.controls.size
    kept, generation = [np.array([root])], nodes["first_child"][[root]]
    while len(generation := generation[generation != NO_NODE]):
        kept.append(generation)
        generation = np.concatenate([nodes["first_child"][generation], nodes["next_sibling"][generation]])
    order, renumbered = np.concatenate(kept), np.full(size + 1, NO_NODE)  # the spare last place is NO_NODE's own
    renumbered[order] = np.arange(len(order))
    nodes[: len(order)], tree.totals[: len(order)] = nodes[order], tree.totals[order]
    for link in ("first_child", "next_sibling"):
        nodes[link][: len(order)] = renumbered[nodes[link][: len(order)]]
    tree.controls.size, tree.controls.known_luck = len(order), 0
