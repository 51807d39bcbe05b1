"""The `script` agent, which puts the compiled script's commands into words."""

from dataclasses import replace

from planner.agents.agent import Agent, Limit
from planner.heuristics.threat import points_left
from planner.policies.script import script_command
from planner.rules.attack.weapons import rating
from planner.rules.battle import Battle
from planner.rules.board import includes
from planner.rules.orders import MOVES, Order
from planner.rules.state import NOBODY, Action, Command
from planner.rules.table.units import cover_at, objectives_at


class ScriptAgent(Agent):
    def choose(self, battle: Battle, limit: Limit) -> Order:
        return script_order(battle)


def script_order(battle: Battle) -> Order:
    command = script_command(battle.board, battle.state)
    return replace(battle.roster.order(command), engine="script", reason=_reason(battle, command))


def _reason(battle: Battle, command: Command) -> str | None:
    if command.action in MOVES:
        return _reason_to_move(battle, command)
    if command.target == NOBODY:
        return None if command.action == Action.END_PHASE else "nothing better to do"
    if command.action == Action.SMITE:
        return "the nearest enemy"
    board, state, target = battle.board, battle.state, command.target
    fire = rating(board.profiles[command.unit], state.units[command.unit], command.weapons, target)
    if fire >= points_left(board, state, target) or 2 * state.units[target].wounds < board.profiles[target].wounds:
        return "to finish it off"
    if contested := _objective_name(battle, state.units[target].objectives):
        return f"to clear {contested}"
    return "the fight should pay" if command.action == Action.CHARGE else "the best target for these weapons"


def _reason_to_move(battle: Battle, command: Command) -> str:
    place = battle.board, command.unit, command.x, command.y
    if objective := _objective_name(battle, objectives_at(*place)):
        return f"to hold {objective}{' from cover' if cover_at(*place) else ''}"
    if command.action == Action.FALL_BACK:
        return "the fight does not pay"
    if cover_at(*place):
        return "into cover"
    return "to gain ground" if command.action == Action.ADVANCE else "to a better position"


def _objective_name(battle: Battle, objectives: int) -> str | None:
    return next((name for index, name in enumerate(battle.roster.objectives) if includes(objectives, index)), None)
