"""A mission as data: how long it lasts, and who scores what, and when."""

from enum import IntEnum
from typing import Annotated

from planner.jit.records import Record
from planner.scenario.schema import Scenario

MOST_AWARDS = 8
MOST_POINTS_A_ROUND = 15
FIRST_SCORING_ROUND = 2  # unless sides score at the end of their turns


class Moment(IntEnum):
    COMMAND_PHASE = 0
    END_OF_TURN = 1


class Award(Record):
    """At this moment of its own turn, a side scores the objectives that it controls."""

    moment: int
    sides: int  # a set
    first_round: int
    last_round: int


class Mission(Record):
    rounds: int
    kill_points: int  # for each unit destroyed
    most_points: int  # from one award
    award_count: int
    awards: Annotated[list[Award], MOST_AWARDS]


def mission_of(scenario: Scenario) -> Mission:
    rounds, last_side = scenario.rounds, 1 << len(scenario.sides) - 1
    if scenario.score_at == "end-of-turn":
        awards = [(Moment.END_OF_TURN, 2 * last_side - 1, 1, rounds)]
    else:  # the last side scores late in the last round, or its last turn would be for nothing
        awards = [
            (Moment.COMMAND_PHASE, last_side - 1, FIRST_SCORING_ROUND, rounds),
            (Moment.COMMAND_PHASE, last_side, FIRST_SCORING_ROUND, rounds - 1),
            (Moment.END_OF_TURN, last_side, max(FIRST_SCORING_ROUND, rounds), rounds),
        ]
    mission = Mission.blank()
    mission.rounds, mission.kill_points, mission.most_points = rounds, scenario.kill_points, MOST_POINTS_A_ROUND
    mission.award_count = len(awards)
    for award, values in zip(mission.awards, awards, strict=False):
        award.moment, award.sides, award.first_round, award.last_round = values
    return mission
