"""The search's settings in a battle, with those that only a battle has."""

from typing import Literal

from planner.search.settings import Settings

EvaluationName = Literal["material", "nearness", "mobility", "balance"]


class BattleSettings(Settings):
    evaluation: EvaluationName = "balance"


FOR_BATTLES = BattleSettings(exploration=0.3, trust=0.03, widening=2, ripe=24, paired=True, horizon=4, nodes=200_000)
