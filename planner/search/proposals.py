"""The few orders that are worth a unit's thought, the most promising first."""

import math

from planner.heuristics.attacks import priority
from planner.heuristics.candidates import Spot
from planner.heuristics.missions import best_action
from planner.heuristics.shortlist import A_GOAL, ALIKE, Shortlist, make_shortlist
from planner.heuristics.spending import LAVISH
from planner.heuristics.threat import points_left
from planner.jit.decorators import jitable
from planner.mcts.tree import Numbers
from planner.policies.script import plain_script_command, script_command_for
from planner.policies.script_melee import closing_move
from planner.policies.script_stratagems import use_before
from planner.rules.actions import Action, answers, attack_command, goes_to_a_place, is_use, move_to, plain_command
from planner.rules.attack.weapons import rating
from planner.rules.board import Board, army, enemies, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import is_reaction
from planner.rules.phases.charge import OUT_OF_REACH, charge_needed
from planner.rules.phases.pile_in import may_close
from planner.rules.phases.shooting import best_guns
from planner.rules.position import NOBODY, DecisionKind, Phase, is_hidden
from planner.rules.referee import refusal
from planner.rules.refusals import Rule
from planner.rules.sequence import next_unit
from planner.rules.state import State
from planner.rules.table.geometry import length
from planner.search.codes import decode, encode

MOST_TARGETS = 4
EARLY_SPOTS = 3  # that come before staying


@jitable
def propose(board: Board, state: State, usual: Command, places: int, shortlist: Shortlist, codes: Numbers) -> int:
    """Fill in legal orders for the unit of the `usual` one, which comes first, and say how many."""
    unit = next_unit(board, state) if is_use(usual.action) else usual.unit
    count = _add(board, state, usual, codes, 0)
    count = _add(board, state, script_command_for(board, state, unit), codes, count)
    count = max(count, _add_uses(board, state, unit, codes, count))
    if is_reaction(state):
        return _add(board, state, plain_command(Action.WAIT, unit), codes, count)
    if state.decision.kind == DecisionKind.FORMATIONS:
        count = _add(board, state, plain_command(Action.RESERVE, unit), codes, count)
    elif state.phase == Phase.MOVEMENT or state.phase == Phase.DEPLOYMENT:
        make_shortlist(board, state, unit, places, shortlist)
        for index in range(1, shortlist.count):
            count = _add(board, state, move_to_spot(state, unit, shortlist.spots[index]), codes, count)
            if index == EARLY_SPOTS:
                count = _add(board, state, plain_command(Action.WAIT, unit), codes, count)
    elif state.phase != Phase.PSYCHIC:
        count = _add_attacks(board, state, unit, shortlist.marked, codes, count)
    count = max(count, _add_tournament_orders(board, state, unit, codes, count))
    pointless = state.phase == Phase.SHOOTING and count > 0 and not _has_hazard(board, unit)
    return count if pointless else _add(board, state, plain_command(Action.WAIT, unit), codes, count)


@not_in_classic(0)
def _add_uses(board: Board, state: State, unit: int, codes: Numbers, count: int) -> int:
    """The script's order with no stratagem before it, and a stratagem that the script would think too dear."""
    intent = plain_script_command(board, state, unit)
    count, use = _add(board, state, intent, codes, count), use_before(board, state, intent, LAVISH)
    return count if use.unit == NOBODY else _add(board, state, use, codes, count)


@not_in_classic(0)
def _add_tournament_orders(board: Board, state: State, unit: int, codes: Numbers, count: int) -> int:
    if state.phase == Phase.SHOOTING:
        card = best_action(board, state, unit)[0]
        if card != NOBODY:
            count = _add(board, state, attack_command(Action.ACT, unit, card, BEST_WEAPONS), codes, count)
        if card != NOBODY or (is_hidden(state.units[unit]) and decode(codes[0]).action != Action.WAIT):
            count = _add(board, state, plain_command(Action.HOLD_FIRE, unit), codes, count)
    elif state.phase == Phase.FIGHT and may_close(board, state, unit):
        count = _add(board, state, closing_move(board, state, unit, 0), codes, count)
    elif answers(Action.EMBARK.value, state.decision.kind):
        for friend in army(board, board.profiles[unit].side):
            if board.profiles[friend].admits[unit]:
                count = _add(board, state, attack_command(Action.EMBARK, unit, friend, BEST_WEAPONS), codes, count)
    return count


@jitable
def _add(board: Board, state: State, command: Command, codes: Numbers, count: int) -> int:
    code = encode(command)
    for earlier in range(count):
        other = decode(codes[earlier])
        moves_alike = other.action == command.action and length(other.x - command.x, other.y - command.y) < ALIKE
        if codes[earlier] == code or (goes_to_a_place(command.action) and moves_alike):
            return count
    codes[count] = code
    return count + (refusal(board, state, decode(code)) == Rule.KEPT)


@jitable
def _has_hazard(board: Board, unit: int) -> bool:
    hazard = False
    for index in range(board.profiles[unit].weapon_count):
        hazard |= board.profiles[unit].weapons[index].hazardous
    return hazard


@jitable
def _add_attacks(board: Board, state: State, unit: int, marked: list[int], codes: Numbers, count: int) -> int:
    ceiling = math.inf
    for _ in range(MOST_TARGETS):
        best, most = plain_command(Action.WAIT, unit), 0.0
        for enemy in enemies(board, unit):
            command, harm = attack_on(board, state, unit, enemy)
            if harm > 0:
                appeal = harm * priority(board, state, unit, enemy) * (A_GOAL if marked[enemy] else 1.0)
                appeal *= 1 - enemy * 1e-9  # so that twins take their turns
                if most < appeal < ceiling:
                    best, most = command, appeal
        if most == 0:
            break
        count, ceiling = _add(board, state, best, codes, count), most
    return count


@jitable
def attack_on(board: Board, state: State, unit: int, enemy: int) -> tuple[Command, float]:
    """This phase's attack, and roughly the points that it should remove."""
    profile, left = board.profiles[unit], points_left(board, state, enemy)
    if state.phase == Phase.SHOOTING:
        guns = best_guns(board, state, unit, enemy)
        harm = rating(profile, state.units[unit], guns, enemy)
        return attack_command(Action.SHOOT, unit, enemy, guns), min(harm, left)
    action = Action.CHARGE if state.phase == Phase.CHARGE else Action.FIGHT
    command = attack_command(action, unit, enemy, BEST_WEAPONS)
    possible = refusal(board, state, command) == Rule.KEPT
    if possible and action == Action.CHARGE:
        possible = charge_needed(board, state, unit, enemy) < OUT_OF_REACH
    return command, min(profile.melee_power[enemy] + 1, left) * possible


@jitable
def move_to_spot(state: State, unit: int, spot: Spot) -> Command:
    return move_to(state, unit, spot.x, spot.y, spot.travel)
