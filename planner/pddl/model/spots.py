"""The places on a unit's shortlist, as the planner values them."""

from dataclasses import dataclass

from planner.heuristics.candidates import Spot
from planner.heuristics.shortlist import Shortlist, make_shortlist
from planner.pddl.model.targets import Targets

OTHER_PLACES = 6  # beyond the best for each purpose
SAFER = 0.7  # the most exposure, against staying, at which a move is said to be for safety


@dataclass(frozen=True)
class Place:
    x: float
    y: float
    distance: float
    chance: float  # of an advance getting there
    progress: float
    exposure: float
    note: str  # what it is good for, apart from this turn's objectives and attacks


def places_for(unit: int, targets: Targets, shortlist: Shortlist) -> list[Place]:
    """The first is where the unit stands."""
    make_shortlist(targets.board, targets.state, unit, OTHER_PLACES, shortlist)
    return [_place(spot, shortlist, targets) for spot in shortlist.spots[: shortlist.count]]


def _place(spot: Spot, shortlist: Shortlist, targets: Targets) -> Place:
    here, weights = shortlist.spots[0], targets.weights
    closing = weights.approach * (spot.approach - here.approach)
    progress = closing + weights.staging * (spot.staging - here.staging)
    if spot.exposure < SAFER * here.exposure and weights.exposure * (here.exposure - spot.exposure) > progress:
        note = "takes cover" if spot.in_cover else "keeps out of the enemy's threat"
    elif closing > max(progress / 2, 0):
        note = f"heads for {targets.names.objectives[shortlist.candidates.first_objective]}"
    else:
        note = "stages for next turn"
    numbers = spot.x, spot.y, spot.travel, spot.chance, progress, weights.exposure * spot.exposure
    x, y, distance, chance, progress, exposure = map(float, numbers)
    return Place(x, y, distance, chance, progress, exposure, note)
