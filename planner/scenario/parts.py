"""What all parts of a scenario file have in common."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from planner.spelling import did_you_mean, with_present_names


class Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    former_keys: ClassVar[Mapping[str, str]] = {}  # released names, each with the one that took its place

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        """A key with no value counts as left out."""
        if not isinstance(data, dict):
            return data
        data = with_present_names(data, cls.former_keys)
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key, value in data.items():
            if key not in cls.model_fields and key not in keys:
                stray = " If a comma cut it off, put text in quotes, and write decimals with a point."
                listed = f" The keys here are: {', '.join(keys)}."
                hint = did_you_mean(str(key), keys) or (stray if value is None else listed)
                raise PydanticCustomError("fault", "unknown key.{hint}", {"below": (key,), "hint": hint})
        return {key: value for key, value in data.items() if value is not None}


def optional(default: Any, description: str, **limits: Any) -> Any:
    """A key that is left out of a dump unless it is given, since results files hold a digest of that dump."""
    return Field(default, exclude_if=lambda value: value == default, description=description, **limits)


def one_or_more(item: Any) -> BeforeValidator:
    return BeforeValidator(lambda data: data if isinstance(data, list | tuple) else [data], item | list[item])
