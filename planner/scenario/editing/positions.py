"""Between a scenario and the editor's view of it."""

from collections.abc import Hashable

from planner.scenario.checks.consistency import placement_fault
from planner.scenario.checks.tournament import location_fault
from planner.scenario.editing.mending import with_status_mended
from planner.scenario.schema import ModelGroup, Scenario, Side, Unit
from planner.scenario.values import name_key
from viewer.editor.position import Cards, Piece, Position, models_left


def position_of(scenario: Scenario, game: Hashable = None) -> Position:
    numbers = {name_key(unit.name): number for number, unit in enumerate(scenario.units)}
    pieces = [
        Piece(
            complex(*unit.at or ()),
            tuple(map(_wounds_left, unit.models)),
            unit.shocked,
            unit.location,
            numbers.get(name_key(unit.embarked or "")),
        )
        for unit in scenario.units
    ]
    return Position(
        scenario.round,
        scenario.side_to_move,
        tuple(side.score for side in scenario.sides),
        tuple(pieces),
        tuple(Cards(side.command_points, tuple(side.hand), tuple(side.deck)) for side in scenario.sides),
        scenario.phase,
        scenario.first_side,
        game,
    )


def at_position(scenario: Scenario, position: Position) -> Scenario:
    """Unchecked, since a unit that is being dragged may stand anywhere."""
    pieces = iter(position.pieces)
    sides = [
        _standing(side, score, cards, [_placed(unit, next(pieces), scenario.units) for unit in side.units])
        for side, score, cards in zip(scenario.sides, position.score, position.cards, strict=True)
    ]
    when = {"round": position.round, "to_move": sides[position.to_move].name, "phase": position.phase}
    first = scenario.status.first if position.first == scenario.first_side else sides[position.first].name
    status = scenario.status.model_copy(update={"first": first})
    return with_status_mended(scenario, scenario.model_copy(update=when | {"sides": sides, "status": status}))


def place_refusal(scenario: Scenario, index: int) -> str | None:
    """The check that loading makes, so that whatever the editor accepts can be loaded again."""
    unit = scenario.units[index]
    if unit.location != "table":
        return location_fault(scenario, next(side for side in scenario.sides if unit in side.units), unit)
    others = [other for other in scenario.units if other.survivors and other.location == "table" and other is not unit]
    shrunk = scenario.rules == "tournament"
    fault = unit.survivors and placement_fault(unit, scenario.table, scenario.terrain, others, shrunk=shrunk)
    return f"'{unit.name}' {fault}." if fault else None


def _wounds_left(group: ModelGroup) -> int:
    return (group.count - group.lost) * group.wounds - group.wounds_lost


def _standing(side: Side, score: int, cards: Cards, units: list[Unit]) -> Side:
    points = {"score": score, "secondary_score": min(side.secondary_score, score)}
    held = {"command_points": cards.command_points, "hand": list(cards.hand), "deck": list(cards.deck)}
    return side.model_copy(update={**points, **held, "units": units})


def _placed(unit: Unit, piece: Piece, units: list[Unit]) -> Unit:
    groups = [
        group.model_copy(
            update={"lost": group.count - models_left(wounds, group.wounds), "wounds_lost": -wounds % group.wounds}
        )
        for group, wounds in zip(unit.models, piece.wounds, strict=True)
    ]
    where = {
        "at": (piece.at.real, piece.at.imag) if unit.at or piece.location == "table" else None,
        "reserve": piece.location == "reserve",
        "embarked": None if piece.transport is None else units[piece.transport].name,
    }
    return unit.model_copy(update=where | {"shocked": piece.shocked, "models": groups})
