"""Monte Carlo tree search. These very functions run compiled on a battle, and interpreted on a game in Python."""

from planner.rules.compiling import jitable
from planner.search.pairing import dice_seed, note_luck
from planner.search.selection import select
from planner.search.simulator import AVERAGE_DICE, CHANCE, OVER, Simulator, mix
from planner.search.tree import DEEPEST, NO_NODE, ROOT, Dice, Tree, add_node, child_by_action


@jitable
def iterate(tree: Tree, game: Simulator, iterations: int) -> None:
    for _ in range(iterations):
        game.restart()
        team = game.actor()
        depth, seed = descend(tree, game)
        game.play_out(seed, tree.scores)
        note_luck(tree, depth, team)
        back_up(tree, depth)


@jitable
def descend(tree: Tree, game: Simulator) -> tuple[int, int]:
    """Play down the tree, and grow it at its edge. Returns the length of the path, and the seed for its dice."""
    controls = tree.controls
    node, depth, seed = ROOT, 0, mix(controls.seed, controls.iterations)
    while node != NO_NODE and depth < DEEPEST:
        controls.path[depth] = node
        depth += 1
        actor = game.actor()
        if actor == CHANCE:
            node = _roll(tree, game, node, seed)
        elif actor != OVER and _expand(tree, game, node):
            node = select(tree, node, actor)
            game.apply(tree.nodes[node].action)
            seed = dice_seed(tree, node) if depth == 1 and controls.paired else seed
        else:
            break
    return depth, seed


@jitable
def _expand(tree: Tree, game: Simulator, index: int) -> bool:
    """Whether the node has children. It gets them once it is ripe, if the tree has room."""
    node = tree.nodes[index]
    ripe = index == ROOT or node.visits >= tree.controls.ripe
    if node.first_child == NO_NODE and ripe and tree.controls.size < len(tree.nodes):
        count = game.list_actions(tree.actions)
        if tree.controls.size + count <= len(tree.nodes):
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
    return child


@jitable
def back_up(tree: Tree, depth: int) -> None:
    tree.controls.iterations += 1
    for step in range(depth):
        node = tree.controls.path[step]
        tree.nodes[node].visits += 1
        for team in range(len(tree.scores)):
            tree.totals[node, team] += tree.scores[team]
