"""A game's factors and stages, and whether it is proved to lose nothing to search them apart."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from planner.gdl.analysis.parts.apart import alternatives, side_by_side
from planner.gdl.analysis.parts.factors import Factoring
from planner.gdl.analysis.parts.logic import Logic
from planner.gdl.analysis.parts.prover import Inseparable, Prover
from planner.gdl.analysis.parts.stages import Boundary, boundaries, stage_facts, stage_game
from planner.gdl.analysis.parts.subgame import Subgame
from planner.gdl.game import GdlGame, SimultaneousGdlGame
from planner.gdl.reasoners.compiled import NetworkReasoner


class Part(NamedTuple):
    """A factor or a stage. Facts that run whatever is played, or that bear on nothing, are in none."""

    facts: tuple[str, ...]


class Split(Enum):
    NONE = auto()
    SIDE_BY_SIDE = auto()  # each move is put together from one in every factor
    ALTERNATIVES = auto()  # one role plays for the best of the factors
    STAGES = auto()


@dataclass(frozen=True)
class Decomposition:
    factors: list[Part]
    stages: list[Part]
    reason: str = ""  # why the game is searched whole
    split: Split = Split.NONE
    subgames: list[Subgame] = field(default_factory=list)  # for each factor, or each stage but the last

    @property
    def searched_apart(self) -> bool:
        return self.split is not Split.NONE


def decompose(game: GdlGame) -> Decomposition:
    """Of the rules, and so the same for every position. A game that does not come apart is one factor and one stage."""
    if not isinstance(reasoner := game.reasoner, NetworkReasoner):
        whole = [Part(tuple(reasoner.facts(reasoner.initial)))]
        return Decomposition(whole, whole, "the rules are interpreted, so there is no network to analyse")
    logic, simultaneous = Logic(reasoner), isinstance(game, SimultaneousGdlGame)
    prover = cache(lambda: Prover(logic))  # most games never need one
    factoring, found = Factoring(logic), list[Boundary]()
    with suppress(Inseparable):
        found += boundaries(logic, prover)

    def by_stage() -> list[Subgame]:
        if simultaneous:
            raise Inseparable("the roles choose at once, so the stakes in later stages decide how to mix moves")
        return [stage_game(prover(), boundary) for boundary in found]

    ways: dict[Split, Callable[[], list[Subgame]]] = {}
    if several := len(factoring.factors) > 1:
        ways[Split.SIDE_BY_SIDE] = lambda: side_by_side(factoring, prover(), simultaneous)
        if len(game.roles) == 1:
            ways[Split.ALTERNATIVES] = lambda: alternatives(factoring, prover())
    if found:
        ways[Split.STAGES] = by_stage
    groups = [each.facts for each in factoring.factors] if several else [frozenset(logic.played)]
    factors, stages = ([Part(logic.names(each)) for each in parts] for parts in (groups, stage_facts(logic, found)))
    reason = "it is all one game"
    for split, subgames in ways.items():
        try:
            return Decomposition(factors, stages, split=split, subgames=subgames())
        except Inseparable as error:
            reason = str(error)
    return Decomposition(factors, stages, reason)
