"""What differs between editions of the game. There is one copy of the rules, and these are its switches."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from planner.jit.records import Record
from planner.rules.position import Phase


class Ruleset(Record):
    next_phase: Annotated[list[int], len(Phase)]  # after the turn's last phase comes the next turn's first
    heavy_while_engaged: bool  # a heavy weapon keeps its bonus
    active_side_restarts_fights: bool  # it picks first again, once those who fight first are done


def ruleset(phases: Sequence[Phase], **switches: bool) -> Ruleset:
    record = Ruleset.blank()
    for phase, following in [*pairwise([*phases, phases[0]]), (Phase.OVER, Phase.OVER)]:
        record.next_phase[phase] = following
    for name, value in switches.items():
        setattr(record, name, value)
    return record


CLASSIC = ruleset(
    [Phase.COMMAND, Phase.MOVEMENT, Phase.PSYCHIC, Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT],
    heavy_while_engaged=True,
    active_side_restarts_fights=True,
)
