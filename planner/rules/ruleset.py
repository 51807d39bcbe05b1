"""What differs between editions of the game. There is one copy of the rules, and these are its switches."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from planner.jit.records import Record
from planner.rules.position import Phase

TURN = (Phase.COMMAND, Phase.MOVEMENT, Phase.PSYCHIC, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT)
NO_CAP = 10**9


class Ruleset(Record):
    next_phase: Annotated[list[int], len(Phase)]  # after the turn's last phase comes the next turn's first
    most_in_a_battle: int  # victory points from the primary mission, and again from the secondaries

    reserves_and_transports: bool
    shrinking_footprints: bool
    own_moves: bool  # each model goes at its own pace, and not at that of the slowest
    costly_flight: bool
    crossing_units: bool  # large units step over small ones, and shocked ones flee through the enemy
    terrain_areas: bool  # a unit that touches a ruin sees through it, terrain masks targets, and units hide
    exact_charges: bool  # the move is no longer than the roll
    pile_in: bool  # and consolidation; only the models in reach strike
    alternating_fights: bool  # the sides go on taking turns, once those who fight first are done
    heavy_needs_calm: bool  # an engaged unit loses the bonus
    indirect_needs_calm: bool  # no indirect fire while engaged, or after advancing
    demise_per_model: bool
    optional_lethal_hits: bool
    command_points: bool
    late_last_scoring: bool  # in the last round, the command phase's awards come at the end of the turn


def ruleset(phases: Sequence[Phase] = TURN, *, tournament: bool = False) -> Ruleset:
    """Classic has every switch off."""
    record = Ruleset.blank()
    for phase, following in [*pairwise([*phases, phases[0]]), (Phase.DEPLOYMENT, phases[0]), (Phase.OVER, Phase.OVER)]:
        record.next_phase[phase] = following
    record.most_in_a_battle = 45 if tournament else NO_CAP
    for name, kind in Ruleset.__annotations__.items():
        if kind is bool:
            setattr(record, name, tournament)
    return record


RULESETS = {"classic": ruleset(), "tournament": ruleset(tournament=True)}
