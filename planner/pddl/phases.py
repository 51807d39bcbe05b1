"""Sorts any PDDL plan by the phases that its actions name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# In the order of play. A hyphen stands between two words of a name, however the name joins them.
NAMES = {
    "deployment": "deploy deployment",
    "movement": "move movement advance fall-back fallback arrive embark disembark hold",
    "psychic": "psychic smite cast",
    "shooting": "shoot shooting fire hold-fire act",
    "charge": "charge",
    "fight": "fight melee kill pile-in consolidate",
}
_PHASE_OF = {name: phase for phase, names in NAMES.items() for name in names.split()}


class Step(NamedTuple):
    number: int  # in the planner's order, from 1
    action: tuple[str, ...]
    phase: str | None  # the one that its action names
    listed_in: str | None


def sorted_by_phase(plan: Sequence[tuple[str, ...]], domain: str) -> list[Step]:
    """A step that names no phase stays behind the step before it, since it most often keeps that one's books.

    Within a phase the planner's order is kept. The result is for reading: it need not be a valid plan.
    """
    # Planners write in lower case, which hides the words of a name such as MoveUnit.
    spelt = {name.lower(): name for name in re.findall(r"(?i)\(\s*:action\s+([^\s();]+)", re.sub(";.*", "", domain))}
    steps, current = [], None
    for number, action in enumerate(plan, start=1):
        phase = phase_named(spelt.get(action[0], action[0]))
        current = phase or current
        steps.append(Step(number, action, phase, current))
    return sorted(steps, key=lambda step: [None, *NAMES].index(step.listed_in))


def phase_named(action: str) -> str | None:
    """That of the first word to name one: `unit-shoot-at` is shooting, and `remove` is nothing."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", action)]
    names = ("-".join(words[first : first + length]) for first in range(len(words)) for length in (2, 1))
    return next((_PHASE_OF[name] for name in names if name in _PHASE_OF), None)
