"""Telling quickly whether a scenario has been changed in place. Its models are frozen, but their lists are not."""

from typing import Any

from pydantic import BaseModel


class Watch:
    """It keeps a shallow copy of each list and dict. Items that are the same objects compare at once."""

    def __init__(self, *models: BaseModel) -> None:
        found: dict[int, Any] = {}
        waiting: list[Any] = [*models]
        while waiting:
            if isinstance(value := waiting.pop(), tuple):
                waiting += value
            elif isinstance(value, BaseModel):
                waiting.append(vars(value))
            elif isinstance(value, list | dict | set) and id(value) not in found:
                found[id(value)] = value
                waiting += value.values() if isinstance(value, dict) else value
        self._containers = [*found.values()]
        self._copies = [each.copy() for each in self._containers]

    def is_unchanged(self) -> bool:
        try:
            return self._containers == self._copies
        except ValueError:  # an array has been put in
            return False
