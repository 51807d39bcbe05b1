"""A planned turn."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from planner.pddl.solvers.downward import Progress
from planner.rules.orders import Order
from planner.rules.position import Phase


@dataclass(frozen=True)
class Plan:
    """One side's orders for a turn, sorted by phase.

    `optimal` means proven best among the options offered to the solver, under the model's value.
    """

    orders: list[Order]
    status: Literal["optimal", "best-found"]
    value: float | None  # None for a model that does not value its plans
    parts: dict[str, float] = field(default_factory=dict)  # these add up to the value
    steps: list[str] = field(default_factory=list)  # the PDDL plan, in the solver's own order
    engine: str = "fast-downward"
    destroys: list[str] = field(default_factory=list)  # the enemies that it counts on destroying
    handover: str | None = None  # why this engine made it, in place of the first
    intended: list[Order] | None = None  # the orders as they were priced, before any dice were supposed
    progress: Progress | None = None  # how far an anytime search of the whole task got

    @property
    def with_real_dice(self) -> list[Order]:
        """The orders to follow when the dice are yet to be rolled."""
        return self.intended or self.orders

    @property
    def contingent(self) -> list[Order]:
        """The orders that average dice leave no room for, such as a charge at a target that shots should destroy."""
        return [order for order in self.intended or () if order not in self.orders and order.action != "wait"]


def by_phase(orders: Iterable[Order]) -> list[Order]:
    """A PDDL plan goes unit by unit, and the game phase by phase.

    Within a phase the stratagems come first, and otherwise the plan's order is kept.
    """
    return sorted(orders, key=lambda order: (Phase[str(order.phase).upper()], order.action != "stratagem"))
