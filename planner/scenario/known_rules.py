"""What is known of an ability before it is given to a unit, whether from the dataset or from the corrections."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.scenario.effects.effect import Effect

BEARER = "bearer"  # under `models`, in place of the models that turn out to have the ability


class Rule(NamedTuple):
    name: str
    effects: Sequence[Effect] = ()
    note: str | None = None  # why it has no effects, or else what they leave out
