"""The table of steps, and the sequence of rounds, turns and phases that it gives."""

from collections.abc import Callable
from dataclasses import dataclass

from planner.jit.decorators import entry_point, inlined, jitable, unoptimised_entry_point
from planner.jit.switch import switch
from planner.rules.board import Board, army, includes
from planner.rules.commands import Command
from planner.rules.decisions import open_decision, resume
from planner.rules.missions.mission import Moment
from planner.rules.missions.scoring import score_objectives
from planner.rules.phases import charge, fight, movement, psychic, shooting
from planner.rules.phases.command import play_command_phase
from planner.rules.position import NOBODY, DecisionKind, Phase, on_table
from planner.rules.refusals import Rule
from planner.rules.state import State

UnitTest = Callable[[Board, State, int], bool]


@jitable
def _nothing(board: Board, state: State) -> None:
    pass


@jitable
def _nobody(board: Board, state: State, unit: int) -> bool:
    return False


@jitable
def _is_ready(board: Board, state: State, unit: int) -> bool:
    return state.units[unit].ready


@dataclass(frozen=True)
class Step:
    decision: DecisionKind  # that it opens, for the side whose turn it is; with none, the step passes at once
    takes_part: UnitTest  # which units on the table are ready as it begins
    begin: Callable[[Board, State], None] = _nothing
    may_act: UnitTest = _is_ready
    compulsory: bool = False  # a unit that may act must


STEPS = {
    Phase.COMMAND: Step(DecisionKind.NONE, _nobody, play_command_phase),
    Phase.MOVEMENT: Step(DecisionKind.MOVEMENT, movement.may_move),
    Phase.PSYCHIC: Step(DecisionKind.PSYCHIC, psychic.may_smite),
    Phase.SHOOTING: Step(DecisionKind.SHOOTING, shooting.may_shoot),
    Phase.CHARGE: Step(DecisionKind.CHARGE, charge.may_charge),
    Phase.FIGHT: Step(DecisionKind.FIGHT, fight.is_engaged, fight.begin_fights, fight.may_fight, compulsory=True),
    Phase.OVER: Step(DecisionKind.NONE, _nobody),
}
_DECISIONS = tuple(STEPS[phase].decision.value for phase in Phase)
_COMPULSORY = sum(step.compulsory << phase for phase, step in STEPS.items())
_takes_part = switch("takes_part", {phase: step.takes_part for phase, step in STEPS.items()})
_begin = switch("begin", {phase: step.begin for phase, step in STEPS.items()})
_may_act = switch("may_act", {phase: step.may_act for phase, step in STEPS.items()})


@unoptimised_entry_point
def begin_phase(board: Board, state: State, phase: int) -> None:
    """Play on from there to the first decision."""
    while True:
        state.phase = phase
        open_decision(state, state.side, _DECISIONS[phase])
        for index in range(board.unit_count):
            unit = state.units[index]
            unit.used, unit.ready = 0, on_table(unit) and _takes_part(phase, board, state, index)
        _begin(phase, board, state)
        if state.decision.kind != DecisionKind.NONE.value or phase == Phase.OVER.value:
            return
        phase = board.ruleset.next_phase[phase]


@jitable
def end_phase(board: Board, state: State, _: Command) -> None:
    phase = board.ruleset.next_phase[state.phase]
    if is_last_phase(board, state):
        score_objectives(board, state, Moment.END_OF_TURN)
        if is_last_turn(board, state):
            phase = Phase.OVER.value
        else:
            state.side = (state.side + 1) % board.side_count
            state.battle_round += state.side == 0
    begin_phase(board, state, phase)


@jitable
def wait(board: Board, state: State, command: Command) -> None:
    state.units[command.unit].ready = False
    resume(state)


@jitable
def wait_refusal(board: Board, state: State, command: Command) -> Rule:
    return Rule.MUST_FIGHT if is_compulsory(state) else Rule.KEPT


@jitable
def end_phase_refusal(board: Board, state: State, command: Command) -> Rule:
    return Rule.MUST_FIGHT if is_compulsory(state) and next_unit(board, state) != NOBODY else Rule.KEPT


@entry_point
def next_unit(board: Board, state: State) -> int:
    """The unit that the decision is for, or else the first that may act. NOBODY when the phase can only end."""
    if state.decision.unit != NOBODY:
        return state.decision.unit
    for unit in army(board, state.decision.side):
        if state.units[unit].ready and _may_act(state.phase, board, state, unit):
            return unit
    return NOBODY


@jitable
def is_compulsory(state: State) -> bool:
    return includes(_COMPULSORY, state.phase)


@jitable
def is_last_phase(board: Board, state: State) -> bool:
    return board.ruleset.next_phase[state.phase] == Phase.COMMAND.value


@jitable
def turn_is_done(board: Board, state: State) -> bool:
    return is_last_phase(board, state) and next_unit(board, state) == NOBODY


@inlined
def is_last_turn(board: Board, state: State) -> bool:
    return state.battle_round == board.mission.rounds and state.side == board.side_count - 1


@jitable
def turns_left(board: Board, state: State) -> int:
    """Of all sides, with the one at hand."""
    return board.side_count * (board.mission.rounds - state.battle_round + 1) - state.side


def later_phases(board: Board, state: State) -> list[Phase]:
    """Of this turn."""
    phases, phase = list[Phase](), state.phase
    while (phase := Phase(board.ruleset.next_phase[phase])) not in (Phase.COMMAND, Phase.OVER):
        phases.append(phase)
    return phases
