"""Rules with no variables, as clingo gives them. This needs no clingo itself."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.gdl.rules.description import Relation


class GroundRules(NamedTuple):
    """Atoms are numbered from 1, and a negated one is negative."""

    heads: Sequence[int]
    lengths: Sequence[int]
    literals: Sequence[int]  # of all the bodies, one after another
    atoms: dict[Relation, dict[tuple[str, ...], int]]  # of GDL's own relations, by their arguments
