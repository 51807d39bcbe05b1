"""A battle as expectiminimax sees it: the `BattleSimulator`, carried on across the end of the turn.

A turn has dozens of orders, so a search of them all would never reach the enemy's reply. Only the first few of each
turn are searched. The script then finishes the turn, as part of a chance node, and the next side has its say.
The search is paranoid: the team at the root is player 0, and all the others play against it as player 1.
"""

from typing import NamedTuple

from planner.jit.decorators import entry_point, jitable
from planner.jit.methods import let_compiled_code_call
from planner.jit.records import Record
from planner.mcts.expectiminimax import MOST_PLIES, Stack, deepen
from planner.mcts.simulator import AVERAGE_DICE, CHANCE, OVER, mix
from planner.mcts.tree import Numbers, Reals
from planner.rules.actions import Action, plain_command
from planner.rules.dice import set_dice, use_average_dice
from planner.rules.position import NOBODY, Phase
from planner.rules.state import State, copy_position
from planner.search.playouts import carry_out_on_common_dice, play_on
from planner.search.simulator import NO_ORDER, BattleSimulator, finish_turn, skip_idle_phases


class PlyState(Record):
    """A position on the line."""

    state: State
    pending: int  # the order that waits for its dice
    given: int  # orders searched in this turn
    actor: int


class Breadth(Record):
    orders: int  # searched in each turn
    samples: int  # rolls at a chance node, or 0 for the average
    seed: int


class BattleLine(NamedTuple):
    game: BattleSimulator
    breadth: Breadth
    plies: list[PlyState]

    def to_act(self, ply: int) -> int:
        return self.plies[ply].actor

    def takes_depth(self, ply: int) -> bool:
        return self.plies[ply].actor != CHANCE

    def list_branches(self, ply: int, branches: Numbers, chances: Reals) -> int:
        if self.plies[ply].actor != CHANCE:
            _recall(self, ply)
            return self.game.list_actions(branches)
        samples = self.breadth.samples
        rolls = max(samples, 1)
        for roll in range(rolls):  # the same for every order, so that they are compared on common dice
            branches[roll], chances[roll] = mix(self.breadth.seed, roll) if samples else AVERAGE_DICE, 1 / rolls
        return rolls

    def follow(self, ply: int, branch: int) -> None:
        game, given = self.game, self.plies[ply].given
        _recall(self, ply)
        if self.plies[ply].actor != CHANCE:
            game.apply(branch)
            given += 1
        elif given < self.breadth.orders and game.mode.pending != NO_ORDER:
            game.roll(branch)
        else:
            _pass_the_turn(game, branch)
            given = 0
        _keep(self, ply + 1, given)

    def score_at(self, ply: int) -> float:
        """The script plays to the horizon on average dice, so that no position is judged in the middle of a turn."""
        game = self.game
        _recall(self, ply)
        use_average_dice(game.board, game.state, True)
        play_on(game.playouts, game.board, game.state, AVERAGE_DICE)
        return game.playouts.scores[_root_team(game)]


def new_line(game: BattleSimulator, orders: int, samples: int, seed: int) -> BattleLine:
    line = BattleLine(game, Breadth.blank(), PlyState.blanks(MOST_PLIES))
    line.breadth.orders, line.breadth.samples, line.breadth.seed = orders, samples, seed % 2**31
    root = line.plies[0]
    copy_position(game.board, game.start, root.state)
    root.pending, root.actor = NO_ORDER, 0
    return line


@jitable
def _recall(line: BattleLine, ply: int) -> None:
    game, here = line.game, line.plies[ply]
    use_average_dice(game.board, game.state, False)
    set_dice(game.state, line.breadth.seed)
    game.mode.pending = here.pending
    copy_position(game.board, here.state, game.state)


@jitable
def _keep(line: BattleLine, ply: int, given: int) -> None:
    game, here = line.game, line.plies[ply]
    copy_position(game.board, game.state, here.state)
    here.pending, here.given = game.mode.pending, given
    if game.state.phase == Phase.OVER:
        here.actor = OVER
    elif given == line.breadth.orders or game.actor() < 0:
        here.actor = CHANCE
    else:
        here.actor = int(game.actor() != _root_team(game))


@jitable
def _root_team(game: BattleSimulator) -> int:
    return game.board.sides[game.start.decision.side].team


@jitable
def _pass_the_turn(game: BattleSimulator, seed: int) -> None:
    use_average_dice(game.board, game.state, seed == AVERAGE_DICE)
    finish_turn(game, seed)
    game.mode.pending = NO_ORDER
    carry_out_on_common_dice(game.board, game.state, plain_command(Action.END_PHASE, NOBODY), seed)
    if game.state.phase != Phase.OVER:
        skip_idle_phases(game.board, game.state)


@entry_point
def deepen_on_battle(stack: Stack, line: BattleLine, leaves: int) -> None:
    deepen(stack, line, leaves)


for _name in ("to_act", "takes_depth", "list_branches", "follow", "score_at"):
    let_compiled_code_call(BattleLine, _name)
