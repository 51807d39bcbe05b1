"""The `expectiminimax` agent."""

from typing import Annotated, Any, Literal

from pydantic import Field

from planner.agents.built_in.baseline import NO_CHOICE, NO_TIME, BaselineAgent
from planner.clock import Deadline
from planner.mcts.expectiminimax import MOST_DEPTH, SearchResult, deepen_within, new_stack, search_result
from planner.policies.script import script_command
from planner.rules.commands import Command
from planner.search.codes import decode
from planner.search.line import deepen_on_battle, new_line
from planner.search.simulator import BattleSimulator

Depth = Annotated[int, Field(ge=1, le=MOST_DEPTH, description="The most orders to look ahead")]
Orders = Annotated[int, Field(ge=1, le=MOST_DEPTH, description="Orders searched in each turn; the script ends it")]
Dice = Annotated[Literal["sampled", "average"], Field(description="The outcomes of a chance node")]
Samples = Annotated[int, Field(ge=1, le=1000, description="Rolls at a chance node, under dice=sampled")]
Prune = Annotated[bool, Field(description="Alpha-beta pruning, with Star1 at chance nodes")]


class ExpectiminimaxAgent(BaselineAgent):
    """`results` has one for each search of this battle."""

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
        self.results: list[SearchResult] = []

    def search(self, game: BattleSimulator, seed: int, deadline: Deadline, playouts: int | None) -> tuple[Command, str]:
        if deadline.passed:
            return script_command(game.board, game.start), NO_TIME
        stack, line = new_stack(self.depth, self.prune), new_line(game, self.orders, self.samples, seed)
        deepen_on_battle(stack, line, 0)
        if search_result(stack).choices == 1:
            return decode(search_result(stack).best), NO_CHOICE
        deepen_within(deadline, playouts, deepen_on_battle, stack, line)
        self.results.append(found := search_result(stack))
        return decode(found.best), _reason(found)

    @property
    def pruned(self) -> float:
        """The share of nodes pruned in this battle so far."""
        return sum(each.skipped for each in self.results) / max(sum(each.nodes for each in self.results), 1)


def _reason(found: SearchResult) -> str:
    if found.depth == 0:
        return NO_TIME
    part = f" ({found.compared} of {found.choices} orders)" if found.compared < found.choices else ""
    return f"{found.value:.0%} at depth {found.depth}{part}; pruned {found.pruned:.0%} of {found.nodes:,} nodes"
