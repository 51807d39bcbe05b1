"""Monte Carlo tree search. These very functions run compiled on a battle, and interpreted on a game in Python."""

from planner.jit.decorators import jitable
from planner.mcts.bounds import proven_child, tighten_bounds
from planner.mcts.common_dice import dice_seed, note_luck
from planner.mcts.hoo import credit_cells, spot_to_try
from planner.mcts.rave import credit_moves, name_moves
from planner.mcts.selection import select
from planner.mcts.simulator import AVERAGE_DICE, CHANCE, OVER, Simulator, mix
from planner.mcts.transpositions import known_children, share_children
from planner.mcts.tree import DEEPEST, NO_NODE, ROOT, Dice, Tree, add_node, child_by_action


@jitable
def iterate(tree: Tree, game: Simulator, iterations: int) -> None:
    controls = tree.controls
    for _ in range(iterations):
        game.restart()
        team = game.actor()
        if controls.bounds and proven_child(tree, ROOT, team) != NO_NODE:
            return
        depth, seed = descend(tree, game)
        game.play_out(seed, tree.scores)
        luck = note_luck(tree, depth, team)
        back_up(tree, depth)
        if controls.rave:
            credit_moves(tree, game, depth)
        if controls.hoo:
            credit_cells(tree, tree.scores[team] - luck)
        if controls.bounds:
            tighten_bounds(tree, game, depth)


@jitable
def descend(tree: Tree, game: Simulator) -> tuple[int, int]:
    """Play down the tree, and grow it at its edge. Returns the length of the path, and the seed for its dice."""
    controls = tree.controls
    node, depth, seed = ROOT, 0, mix(controls.seed, controls.iterations)
    while node != NO_NODE and depth < DEEPEST:
        actor = game.actor()
        controls.path[depth], controls.actors[depth] = node, actor
        depth += 1
        if actor == CHANCE:
            node = _roll(tree, game, node, seed)
        elif actor != OVER and _expand(tree, game, node):
            spot = spot_to_try(tree, game, actor) if node == ROOT and controls.hoo else NO_NODE
            node = select(tree, node, actor) if spot == NO_NODE else spot
            game.apply(tree.nodes[node].action)
            seed = dice_seed(tree, node) if depth == 1 and controls.paired else seed
        else:
            break
    return depth, seed


@jitable
def _expand(tree: Tree, game: Simulator, index: int) -> bool:
    """Whether the node has children. It gets those of a transposition, or its own once it has had enough visits."""
    controls, node = tree.controls, tree.nodes[index]
    if node.first_child != NO_NODE:
        return True
    key = game.key() if controls.transpositions else 0
    if key:
        node.first_child = known_children(tree, key)
    due = index == ROOT or node.visits >= controls.expand_after
    if node.first_child == NO_NODE and due and _add_children(tree, game, index):
        if key:
            share_children(tree, key, node.first_child)
        if controls.rave:
            name_moves(tree, game, index)
    return node.first_child != NO_NODE


@jitable
def _add_children(tree: Tree, game: Simulator, index: int) -> bool:
    """If the tree has room for them all."""
    node, room = tree.nodes[index], len(tree.nodes) - tree.controls.size
    count = game.list_actions(tree.actions) if room > 0 else 0
    if count <= room:
        for place in range(count - 1, -1, -1):
            node.first_child = add_node(tree, tree.actions[place], node.first_child)
    return node.first_child != NO_NODE


@jitable
def _roll(tree: Tree, game: Simulator, index: int, seed: int) -> int:
    controls, node = tree.controls, tree.nodes[index]
    if controls.dice == Dice.AVERAGE:
        seed = AVERAGE_DICE
    elif controls.dice == Dice.SAMPLED:
        seed = mix(controls.seed, node.visits % controls.samples)
    outcome = game.roll(seed)
    child = child_by_action(tree, index, outcome)
    if child == NO_NODE and controls.size < len(tree.nodes):
        child = node.first_child = add_node(tree, outcome, node.first_child)
        tree.nodes[child].by_chance = True
        if controls.bounds:
            tree.notes[child].odds = game.odds()
    return child


@jitable
def back_up(tree: Tree, depth: int) -> None:
    tree.controls.iterations += 1
    for step in range(depth):
        node = tree.controls.path[step]
        tree.nodes[node].visits += 1
        for team in range(len(tree.scores)):
            tree.totals[node, team] += tree.scores[team]
