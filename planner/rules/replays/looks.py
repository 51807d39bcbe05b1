"""How the units and the missions look in a replay, and what has changed since they were last shown."""

from typing import cast

from planner.rules.board import Board, enemies, includes
from planner.rules.position import NOBODY, Location, Unit, is_hidden, on_table
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.scenario import limits
from planner.scenario.schema import Scenario
from viewer.replay import Marker, Missions, UnitState, Whereabouts


def look_of(board: Board, state: State, index: int, unit: Unit) -> UnitState:
    """`unit` may be as it was at some event of the last order."""
    profile, location = board.profiles[index], whereabouts(unit)
    foes = [int(enemy) for enemy in enemies(board, index) if location == "table" and on_table(state.units[enemy])]
    shrunk = unit.radius < profile.radius - 1e-3
    return UnitState(
        at=rounded(unit.x, unit.y),
        models=list(unit.alive[: profile.group_count]),
        wounds=unit.wounds,
        shocked=bool(unit.shocked),
        sees=[enemy for enemy in foes if sees(board, state, index, enemy)],
        location=location,
        transport=None if unit.transport == NOBODY else unit.transport,
        radius=round(float(unit.radius), 3) if shrunk else None,
        hidden=bool(is_hidden(unit)),
    )


def whereabouts(unit: Unit) -> Whereabouts:
    return cast(Whereabouts, "table" if unit.location == Location.DESTROYED else Location(unit.location).name.lower())


def changes_to(board: Board, state: State, shown: list[UnitState], index: int, unit: Unit) -> dict[int, UnitState]:
    """The unit's new state, and that of each enemy that has gained or lost sight of it. They go into `shown` too."""
    look = look_of(board, state, index, unit)
    changes = {int(index): look} if look != shown[index] else {}
    for enemy in map(int, enemies(board, index)):
        present = unit.models and look.location == "table" and on_table(state.units[enemy])
        if bool(present and sees(board, state, enemy, index)) != (index in shown[enemy].sees):
            changes[enemy] = shown[enemy].model_copy(update={"sees": sorted({*shown[enemy].sees} ^ {int(index)})})
    for changed, new in changes.items():
        shown[changed] = new
    return changes


def is_stale(look: UnitState, unit: Unit) -> bool:
    """Passengers move, and units hide, with no order or event of their own."""
    now = rounded(unit.x, unit.y), whereabouts(unit), is_hidden(unit)
    return bool(unit.models) and now != (look.at, look.location, look.hidden)


def missions_of(scenario: Scenario, board: Board, state: State) -> Missions | None:
    if not scenario.cards:
        return None
    names, scorecards = [card.name for card in scenario.cards], state.scorecards[: board.side_count]
    markers = []
    for side, scorecard in enumerate(scorecards):
        for site in (site for site in range(int(scorecard.markers).bit_length()) if includes(scorecard.markers, site)):
            is_area = site >= limits.OBJECTIVES
            spot = board.terrain[board.pieces_by_site[site]] if is_area else board.objectives[site]
            markers += [Marker(side=side, at=rounded(spot.x, spot.y))] * (1 if is_area else 1 + scorecard.stacked[site])
    return Missions(
        primaries=[side.primary and names[scenario.card_number(side.primary)] for side in scenario.sides],
        hands=[[name for card, name in enumerate(names) if includes(each.hand, card)] for each in scorecards],
        command_points=[each.command_points for each in state.resources[: board.side_count]],
        markers=markers,
    )


def rounded(x: float, y: float) -> tuple[float, float]:
    return round(float(x), 3), round(float(y), 3)
