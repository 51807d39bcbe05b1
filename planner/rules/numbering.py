"""From a name, as a user has typed it, to its place in a list."""

from planner import arguments
from planner.errors import InputError
from planner.scenario.values import name_key
from planner.spelling import did_you_mean


def number_of(what: str, name: str | None, names: list[str]) -> int:
    if not isinstance(name, str | None):
        arguments.refuse(f"the {what}", "given by its name", name)
    if name in names:
        return names.index(name)
    keys = [name_key(each) for each in names]
    if name_key(name or "") not in keys:
        hint = did_you_mean(name or "", names) or f" Choose from: {', '.join(dict.fromkeys(names)) or 'none'}."
        raise InputError(f"there is no {what} named '{name}'.{hint}")
    return keys.index(name_key(name or ""))
