"""A battle as the search sees it: one unit's order at a time, to the end of the turn, and then scripted playouts."""

from typing import NamedTuple

from planner.rules.board import Board
from planner.rules.compiling import entry_point, jitable
from planner.rules.records import Record
from planner.rules.referee import carry_out
from planner.rules.state import NOBODY, Action, Command, Phase, State, copy_position, plain_command, remember_opening
from planner.rules.turn import next_unit
from planner.search.battle_keys import gist_of, position_key
from planner.search.codes import decode
from planner.search.evaluation import turns_left
from planner.search.loop import iterate
from planner.search.methods import let_compiled_code_call
from planner.search.playouts import Playbook, carry_out_on_common_dice, play_on, playout_command
from planner.search.proposals import add_places, propose
from planner.search.reach import move_to_spot, reach_of
from planner.search.simulator import AVERAGE_DICE, CHANCE, OVER, Box, Simulator, mix
from planner.search.trail import Trail, leave_trail
from planner.search.tree import Numbers, Reals, Tree
from planner.tactics.following import Itinerary, goals_met, planned_command, turn_is_done
from planner.tactics.script import script_command
from planner.tactics.survey import Survey

NO_ORDER = -1
GOALS_SHARE = 0.95  # of the score, when the search is for the goals; the rest breaks ties


class Brief(Record):
    follows_plan: bool
    seeks_goals: bool
    places: int
    pending: int  # the order that waits for its dice
    exact_outcomes: bool
    trail: Trail


class Battlefield(NamedTuple):
    board: Board
    start: State
    state: State
    itinerary: Itinerary
    survey: Survey
    brief: Brief
    playbook: Playbook

    def restart(self) -> None:
        copy_position(self.board, self.start, self.state)
        self.brief.pending, self.brief.trail.length = NO_ORDER, 0

    def actor(self) -> int:
        if self.brief.pending != NO_ORDER:
            return CHANCE
        return OVER if turn_is_done(self.board, self.state) else self.state.actor

    def list_actions(self, actions: Numbers) -> int:
        if self.brief.follows_plan:
            usual = planned_command(self.board, self.state, self.itinerary)
        else:
            usual = script_command(self.board, self.state)
        if usual.action == Action.END_PHASE:
            usual = plain_command(Action.WAIT, next_unit(self.board, self.state))
        count = propose(self.board, self.state, usual, self.itinerary, self.survey, actions)
        places = self.brief.places if self.state.phase == Phase.MOVEMENT else 0
        return add_places(self.board, self.state, self.itinerary, self.survey, actions, count, places)

    def apply(self, action: int) -> None:
        leave_trail(self.brief.trail, self.board, self.state, decode(action))
        if needs_dice(decode(action)):
            self.brief.pending = action
        else:
            carry_out(self.board, self.state, decode(action))
            skip_idle_phases(self.board, self.state)

    def roll(self, seed: int) -> int:
        state = self.state
        if seed == AVERAGE_DICE:
            state.average = True
            remember_opening(self.board, state)
        carry_out_on_common_dice(self.board, state, decode(self.brief.pending), seed)
        state.average, self.brief.pending = False, NO_ORDER
        skip_idle_phases(self.board, state)
        return outcome_of(self.brief, self.board, state)

    def play_out(self, seed: int, scores: Reals) -> None:
        met = finish_turn(self, seed)
        award(self, play_on(self.playbook, self.board, self.state, seed), met, scores)

    def gist(self, action: int) -> int:
        return gist_of(self.state, decode(action))

    def moves_made(self) -> int:
        return self.brief.trail.length

    def move_made(self, index: int) -> tuple[int, int]:
        move = self.brief.trail.moves[index]
        return move.side, move.gist

    def key(self) -> int:
        return position_key(self.board, self.state)

    def odds(self) -> float:
        return 0.0

    def is_zero_sum(self) -> bool:
        return True

    def final_scores(self, scores: Reals) -> bool:
        """The tree ends with the turn, and only the last turn leaves nothing to play out."""
        return turns_left(self.board, self.start) == 1

    def area(self, usual: int) -> Box:
        return reach_of(self.board, self.state, decode(usual).unit)

    def action_at(self, usual: int, x: float, y: float) -> int:
        return move_to_spot(self.board, self.state, decode(usual).unit, x, y)


@jitable
def needs_dice(command: Command) -> bool:
    return command.action == Action.ADVANCE or Action.SMITE.value <= command.action <= Action.FIGHT.value


@jitable
def skip_idle_phases(board: Board, state: State) -> None:
    while state.phase != Phase.FIGHT and next_unit(board, state) == NOBODY:
        carry_out(board, state, plain_command(Action.END_PHASE, NOBODY))


@entry_point
def outcome_of(brief: Brief, board: Board, state: State) -> int:
    """The short key merges outcomes that are nearly alike. That suits a mean, but not a proof or a shared position."""
    return position_key(board, state) if brief.exact_outcomes else outcome_key(board, state)


@entry_point
def outcome_key(board: Board, state: State) -> int:
    key = mix(8 * state.roller + state.phase, state.roll if state.roller != NOBODY else 0)
    for index in range(board.unit_count):
        unit = state.units[index]
        key = mix(key, ((unit.wounds * 1024 + unit.models) * 4 + unit.grazes) * 4 + unit.ready * 2 + unit.charged)
        key = mix(key, int(unit.x * 100) * 20_001 + int(unit.y * 100))
    return key


@entry_point
def finish_turn(field: Battlefield, seed: int) -> bool:
    """Returns whether it met the goals."""
    board, state = field.board, field.state
    if field.brief.pending != NO_ORDER:
        carry_out_on_common_dice(board, state, decode(field.brief.pending), seed)
    while not turn_is_done(board, state):
        # Later phases of a plan count on moves and dice that may not come. The script sees what did.
        if field.brief.follows_plan and (field.brief.seeks_goals or state.phase == field.start.phase):
            command = planned_command(board, state, field.itinerary)
        else:
            command = playout_command(field.playbook, board, state)
        leave_trail(field.brief.trail, board, state, command)
        carry_out_on_common_dice(board, state, command, seed)
    return goals_met(board, state, field.itinerary)


@jitable
def award(field: Battlefield, first_sides: float, met: bool, scores: Reals) -> None:
    if field.brief.seeks_goals:
        first_sides = (1 - GOALS_SHARE) * first_sides + GOALS_SHARE * (met == (field.start.side == 0))
    scores[0], scores[1] = first_sides, 1 - first_sides


@entry_point
def iterate_on_battle(tree: Tree, field: Battlefield, iterations: int) -> None:
    iterate(tree, field, iterations)


for _name in vars(Simulator):
    if not _name.startswith("_"):
        let_compiled_code_call(Battlefield, _name)
