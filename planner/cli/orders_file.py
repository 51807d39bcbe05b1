"""The file of `solve --orders`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator

from planner.errors import InputError
from planner.policies.following import MOST_STEPS
from planner.rules.orders import ACTIONS, Order
from planner.scenario.files import validated
from planner.scenario.parts import Part, one_or_more
from planner.scenario.reading.document import Form, read_document
from planner.scenario.values import Point
from planner.search.pins.pin import RefusedPin
from planner.spelling import did_you_mean

EXAMPLE = '{"orders": [{"unit": "Scouts", "action": "move", "to": [12, 10]}]}'
FORM = Form(f"the key `orders`, as in {EXAMPLE}", MOST_STEPS // 4, "orders")
LISTED = ", ".join(action for action in ACTIONS if action not in ("end-phase", "deploy", "scout"))
# What `solve --json` says of an order.
REMARKS = {"chance", "effect", "reason", "engine", "handover", "refusal"}
REMARKS |= {"number", "words", "from_edges", "needs", "if_it_fails"}


def _action(text: str) -> str:
    if (action := re.sub(r"[\s_]+", "-", text.lower())) not in ACTIONS:
        raise ValueError(f"there is no such action.{did_you_mean(action, ACTIONS) or f' Choose from: {LISTED}.'}")
    return action


class _Entry(Part):
    unit: str
    action: Annotated[str, AfterValidator(_action)]
    target: str | None = None
    to: Point | None = None
    weapons: Annotated[list[str], one_or_more(str)] = []  # noqa: RUF012 (Pydantic copies it)
    name: str | None = None
    roll: str | None = None
    phase: str | None = None

    @property
    def order(self) -> Order:
        weapons = tuple(self.weapons)
        return Order(
            self.action, self.unit, self.target, self.to, weapons, name=self.name, roll=self.roll, during=self.phase
        )


def _without_remarks(entry: Any) -> Any:
    return {key: value for key, value in entry.items() if key not in REMARKS} if isinstance(entry, dict) else entry


class _Orders(BaseModel):
    """Other keys, such as the rest of `solve --json`, are ignored."""

    orders: list[Annotated[_Entry, BeforeValidator(_without_remarks)]]


class OrdersFile:
    def __init__(self, path: Path) -> None:
        self._document = read_document(path, FORM)
        if "orders" not in self._document.data:
            raise InputError(f"{path}:1: expected {FORM.expected}.")
        self.orders = [entry.order for entry in validated(_Orders, self._document).orders]

    @contextmanager
    def naming_lines(self) -> Iterator[None]:
        try:
            yield
        except RefusedPin as error:
            raise InputError(f"{self._document.where(('orders', error.number))}: {error}") from None
