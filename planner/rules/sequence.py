"""The sequence of rounds, turns and phases."""

from planner.jit.decorators import entry_point, jitable
from planner.rules.board import Board, army
from planner.rules.missions.scoring import (
    score_objectives,
    scores_at_end_of_turn,
    scores_in_command_phase,
    test_for_shock,
)
from planner.rules.phases.charge import may_charge
from planner.rules.phases.fight import alternate, may_fight
from planner.rules.state import NOBODY, EventKind, Phase, State, note, remember_opening


@entry_point
def begin_turn(board: Board, state: State) -> None:
    """Play the command phase, which has no choices, and open the movement phase."""
    state.phase, state.actor, state.casts, state.roller = Phase.COMMAND.value, state.side, 0, NOBODY
    note(state, EventKind.TURN, NOBODY, NOBODY, 0)
    for index in range(board.unit_count):
        unit = state.units[index]
        unit.moved, unit.advanced, unit.fell_back, unit.charged = 0.0, False, False, False
    for index in army(board, state.side):
        test_for_shock(board, state, index)
    if scores_in_command_phase(board, state.side, state.battle_round):
        score_objectives(board, state)
    remember_opening(board, state)
    _begin_next_phase(board, state)


@jitable
def end_phase(board: Board, state: State) -> None:
    if state.phase != Phase.FIGHT:
        _begin_next_phase(board, state)
        return
    if scores_at_end_of_turn(board, state.side, state.battle_round):
        score_objectives(board, state)
    if state.side == 1 and state.battle_round == board.rounds:
        state.phase = Phase.OVER.value
        return
    state.battle_round += state.side
    state.side = 1 - state.side
    begin_turn(board, state)


@jitable
def _begin_next_phase(board: Board, state: State) -> None:
    state.phase += 1
    for index in range(board.unit_count):
        unit = state.units[index]
        unit.used = 0
        unit.ready = unit.models > 0 and _takes_part(board, state, index)
    if state.phase == Phase.FIGHT:
        state.first_strikes = True
        alternate(board, state, state.side)


@jitable
def _takes_part(board: Board, state: State, unit: int) -> bool:
    profile = board.profiles[unit]
    if state.phase == Phase.FIGHT:
        return state.units[unit].engagements > 0
    if profile.side != state.side:
        return False
    if state.phase == Phase.PSYCHIC:
        return profile.smite
    if state.phase == Phase.SHOOTING:
        return profile.guns != 0 and not state.units[unit].fell_back
    return state.phase == Phase.MOVEMENT or may_charge(board, state, unit)


@entry_point
def next_unit(board: Board, state: State) -> int:
    """The first unit that has yet to act, or NOBODY when the phase can only end."""
    if state.roller != NOBODY:
        return state.roller
    for unit in army(board, state.actor):
        if state.units[unit].ready and (state.phase != Phase.FIGHT or may_fight(board, state, unit)):
            return unit
    return NOBODY


@jitable
def turns_left(board: Board, state: State) -> int:
    return 2 * (board.rounds - state.battle_round + 1) - state.side
