"""The fields that a scenario's `status` and the engine's records hold alike, under one name."""

from planner.rules.missions.mission import ENEMY_SITE
from planner.scenario.checks.status_checks import site_names
from planner.scenario.schema import Scenario
from planner.scenario.status import AN_ENEMY

OF_BATTLE = (
    "casts",
    "under_way",
    "closing",
    "first_strikes",
    "consolidated",
    "fights_over",
    "owed_placement",
    "chooses_again",
)
OF_SCORECARD = ("lost_last_turn", "primary_this_round", "secondary_this_round")
OF_UNIT_THIS_TURN = (
    "targeted",
    "rerolled",
    "moved",
    "advanced",
    "fell_back",
    "charged",
    "set_up",
    "boarded",
    "may_not_charge",
    "may_scout",
    "in_fight",
    "fearless",
    "killed_from_objective",
)
OF_UNIT_FOR_CARDS = ("has_killed", "consecrates", "condemned")


def sites_of(scenario: Scenario) -> dict[int, str]:
    return site_names(scenario) | {ENEMY_SITE.bit_length() - 1: AN_ENEMY}
