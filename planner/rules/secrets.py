"""What a side may not know. The referee asks the sides for their formations in turn, but they choose in secret."""

from planner.jit.decorators import inlined
from planner.rules.battle import Battle
from planner.rules.board import Board, side_enemies
from planner.rules.position import NOBODY, DecisionKind, Location
from planner.rules.state import State


def as_seen(battle: Battle, *, seed: int | None = None) -> Battle:
    """A copy for the side that is to act, in which its opponents have yet to make their secret choices.

    Nothing else needs hiding: the copy has dice of its own, and a deck has no order until dice draw from it.
    """
    board, state = battle.snapshot(seed=seed)
    seen = battle.at(state)
    if state.decision.kind == DecisionKind.FORMATIONS:
        _take_back_formations(board, state)
        if battle.scenario.status.decisions:  # it was saved during this step, with the choices made by then
            seen.scenario = seen.position()
    return seen


@inlined
def is_secret(board: Board, state: State, side: int, index: int) -> bool:
    """Whether the side may not know how that unit starts the battle."""
    profile = board.profiles[index]
    left_undeployed = state.units[index].may_scout and not profile.aircraft  # by the scenario
    is_early = state.decision.kind == DecisionKind.FORMATIONS.value
    return is_early and left_undeployed and profile.team != board.sides[side].team


def _take_back_formations(board: Board, state: State) -> None:
    for index in side_enemies(board, state.decision.side):
        if is_secret(board, state, state.decision.side, index):
            unit = state.units[index]
            unit.location, unit.transport, unit.ready, unit.boarded = Location.UNDEPLOYED, NOBODY, True, False
            unit.x = unit.y = 0.0
