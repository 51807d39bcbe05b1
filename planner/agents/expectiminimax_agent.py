"""The `expectiminimax` agent."""

from typing import Annotated, Any, Literal

from pydantic import Field

from planner.agents.rival import NO_CHOICE, NO_TIME, Rival
from planner.clock import Deadline
from planner.rules.state import Command
from planner.search.battle_line import deepen_on_battle, new_line
from planner.search.battlefield import Battlefield
from planner.search.codes import decode
from planner.search.expectiminimax import MOST_DEPTH, Verdict, new_stack, verdict
from planner.search.pacing import batches
from planner.tactics.script import script_command

Depth = Annotated[int, Field(ge=1, le=MOST_DEPTH, description="The most orders to look ahead")]
Orders = Annotated[int, Field(ge=1, le=MOST_DEPTH, description="Orders searched in each turn; the script ends it")]
Dice = Annotated[Literal["sampled", "average"], Field(description="The outcomes of a chance node")]
Samples = Annotated[int, Field(ge=1, le=1000, description="Rolls at a chance node, under dice=sampled")]
Prune = Annotated[bool, Field(description="Alpha-beta pruning, with Star1 at chance nodes")]


class ExpectiminimaxAgent(Rival):
    """`verdicts` has one for each search of this battle."""

    engine = "expectiminimax"

    def __init__(
        self,
        depth: Depth = MOST_DEPTH,
        orders: Orders = 1,
        dice: Dice = "sampled",
        samples: Samples = 4,
        prune: Prune = True,
        **settings: Any,
    ) -> None:
        super().__init__(**{"horizon": 1, "blend": 0} | settings)
        self.depth, self.orders, self.prune = depth, orders, prune
        self.samples = samples if dice == "sampled" else 0

    def begin(self, seed: int) -> None:
        super().begin(seed)
        self.verdicts: list[Verdict] = []

    def search(self, field: Battlefield, seed: int, deadline: Deadline, playouts: int | None) -> tuple[Command, str]:
        if deadline.passed:
            return script_command(field.board, field.start), NO_TIME
        stack, line = new_stack(self.depth, self.prune), new_line(field, self.orders, self.samples, seed)
        deepen_on_battle(stack, line, 0)
        if verdict(stack).choices == 1:
            return decode(verdict(stack).best), NO_CHOICE
        for leaves in batches(deadline, playouts):
            deepen_on_battle(stack, line, leaves)
            if stack.progress.finished:
                break
        self.verdicts.append(found := verdict(stack))
        return decode(found.best), _reason(found)

    @property
    def pruned(self) -> float:
        """The share of nodes pruned in this battle so far."""
        return sum(each.skipped for each in self.verdicts) / max(sum(each.nodes for each in self.verdicts), 1)


def _reason(found: Verdict) -> str:
    if found.depth == 0:
        return NO_TIME
    part = f" ({found.compared} of {found.choices} orders)" if found.compared < found.choices else ""
    return f"{found.value:.0%} at depth {found.depth}{part}; pruned {found.pruned:.0%} of {found.nodes:,} nodes"
