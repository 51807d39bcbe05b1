"""The features of a battle with mission cards and command points."""

from planner.evaluation.tallies import ARMY_TALLIES, TINY, Army, Tallies
from planner.rules.board import Board, not_in_classic, size
from planner.rules.missions.mission import Moment
from planner.rules.missions.scoring import card_points, secondaries_on_offer
from planner.rules.state import State

CARD_STAKE = 15.0  # cards pay for much besides objectives, so a round is worth about this on any table
ENOUGH_POINTS = 6  # command points, past which more are of little use
OF_EACH_TEAM = (
    "primary at the turn's end",
    "primary in the command phase",
    "secondaries on offer",
    "cards in hand",
    "primary so far",
    "secondary so far",
    "primary near the cap",
    "command points",
)
CARD_FEATURES = (
    "move, with cards",
    *(f"lead in {tally.name.lower().replace('_', ' ')}, with cards" for tally in Army),
    *(f"{whose} {name}" for whose in ("our", "their") for name in OF_EACH_TEAM),
)
TEAM_FEATURES = len(OF_EACH_TEAM)


@not_in_classic()
def read_card_features(board: Board, state: State, team: int, tallies: Tallies, values: list[float]) -> None:
    """`values` comes as zeros."""
    ours, theirs = tallies.teams[0].army, tallies.teams[1].army
    values[0], later = CARD_STAKE, max(min(state.battle_round + 1, board.mission.rounds - 1), 2)  # when such awards pay
    for tally in range(ARMY_TALLIES):
        values[1 + tally] = CARD_STAKE * (ours[tally] - theirs[tally]) / (ours[tally] + theirs[tally] + TINY)
    for side in range(board.side_count):
        scorecard, card, most = state.scorecards[side], board.sides[side].primary, board.mission.most_points
        own = (
            float(min(card_points(board, state, side, card, Moment.END_OF_TURN.value, state.battle_round), most)),
            float(min(card_points(board, state, side, card, Moment.COMMAND_PHASE.value, later), most)),
            float(secondaries_on_offer(board, state, side)),
            float(size(scorecard.hand)),
            float(scorecard.primary),
            float(scorecard.secondary),
            float(max(scorecard.primary + most - board.ruleset.most_in_a_battle, 0)),
            float(min(state.resources[side].command_points, ENOUGH_POINTS)),
        )
        for index in range(TEAM_FEATURES):
            values[1 + ARMY_TALLIES + TEAM_FEATURES * (board.sides[side].team != team) + index] += own[index]
