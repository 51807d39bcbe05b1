"""Score bounds: the least and the most that each team can get from a node, if each plays its best.

The tree holds what is surely `won` and what is surely `lost` of a score of 1, so that zeros mean that nothing is known.
"""

from planner.jit.decorators import jitable
from planner.mcts.simulator import CHANCE, OVER, Simulator
from planner.mcts.tree import NO_NODE, Tree

ROUNDING = 1e-9


@jitable
def pessimistic(tree: Tree, node: int, team: int) -> float:
    return float(tree.won[node, team])


@jitable
def optimistic(tree: Tree, node: int, team: int) -> float:
    return float(1 - tree.lost[node, team])


@jitable
def safest_child(tree: Tree, parent: int, team: int) -> int:
    child = best = tree.nodes[parent].first_child
    while child != NO_NODE:
        if pessimistic(tree, child, team) > pessimistic(tree, best, team):
            best = child
        child = tree.nodes[child].next_sibling
    return best


@jitable
def may_beat(tree: Tree, child: int, safest: int, team: int) -> bool:
    """Whether the child could give more than the safest is sure to. If not, there is nothing to learn from it."""
    return optimistic(tree, child, team) > pessimistic(tree, safest, team) + ROUNDING


@jitable
def proven_child(tree: Tree, parent: int, team: int) -> int:
    """The child whose score is known and cannot be beaten, or NO_NODE."""
    child, safest = tree.nodes[parent].first_child, safest_child(tree, parent, team)
    while child != NO_NODE:
        if may_beat(tree, child, safest, team):
            return NO_NODE
        child = tree.nodes[child].next_sibling
    return safest


@jitable
def tighten_bounds(tree: Tree, game: Simulator, depth: int) -> None:
    for step in range(depth - 1, -1, -1):
        node, actor = tree.controls.path[step], tree.controls.actors[step]
        tree.notes[node].actor = actor
        if actor == OVER:
            if game.final_scores(tree.scores):
                for team in range(len(tree.scores)):
                    tree.won[node, team], tree.lost[node, team] = tree.scores[team], 1 - tree.scores[team]
        elif actor == CHANCE:
            _weigh_outcomes(tree, node)
        elif tree.nodes[node].first_child != NO_NODE:
            _weigh_choices(tree, node, actor)
            if game.is_zero_sum():
                _deny_others(tree, node, actor)


@jitable
def _weigh_outcomes(tree: Tree, parent: int) -> None:
    """An outcome not yet seen, or whose odds are not known, may be worth anything."""
    for team in range(len(tree.scores)):
        won, lost, child = 0.0, 0.0, tree.nodes[parent].first_child
        while child != NO_NODE:
            won += tree.notes[child].odds * tree.won[child, team]
            lost += tree.notes[child].odds * tree.lost[child, team]
            child = tree.nodes[child].next_sibling
        tree.won[parent, team], tree.lost[parent, team] = won, lost


@jitable
def _weigh_choices(tree: Tree, parent: int, chooser: int) -> None:
    """The chooser is sure of its safest child. Other teams are sure only of what all its likely choices give."""
    safest = safest_child(tree, parent, chooser)
    for team in range(len(tree.scores)):
        won, lost, child = tree.won[safest, team], tree.lost[safest, team], tree.nodes[parent].first_child
        while child != NO_NODE:
            if may_beat(tree, child, safest, chooser):
                won = won if team == chooser else min(won, tree.won[child, team])
                lost = min(lost, tree.lost[child, team])
            child = tree.nodes[child].next_sibling
        tree.won[parent, team], tree.lost[parent, team] = won, lost


@jitable
def _deny_others(tree: Tree, node: int, chooser: int) -> None:
    """What the chooser is sure to win, no other team can have. This is the cut of alpha-beta search."""
    for team in range(len(tree.scores)):
        if team != chooser:
            tree.lost[node, team] = max(tree.lost[node, team], tree.won[node, chooser])
