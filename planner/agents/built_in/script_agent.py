"""The `script` agent, which puts the compiled script's commands into words."""

from dataclasses import replace

from planner.agents.agent import Agent, Limit
from planner.heuristics.threat import points_left
from planner.policies.script import script_command
from planner.rules.actions import Action, goes_to_a_place, is_use
from planner.rules.attack.weapons import rating
from planner.rules.battle import Battle
from planner.rules.board import Board
from planner.rules.commands import Command
from planner.rules.orders import Names, Order
from planner.rules.position import NOBODY
from planner.rules.state import State
from planner.rules.table.units import cover_at, objectives_at

REASONS: dict[int, str] = {
    Action.RESERVE: "to arrive later",
    Action.EMBARK: "to ride in safety",
    Action.HOLD_FIRE: "to stay hidden",
    Action.PILE_IN: "to bring more models to bear",
}


class ScriptAgent(Agent):
    def choose(self, battle: Battle, limit: Limit) -> Order:
        return script_order(battle)


def script_order(battle: Battle, command: Command | None = None) -> Order:
    """With a `command` that the script has already chosen, it only puts that into words."""
    board, state = battle.snapshot()
    command = command or script_command(board, state)
    return replace(battle.names.order(command), engine="script", reason=_reason(board, state, battle.names, command))


def _reason(board: Board, state: State, names: Names, command: Command) -> str | None:
    if command.action in REASONS:
        return REASONS[command.action]
    if is_use(command.action):
        return "it should gain more than it costs"
    if command.action == Action.ACT:
        return f"for {names.cards[command.target]}"
    if goes_to_a_place(command.action):
        return _reason_to_move(board, state, names, command)
    if command.target == NOBODY:
        return None if command.action == Action.END_PHASE else "nothing better to do"
    if command.action == Action.SMITE:
        return "the nearest enemy"
    target = command.target
    fire = rating(board.profiles[command.unit], state.units[command.unit], command.weapons, target)
    if fire >= points_left(board, state, target) or 2 * state.units[target].wounds < board.profiles[target].wounds:
        return "to finish it off"
    if contested := names.objectives_in(state.units[target].objectives):
        return f"to clear {contested[0]}"
    return "the fight should pay" if command.action == Action.CHARGE else "the best target for these weapons"


def _reason_to_move(board: Board, state: State, names: Names, command: Command) -> str:
    place = command.unit, command.x, command.y
    if objectives := names.objectives_in(objectives_at(board, state, *place)):
        return f"to hold {objectives[0]}{' from cover' if cover_at(board, *place) else ''}"
    if command.action == Action.FALL_BACK:
        return "the fight does not pay"
    if cover_at(board, *place):
        return "into cover"
    return "to gain ground" if command.action == Action.ADVANCE else "to a better position"
