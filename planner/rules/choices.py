"""What a player can ask before giving an order: which are legal, and how likely each is to work."""

import math

from planner.rules.attack.combat import exact_outcome
from planner.rules.board import Board, enemies
from planner.rules.dice import d6_chance, two_d6_chance
from planner.rules.phases.charge import charge_needed
from planner.rules.phases.fight import best_melee_weapons
from planner.rules.phases.movement import advance_needed, move_distance
from planner.rules.phases.psychic import FIRST_CAST
from planner.rules.phases.shooting import best_guns
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import next_unit
from planner.rules.state import BEST_WEAPONS, NOBODY, Action, Command, Phase, State

ATTACKS = {
    Phase.PSYCHIC: Action.SMITE,
    Phase.SHOOTING: Action.SHOOT,
    Phase.CHARGE: Action.CHARGE,
    Phase.FIGHT: Action.FIGHT,
}
COMPASS = [(math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)) for eighth in range(8)]


def legal_commands(board: Board, state: State) -> list[Command]:
    if state.phase == Phase.OVER:
        return []
    unit = int(next_unit(board, state))
    if unit == NOBODY:
        return [Command(Action.END_PHASE.value, NOBODY, NOBODY, BEST_WEAPONS, 0.0, 0.0)]
    commands = [Command(Action.WAIT.value, unit, NOBODY, BEST_WEAPONS, 0.0, 0.0)]
    if state.phase == Phase.MOVEMENT:
        x, y, move = float(state.units[unit].x), float(state.units[unit].y), float(state.units[unit].move)
        strides = [(Action.MOVE, move / 2), (Action.MOVE, move), (Action.FALL_BACK, move)]
        strides.append((Action.ADVANCE, move + (int(state.roll) if state.roller == unit else 3)))
        commands += [
            Command(action.value, unit, NOBODY, BEST_WEAPONS, x + stride * across, y + stride * up)
            for action, stride in strides
            for across, up in COMPASS
        ]
    else:
        action = ATTACKS[Phase(state.phase)]
        commands += [Command(action.value, unit, enemy, BEST_WEAPONS, 0.0, 0.0) for enemy in enemies(board, unit)]
    return [command for command in commands if refusal(board, state, command) == Rule.KEPT]


def weapons_of(board: Board, state: State, command: Command) -> int:
    best = best_melee_weapons if command.action == Action.FIGHT else best_guns
    return command.weapons or best(board, state, command.unit, command.target)


def chance_of(board: Board, state: State, command: Command) -> float | None:
    if state.roller != NOBODY:  # the roll is known
        return None
    if state.units[command.unit].models == 0 or (command.action >= Action.SHOOT and command.target == NOBODY):
        return None
    match command.action:
        case Action.ADVANCE:
            return d6_chance(advance_needed(state, command.unit, min(move_distance(board, state, command), 1e3)))
        case Action.SMITE:
            return two_d6_chance(FIRST_CAST + int(state.casts))
        case Action.CHARGE:
            return two_d6_chance(charge_needed(board, state, command.unit, command.target))
        case Action.SHOOT | Action.FIGHT:
            weapons, victim = weapons_of(board, state, command), state.units[command.target]
            return float(exact_outcome(board, state, command.unit, command.target, weapons, victim).wounds[-1])
    return None
