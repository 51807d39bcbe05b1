"""Which child to visit: UCB1, among as many as progressive widening has opened."""

import math

from planner.rules.compiling import jitable
from planner.search.pairing import fair_mean
from planner.search.tree import NO_NODE, Tree


@jitable
def select(tree: Tree, parent: int, team: int) -> int:
    controls, visits = tree.controls, tree.nodes[parent].visits
    if 0 < controls.freeze <= visits:
        return favourite(tree, parent, team)
    opened = 1 + controls.widening * math.sqrt(visits) if controls.widening > 0 else math.inf
    child = first = best = tree.nodes[parent].first_child
    highest, place, curiosity = -math.inf, 1, controls.exploration * math.sqrt(math.log(visits + 1))
    while child != NO_NODE and place <= opened:
        tries = tree.nodes[child].visits
        if tries == 0:
            return child
        bound = fair_mean(tree, parent, child, team) + (curiosity + controls.trust * (child == first)) / math.sqrt(
            tries
        )
        if bound > highest:
            best, highest = child, bound
        child, place = tree.nodes[child].next_sibling, place + 1
    return best


@jitable
def favourite(tree: Tree, parent: int, team: int) -> int:
    """The most visited child, and of those the best."""
    child = best = tree.nodes[parent].first_child
    while child != NO_NODE:
        lead = tree.nodes[child].visits - tree.nodes[best].visits
        if lead > 0 or (lead == 0 and fair_mean(tree, parent, child, team) > fair_mean(tree, parent, best, team)):
            best = child
        child = tree.nodes[child].next_sibling
    return best
