"""A battle as expectiminimax sees it: the `Battlefield`, carried on across the end of the turn.

A turn has dozens of orders, so a search of them all would never reach the enemy's reply. Only the first few of each
turn are searched. The script then finishes the turn, as part of a chance node, and the other side has its say.
"""

from typing import NamedTuple

from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.state import NOBODY, Action, Phase, State, copy_position, plain_command, remember_opening
from planner.search.battlefield import NO_ORDER, Battlefield, finish_turn, skip_idle_phases
from planner.search.expectiminimax import MOST_PLIES, Stack, deepen
from planner.search.methods import let_compiled_code_call
from planner.search.playouts import carry_out_on_common_dice, play_on
from planner.search.simulator import AVERAGE_DICE, CHANCE, OVER, mix
from planner.search.tree import Numbers, Reals


class Position(Record):
    state: State
    pending: int  # the order that waits for its dice
    given: int  # orders searched in this turn
    actor: int


class Breadth(Record):
    orders: int  # searched in each turn
    samples: int  # rolls at a chance node, or 0 for the average
    seed: int


class BattleLine(NamedTuple):
    field: Battlefield
    breadth: Breadth
    positions: list[Position]

    def to_act(self, ply: int) -> int:
        return self.positions[ply].actor

    def list_branches(self, ply: int, branches: Numbers, chances: Reals) -> int:
        if self.positions[ply].actor != CHANCE:
            _recall(self, ply)
            return self.field.list_actions(branches)
        samples = self.breadth.samples
        rolls = max(samples, 1)
        for roll in range(rolls):  # the same for every order, so that they are compared on common dice
            branches[roll], chances[roll] = mix(self.breadth.seed, roll) if samples else AVERAGE_DICE, 1 / rolls
        return rolls

    def follow(self, ply: int, branch: int) -> None:
        field, given = self.field, self.positions[ply].given
        _recall(self, ply)
        if self.positions[ply].actor != CHANCE:
            field.apply(branch)
            given += 1
        elif given < self.breadth.orders and field.brief.pending != NO_ORDER:
            field.roll(branch)
        else:
            _pass_the_turn(field, branch)
            given = 0
        _keep(self, ply + 1, given)

    def score_at(self, ply: int) -> float:
        """The script plays to the horizon on average dice, so that no position is judged in the middle of a turn."""
        field = self.field
        _recall(self, ply)
        _choose_dice(field, AVERAGE_DICE)
        return play_on(field.playbook, field.board, field.state, AVERAGE_DICE)


def new_line(field: Battlefield, orders: int, samples: int, seed: int) -> BattleLine:
    line = BattleLine(field, Breadth.blank(), Position.blanks(MOST_PLIES))
    line.breadth.orders, line.breadth.samples, line.breadth.seed = orders, samples, seed % 2**31
    root = line.positions[0]
    copy_position(field.board, field.start, root.state)
    root.pending, root.actor = NO_ORDER, field.start.actor
    return line


@jitable
def _recall(line: BattleLine, ply: int) -> None:
    field, position = line.field, line.positions[ply]
    field.state.average, field.state.dice, field.brief.pending = False, line.breadth.seed, position.pending
    copy_position(field.board, position.state, field.state)


@jitable
def _keep(line: BattleLine, ply: int, given: int) -> None:
    field, position = line.field, line.positions[ply]
    copy_position(field.board, field.state, position.state)
    position.pending, position.given = field.brief.pending, given
    if field.state.phase == Phase.OVER:
        position.actor = OVER
    elif given == line.breadth.orders or field.actor() == OVER:
        position.actor = CHANCE
    else:
        position.actor = field.actor()


@jitable
def _pass_the_turn(field: Battlefield, seed: int) -> None:
    _choose_dice(field, seed)
    finish_turn(field, seed)
    field.brief.pending = NO_ORDER
    carry_out_on_common_dice(field.board, field.state, plain_command(Action.END_PHASE, NOBODY), seed)
    if field.state.phase != Phase.OVER:
        skip_idle_phases(field.board, field.state)


@jitable
def _choose_dice(field: Battlefield, seed: int) -> None:
    field.state.average = seed == AVERAGE_DICE
    remember_opening(field.board, field.state)


@entry_point
def deepen_on_battle(stack: Stack, line: BattleLine, leaves: int) -> None:
    deepen(stack, line, leaves)


for _name in ("to_act", "list_branches", "follow", "score_at"):
    let_compiled_code_call(BattleLine, _name)
