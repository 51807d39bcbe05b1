"""All that the analyses find in one game."""

from dataclasses import dataclass

from planner.gdl.analysis.counting import count_classes, reachable_states
from planner.gdl.analysis.decomposition import decompose
from planner.gdl.analysis.symmetries import symmetries
from planner.gdl.game import GdlGame, SimultaneousGdlGame
from planner.gdl.reasoners.compiled import NetworkReasoner


@dataclass(frozen=True)
class Summary:
    """A count is None if it is past its limit, or needs a grounding that is."""

    roles: tuple[str, ...]
    simultaneous: bool
    states: int | None
    classes: int | None = None
    symmetries: int | None = None
    factors: int | None = None
    stages: int | None = None
    searched_apart: bool = False
    reason: str | None = None  # why the factors or stages are not
    facts: int | None = None
    moves: int | None = None
    rules: int | None = None


def summarise(game: GdlGame) -> Summary:
    reasoner, states = game.reasoner, reachable_states(game.reasoner)
    common = game.roles, isinstance(game, SimultaneousGdlGame), len(states) if states else None
    if not isinstance(reasoner, NetworkReasoner):
        return Summary(*common)
    network, parts, order = reasoner.network, decompose(game), symmetries(reasoner.network).order
    comes_apart = len(parts.factors) > 1 or len(parts.stages) > 1
    return Summary(
        *common,
        classes=count_classes(reasoner, states) if states and order else None,
        symmetries=order,
        factors=len(parts.factors),
        stages=len(parts.stages),
        searched_apart=parts.searched_apart,
        reason=parts.reason if comes_apart and not parts.searched_apart else None,
        facts=len(network.facts),
        moves=len(network.moves),
        rules=len(network.circuit.heads),
    )
