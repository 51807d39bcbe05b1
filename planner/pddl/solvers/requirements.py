"""The one requirement on which PDDL's readers disagree."""

import re

_COMMENT_OR_REQUIREMENTS = re.compile(r";.*|\(\s*:requirements\b(?:;.*\n|[^;)])*", re.IGNORECASE)
_NUMERIC = re.compile(r"[ \t]*:(numeric-)?fluents\b", re.IGNORECASE)


def for_classical_planners(domain: str) -> str:
    """Without `:numeric-fluents`, if the domain has `:action-costs` too.

    The `pddl` package demands it for a table of action costs, and Fast Downward and its descendants refuse it.
    They still refuse any other use of numbers.
    """
    return _COMMENT_OR_REQUIREMENTS.sub(_without_numeric, domain)


def _without_numeric(found: re.Match[str]) -> str:
    has_costs = ":action-costs" in re.sub(r";.*", "", found[0]).lower()
    return _NUMERIC.sub("", found[0]) if has_costs else found[0]
