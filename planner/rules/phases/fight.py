"""The fight phase."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.abilities.windows import reach_for_all, reach_for_opponents, reach_moment
from planner.rules.attack.aftermath import settle_wrecks
from planner.rules.attack.combat import chance_to_destroy, resolve_attacks
from planner.rules.attack.weapons import best_of
from planner.rules.board import Board, not_in_classic
from planner.rules.commands import BEST_WEAPONS, Command, target_refusal
from planner.rules.decisions import is_interrupted
from planner.rules.phases.eligibility import may_strike, unused_melee_weapons
from planner.rules.phases.pile_in import closing_refusal, join_the_fight, may_close
from planner.rules.position import NOBODY, DecisionKind, Phase, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.units import engaged_with
from planner.scenario.effects.moments import When


@jitable
def takes_part(board: Board, state: State, unit: int) -> bool:
    return state.units[unit].engagements > 0 or (board.ruleset.pile_in and state.units[unit].charged)


@jitable
def begin_fights(board: Board, state: State) -> None:
    state.first_strikes, state.consolidated, state.fights_over = True, False, False
    state.decision.kind = DecisionKind.PILE_IN.value if board.ruleset.pile_in else DecisionKind.FIGHT.value
    for unit in range(board.unit_count):
        state.units[unit].in_fight = state.units[unit].ready
    reach_for_all(board, state, When.FIGHT_PHASE_BEGINS.value)
    state.chooses_again |= is_interrupted(state)


@jitable
def end_fights(board: Board, state: State) -> None:
    """The turn's last windows are part of this phase, so that to end it leaves no choice to make."""
    if state.phase == Phase.FIGHT.value and not state.fights_over:
        state.fights_over = True
        reach_for_opponents(board, state, state.side, When.ENEMY_TURN_ENDS.value)
        reach_for_all(board, state, When.FIGHT_PHASE_ENDS.value)


@jitable
def next_step(board: Board, state: State, side: int) -> int:
    """Pile-ins, first strikes, other fights, consolidations, and the fights that those bring about.

    Returns who begins it, or NOBODY after the last. `side` would have been next.
    """
    kind = state.decision.kind
    if kind == DecisionKind.FIGHT and state.first_strikes:
        state.first_strikes = False
        return side if board.ruleset.alternating_fights else state.side
    if kind == DecisionKind.FIGHT and (state.consolidated or not board.ruleset.pile_in):
        return NOBODY
    state.consolidated = kind == DecisionKind.CONSOLIDATION
    state.decision.kind = DecisionKind.CONSOLIDATION.value if kind == DecisionKind.FIGHT else DecisionKind.FIGHT.value
    for index in range(board.unit_count):
        unit = state.units[index]
        unit.ready = on_table(unit) and (
            unit.engagements > 0 and unit.used == 0 if state.consolidated else unit.in_fight
        )
        unit.in_fight |= unit.ready
    return state.side


@jitable
def may_act(board: Board, state: State, unit: int) -> bool:
    if state.decision.kind != DecisionKind.FIGHT:
        return may_close(board, state, unit)
    in_reach = state.units[unit].engagements > 0 or may_close(board, state, unit)
    return in_reach and _is_its_turn(board, state, unit)


@jitable
def _is_its_turn(board: Board, state: State, unit: int) -> bool:
    return may_strike(board, state, unit, state.first_strikes)


@not_in_classic(Rule.CANNOT_CLOSE)
def pile_in_refusal(board: Board, state: State, command: Command) -> Rule:
    broken = closing_refusal(board, state, command)
    early = state.decision.kind == DecisionKind.FIGHT and not _is_its_turn(board, state, command.unit)
    return Rule.FIRST_STRIKES if broken == Rule.KEPT and early else broken


@entry_point
def best_melee_weapons(board: Board, state: State, unit: int, target: int) -> int:
    return best_of(board.profiles[unit], unused_melee_weapons(board, state, unit), target)


@jitable
def fight_refusal(board: Board, state: State, command: Command) -> Rule:
    broken = target_refusal(board, state, command)
    if broken != Rule.KEPT:
        return broken
    if not engaged_with(board, state, command.unit, command.target):
        return Rule.TARGET_NOT_ENGAGED
    if not state.units[command.unit].ready:
        return Rule.ALREADY_ACTED
    weapons = unused_melee_weapons(board, state, command.unit)
    if weapons == 0 or command.weapons & ~weapons != 0:
        return Rule.NO_WEAPON
    return Rule.KEPT if _is_its_turn(board, state, command.unit) else Rule.FIRST_STRIKES


@jitable
def fight(board: Board, state: State, command: Command) -> None:
    unit, target = command.unit, command.target
    weapons = best_melee_weapons(board, state, unit, target) if command.weapons == BEST_WEAPONS else command.weapons
    state.units[unit].ready, state.decision.unit = False, NOBODY
    resolve_attacks(board, state, unit, target, weapons)
    settle_wrecks(board, state)
    join_the_fight(board, state)
    side = board.profiles[unit].side
    if side == state.side:
        reach_for_opponents(board, state, side, When.AFTER_ENEMY_FIGHTS.value)
    reach_moment(board, state, side, When.AFTER_FIGHTING.value, unit)


def fight_chance(board: Board, state: State, command: Command) -> float:
    weapons = command.weapons or best_melee_weapons(board, state, command.unit, command.target)
    return chance_to_destroy(board, state, command, weapons)
