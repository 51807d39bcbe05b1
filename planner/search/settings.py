"""How a search is to go about it."""

from typing import Annotated, Literal, Self

import pydantic
from pydantic import Field

from planner.errors import InputError
from planner.scenario.values import did_you_mean

Count = Annotated[int, Field(ge=1)]
Amount = Annotated[float, Field(ge=0)]
DiceMode = Literal["chance", "average", "sampled", "vote"]


class Settings(pydantic.BaseModel):
    """docs/search.md describes each."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    exploration: Amount = 0.7
    trust: Amount = 0.0
    widening: Amount = 0.0
    ripe: Count = 1
    freeze: Count | None = None
    dice: DiceMode = "chance"
    samples: Count = 8
    paired: bool = False
    trees: Annotated[int, Field(ge=1, le=256)] | None = None
    nodes: Annotated[int, Field(ge=100, le=100_000_000)] = 1_000_000
    horizon: Annotated[int, Field(ge=0)] | None = None

    def changed(self, **changes: object) -> Self:
        known = type(self).model_fields
        for key in sorted(changes.keys() - known.keys()):
            hint = did_you_mean(key, known) or f" They are: {', '.join(known)}."
            raise InputError(f"the search has no setting '{key}'.{hint}")
        try:
            return self.model_validate(self.model_dump() | changes)
        except pydantic.ValidationError as error:
            faults = (f"search setting '{fault['loc'][0]}': {fault['msg']}." for fault in error.errors())
            raise InputError("\n".join(faults)) from None
