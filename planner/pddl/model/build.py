"""From a position to the joint choice that it poses."""

from collections.abc import Sequence

from planner.clock import Deadline
from planner.errors import OutOfTime
from planner.heuristics.moves import Survey, size_up, survey_spots
from planner.pddl.model.choices import Turn
from planner.pddl.model.clashes import find_clashes
from planner.pddl.model.goals import with_goals
from planner.pddl.model.options import Options
from planner.pddl.model.spots import Shortlist
from planner.pddl.model.targets import Targets
from planner.pddl.model.weights import Weights, turn_weights
from planner.rules.battle import Battle
from planner.rules.board import army
from planner.scenario.schema import Goal


def model_turn(
    battle: Battle, goals: Sequence[Goal] = (), weights: Weights | None = None, deadline: Deadline | None = None
) -> Turn:
    """What is left of the turn of the side whose turn it is."""
    battle = battle.copy()  # units are moved about to see what they could do
    board, state, survey = battle.board, battle.state, Survey.blank()
    size_up(board, state, survey)
    marked = [battle.roster.unit(goal.destroy) for goal in goals if goal.destroy]
    marked = [enemy for enemy in marked if state.units[enemy].models > 0]
    targets = Targets(battle, turn_weights(board, state, weights or Weights()), survey.errands, marked)
    offers, units, offered = Options(targets), _along_the_line(battle), []
    for position, unit in enumerate(units):
        if deadline and deadline.passed:
            raise OutOfTime("time ran out while the units' options were being worked out. Allow more time.")
        survey_spots(board, state, unit, survey)
        options = offers.offer(position, unit, Shortlist(survey, unit, targets).places())
        offered.append((battle.roster.units[unit], options))
    return Turn(with_goals(targets, goals), offered, find_clashes(offers, units))


def _along_the_line(battle: Battle) -> list[int]:
    """Neighbours share targets, so in this order a target is soon done with, and can be forgotten."""
    units = battle.state.units
    living = [unit for unit in army(battle.board, battle.state.side) if units[unit].models > 0]
    across, up = [units[unit].x for unit in living], [units[unit].y for unit in living]
    places = max(across, up, key=lambda values: max(values, default=0) - min(values, default=0))
    return [unit for _, unit in sorted(zip(places, living, strict=True))]
