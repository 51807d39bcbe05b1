"""Transpositions: nodes that reach one position share one list of children.

So a node is an edge of a graph, and the statistics are the edges' own. Only the path taken is updated: to update every
parent would credit a move with visits that it never had, and it might then never be tried again.
"""

from planner.jit.decorators import jitable
from planner.mcts.simulator import mix
from planner.mcts.tree import NO_NODE, ROOT, Tree, columns

VACANT = ROOT  # which is nobody's child


@jitable
def known_children(tree: Tree, key: int) -> int:
    """The first child of the position, or NO_NODE."""
    child = int(tree.positions[_slot(tree, key)])
    return NO_NODE if child == VACANT else child


@jitable
def share_children(tree: Tree, key: int, first_child: int) -> None:
    tree.notes[first_child].position = key
    tree.positions[_slot(tree, key)] = first_child


@jitable
def _slot(tree: Tree, key: int) -> int:
    slot = mix(key, key >> 31) % len(tree.positions)
    while tree.positions[slot] != VACANT and tree.notes[tree.positions[slot]].position != key:
        slot = (slot + 1) % len(tree.positions)
    return slot


@jitable
def position_visits(tree: Tree, parent: int) -> int:
    """By whichever edge they came."""
    visits, child = 0, tree.nodes[parent].first_child
    while child != NO_NODE:
        visits, child = visits + tree.nodes[child].visits, tree.nodes[child].next_sibling
    return max(visits, tree.nodes[parent].visits)


def index_positions(tree: Tree) -> None:
    """Fill the table again, once the nodes have moved."""
    for child, key in shared_positions(tree).items():
        share_children(tree, key, child)


def shared_positions(tree: Tree) -> dict[int, int]:
    """The key that each list of children is filed under, by its first child."""
    keys = columns(tree.notes)["position"][: tree.controls.size]
    return {int(child): int(keys[child]) for child in keys.nonzero()[0] if child != ROOT}
