"""GIPF as the compiled expectiminimax sees it. The team at the root is player 0."""

from typing import NamedTuple

from planner.games.alpha_beta.lines import short_of_sure
from planner.games.examples.gipf.board import PUSH_ENTRY, PUSHES
from planner.games.examples.gipf.features import estimate
from planner.games.examples.gipf.rules import Position, final_score, list_moves, occupied, play
from planner.jit.decorators import entry_point
from planner.jit.methods import let_compiled_code_call
from planner.mcts.expectiminimax import Stack, deepen
from planner.mcts.simulator import OVER
from planner.mcts.tree import Numbers, Reals


class GipfLine(NamedTuple):
    positions: list[Position]  # one for each ply
    weights: Reals
    bias: float

    def to_act(self, ply: int) -> int:
        actor = self.positions[ply].actor
        return OVER if actor == OVER else int(actor != self.positions[0].actor)

    def takes_depth(self, ply: int) -> bool:
        """A choice of row is part of the push that made it."""
        return not self.positions[ply].choosing

    def list_branches(self, ply: int, branches: Numbers, chances: Reals) -> int:
        """All pushes onto one empty spot come to the same, so only the first is searched."""
        position, kept, entered = self.positions[ply], 0, 0
        for index in range(list_moves(position, branches)):
            move = branches[index]
            empty_entry = PUSH_ENTRY[move] & ~occupied(position) if move < PUSHES else 0
            if not empty_entry & entered:
                branches[kept], kept, entered = move, kept + 1, entered | empty_entry
        return kept

    def follow(self, ply: int, branch: int) -> None:
        self.positions[ply + 1] = self.positions[ply]
        play(self.positions[ply + 1], branch)

    def score_at(self, ply: int) -> float:
        position, team = self.positions[ply], self.positions[0].actor
        if position.actor == OVER:
            return final_score(position, team)
        return short_of_sure(estimate(position, team, self.weights, self.bias))


@entry_point
def deepen_on_gipf(stack: Stack, line: GipfLine, leaves: int) -> None:
    deepen(stack, line, leaves)


for _name in ("to_act", "takes_depth", "list_branches", "follow", "score_at"):
    let_compiled_code_call(GipfLine, _name)
