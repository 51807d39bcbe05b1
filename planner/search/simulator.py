"""A battle as the search sees it: one unit's order at a time, to the end of the turn, and then scripted playouts."""

from typing import NamedTuple

from planner.heuristics.shortlist import Shortlist
from planner.jit.decorators import entry_point, jitable
from planner.jit.methods import let_compiled_code_call
from planner.jit.records import Record
from planner.mcts.loop import iterate
from planner.mcts.simulator import AVERAGE_DICE, CHANCE, OVER, Box, Simulator, mix
from planner.mcts.tree import Numbers, Reals, Tree
from planner.policies.following import CompiledPlan, goals_met, planned_command, rewind
from planner.policies.script import script_command
from planner.rules.actions import Action, attack_command, may_roll_dice, plain_command
from planner.rules.board import Board, army
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.dice import use_average_dice
from planner.rules.position import NOBODY
from planner.rules.referee import carry_out, refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import is_last_phase, next_unit, turn_is_done, turns_left
from planner.rules.state import State, copy_position
from planner.search.codes import decode
from planner.search.history import History, add_to_history
from planner.search.keys import move_key_of, position_key
from planner.search.playouts import Playouts, carry_out_on_common_dice, play_on, playout_command
from planner.search.proposals import propose
from planner.search.reach import move_within_reach, reach_of

NO_ORDER = -1
GOALS_SHARE = 0.95  # of the score, when the search is for the goals; the rest breaks ties


class SearchMode(Record):
    follows_plan: bool
    seeks_goals: bool
    places: int
    pending: int  # the order that waits for its dice
    exact_outcomes: bool
    history: History


class BattleSimulator(NamedTuple):
    board: Board
    start: State
    state: State
    plan: CompiledPlan
    shortlist: Shortlist
    mode: SearchMode
    playouts: Playouts

    def restart(self) -> None:
        copy_position(self.board, self.start, self.state)
        rewind(self.plan)
        self.mode.pending, self.mode.history.length = NO_ORDER, 0

    def actor(self) -> int:
        if self.mode.pending != NO_ORDER:
            return CHANCE
        return OVER if turn_is_done(self.board, self.state) else self.board.sides[self.state.decision.side].team

    def list_actions(self, actions: Numbers) -> int:
        if self.mode.follows_plan:
            usual = planned_command(self.board, self.state, self.plan)
        else:
            usual = script_command(self.board, self.state)
        if usual.action == Action.END_PHASE:
            usual = plain_command(Action.WAIT, next_unit(self.board, self.state))
        return propose(self.board, self.state, usual, self.mode.places, self.shortlist, actions)

    def apply(self, action: int) -> None:
        add_to_history(self.mode.history, self.board, self.state, decode(action))
        if may_roll_dice(self.board, self.state, decode(action)):
            self.mode.pending = action
        else:
            carry_out(self.board, self.state, decode(action))
            skip_idle_phases(self.board, self.state)

    def roll(self, seed: int) -> int:
        state = self.state
        use_average_dice(self.board, state, seed == AVERAGE_DICE)
        carry_out_on_common_dice(self.board, state, decode(self.mode.pending), seed)
        use_average_dice(self.board, state, False)
        self.mode.pending = NO_ORDER
        skip_idle_phases(self.board, state)
        return outcome_of(self.mode, self.board, state)

    def play_out(self, seed: int, scores: Reals) -> None:
        met = finish_turn(self, seed)
        play_on(self.playouts, self.board, self.state, seed)
        award(self, met, scores)

    def move_key(self, action: int) -> int:
        return move_key_of(self.state, decode(action))

    def moves_made(self) -> int:
        return self.mode.history.length

    def move_made(self, index: int) -> tuple[int, int]:
        move = self.mode.history.moves[index]
        return move.team, move.move_key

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
        return move_within_reach(self.board, self.state, decode(usual).unit, x, y)


@jitable
def skip_idle_phases(board: Board, state: State) -> None:
    while not is_last_phase(board, state) and next_unit(board, state) == NOBODY:
        carry_out(board, state, plain_command(Action.END_PHASE, NOBODY))


@entry_point
def outcome_of(mode: SearchMode, board: Board, state: State) -> int:
    """The short key merges outcomes that are nearly alike. That suits a mean, but not a proof or a shared position."""
    return position_key(board, state) if mode.exact_outcomes else outcome_key(board, state)


@entry_point
def outcome_key(board: Board, state: State) -> int:
    key = mix(8 * state.decision.unit + state.phase, state.decision.roll + 16 * state.first_side)
    key = mix(key, 64 * state.decision.kind + state.decision.inches)
    for side in range(board.side_count):
        resources = state.resources[side]
        key = mix(
            mix(key, resources.command_points + 128 * resources.kept_roll), resources.active ^ resources.active >> 31
        )
    for index in range(board.unit_count):
        unit = state.units[index]
        key = mix(
            key, ((unit.wounds * 1024 + unit.models) * 4 + unit.partial_wound) * 4 + unit.ready * 2 + unit.charged
        )
        key = mix(key, 2 * unit.shocked + unit.rerolled)
        key = mix(key, int(unit.x * 100) * 20_001 + int(unit.y * 100))
    return key


@entry_point
def finish_turn(game: BattleSimulator, seed: int) -> bool:
    """Returns whether it met the goals."""
    board, state = game.board, game.state
    if game.mode.pending != NO_ORDER:
        carry_out_on_common_dice(board, state, decode(game.mode.pending), seed)
    while not turn_is_done(board, state):
        # Later phases of a plan count on moves and dice that may not come. The script sees what did.
        if game.mode.follows_plan and (game.mode.seeks_goals or state.phase == game.start.phase):
            command = planned_command(board, state, game.plan)
        else:
            command = playout_command(game.playouts, board, state)
        if game.mode.seeks_goals and command.action == Action.END_PHASE:
            command = _charge_for_a_goal(game, command)
        add_to_history(game.mode.history, board, state, command)
        carry_out_on_common_dice(board, state, command, seed)
    return goals_met(board, state, game.plan)


@jitable
def _charge_for_a_goal(game: BattleSimulator, otherwise: Command) -> Command:
    """However long it is. Without this, a move that makes it possible would look no better than another."""
    for enemy in range(game.board.unit_count):
        for unit in army(game.board, game.state.side):
            charge = attack_command(Action.CHARGE, unit, enemy, BEST_WEAPONS)
            if game.plan.to_destroy[enemy] and refusal(game.board, game.state, charge) == Rule.KEPT:
                return charge
    return otherwise


@jitable
def award(game: BattleSimulator, met: bool, scores: Reals) -> None:
    ours, others = game.board.sides[game.start.side].team, len(scores) - 1
    for team in range(len(scores)):
        scores[team] = game.playouts.scores[team]
        if game.mode.seeks_goals:
            scores[team] = (1 - GOALS_SHARE) * scores[team] + GOALS_SHARE * (
                met if team == ours else (1 - met) / others
            )


@entry_point
def iterate_on_battle(tree: Tree, game: BattleSimulator, iterations: int) -> None:
    iterate(tree, game, iterations)


for _name in vars(Simulator):
    if not _name.startswith("_"):
        let_compiled_code_call(BattleSimulator, _name)
