"""Names that are misspelt, or that a release spelt otherwise."""

import difflib
from collections.abc import Iterable, Mapping
from typing import TypeVar

from planner.errors import InputError

Value = TypeVar("Value")
LONGEST_WORD = 80  # the comparison takes quadratic time


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, or nothing if no choice is close."""
    spelled = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word.casefold()[:LONGEST_WORD], spelled, n=1, cutoff=cutoff)
    return f" Did you mean '{spelled[close[0]]}'?" if close else ""


def with_present_names(values: Mapping[str, Value], former_names: Mapping[str, str]) -> dict[str, Value]:
    for former, present in former_names.items():
        if former in values and present in values:
            raise InputError(f"'{former}' is another name for '{present}'. Give only one of them.")
    return {former_names.get(name, name): value for name, value in values.items()}
