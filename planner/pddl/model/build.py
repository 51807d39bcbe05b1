"""From a position to the joint choice that it poses."""

from collections.abc import Sequence

from planner.clock import Deadline
from planner.errors import OutOfTime
from planner.heuristics.shortlist import Shortlist
from planner.pddl.model.choices import Turn
from planner.pddl.model.clashes import find_clashes
from planner.pddl.model.goals import with_goals
from planner.pddl.model.options import Options
from planner.pddl.model.spots import places_for
from planner.pddl.model.targets import Targets
from planner.pddl.model.weights import Weights, turn_weights
from planner.rules.battle import Battle, require_deployed
from planner.rules.position import on_table
from planner.scenario.schema import Goal


def model_turn(
    battle: Battle, goals: Sequence[Goal] = (), weights: Weights | None = None, deadline: Deadline | None = None
) -> Turn:
    """What is left of the turn of the side whose turn it is."""
    require_deployed(battle)
    (board, state), shortlist = battle.snapshot(), Shortlist.blank()
    marked = [battle.names.unit(goal.destroy) for goal in goals if goal.destroy]
    marked = [enemy for enemy in marked if on_table(state.units[enemy])]
    for enemy in marked:
        shortlist.marked[enemy] = 1
    targets = Targets(board, state, battle.names, turn_weights(board, state, weights or Weights()), marked)
    line = along_the_line(*([getattr(state.units[unit], axis) for unit in targets.ours] for axis in "xy"))
    offers, units, offered = Options(targets), [targets.ours[index] for index in line], []
    for position, unit in enumerate(units):
        if deadline and deadline.passed:
            raise OutOfTime("time ran out while the units' options were being worked out. Allow more time.")
        options = offers.offer(position, unit, places_for(unit, targets, shortlist))
        offered.append((battle.names.units[unit], options))
    return Turn(with_goals(targets, goals), offered, find_clashes(offers, units), battle.command_points[battle.turn[1]])


def along_the_line(across: Sequence[float], up: Sequence[float]) -> list[int]:
    """Neighbours share targets, so in this order a target is soon done with, and can be forgotten."""
    places = max(across, up, key=lambda values: max(values, default=0) - min(values, default=0))
    return sorted(range(len(places)), key=places.__getitem__)
