"""The stack of decisions. Each phase opens one, and a rule that needs another choice first interrupts it."""

from planner.jit.decorators import inlined, jitable
from planner.rules.position import NOBODY, Decision, DecisionKind, Position


@jitable
def open_decision(position: Position, side: int, kind: int) -> None:
    """For any of the side's units that is ready."""
    _fill(position.decision, side, kind, NOBODY, 0)


@jitable
def interrupt(position: Position, side: int, kind: int, unit: int, roll: int) -> None:
    position.interrupted[position.interrupted_count] = position.decision
    position.interrupted_count += 1
    _fill(position.decision, side, kind, unit, roll)


@inlined
def _fill(decision: Decision, side: int, kind: int, unit: int, roll: int) -> None:
    decision.side, decision.kind, decision.unit, decision.roll = side, kind, unit, roll
    decision.inches = decision.moment = decision.asked = 0


@jitable
def resume(position: Position) -> None:
    """Go back to the decision that was interrupted, if one was."""
    if is_interrupted(position):
        position.interrupted_count -= 1
        earlier = position.interrupted[position.interrupted_count]
        position.decision = earlier
        _fill(earlier, 0, 0, 0, 0)


@inlined
def is_interrupted(position: Position) -> bool:
    return position.interrupted_count > 0


@inlined
def in_window(position: Position) -> bool:
    return position.decision.kind == DecisionKind.WINDOW.value


@inlined
def is_reaction(position: Position) -> bool:
    """A window, or the order that a stratagem or an ability has allowed."""
    return position.decision.kind >= DecisionKind.WINDOW.value


@inlined
def known_roll(position: Position, unit: int) -> int:
    """What the unit has rolled to advance or charge and has yet to use, or 0."""
    return position.decision.roll if position.decision.unit == unit else 0
