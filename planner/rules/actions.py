"""The table of actions. A new one is a module with its functions, and a row at the end: see docs/architecture.md."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Self

from planner.jit.decorators import jitable
from planner.jit.switch import switch
from planner.rules import sequence
from planner.rules.abilities import using
from planner.rules.board import Board, effect_of, includes
from planner.rules.commands import BEST_WEAPONS, Command, Option, each_enemy, no_options, one_option
from planner.rules.decisions import known_roll
from planner.rules.missions import actions
from planner.rules.phases import charge, deployment, fight, movement, pile_in, psychic, reserves, shooting, transports
from planner.rules.position import NOBODY, Location, Phase, in_reserve, is_embarked, on_table
from planner.rules.position import DecisionKind as Kind
from planner.rules.refusals import Rule
from planner.rules.state import State


class Aim(Enum):
    NOTHING = auto()
    PLACE = auto()
    ENEMY = auto()
    OBJECTIVE = auto()
    TRANSPORT = auto()
    CARD = auto()
    ANY_UNIT = auto()


@dataclass(frozen=True)
class Row:
    answers: tuple[Kind, ...]  # the decisions in which it is open; the first gives its phase
    aim: Aim
    refusal: Callable[[Board, State, Command], Rule]
    effect: Callable[[Board, State, Command], None]
    options: Callable[[Board, State, int], list[Option]]  # those to try, when the legal orders are listed
    chance: Callable[[Board, State, Command], float] | None = None  # that it works, if it rolls dice
    once: bool = True  # a unit that has acted in this phase cannot take it
    locations: tuple[Location, ...] = (Location.TABLE,)  # where the unit may be


ANY = tuple(Kind)
ALIVE = (Location.TABLE, Location.RESERVE, Location.EMBARKED, Location.UNDEPLOYED)
NOT_YET_ON = (Location.UNDEPLOYED, Location.RESERVE)


class Action(IntEnum):
    row: Row

    def __new__(cls, row: Row) -> Self:
        action = int.__new__(cls, len(cls.__members__))
        action._value_, action.row = int(action), row
        return action

    WAIT = Row(ANY, Aim.NOTHING, sequence.wait_refusal, sequence.wait, one_option, locations=ALIVE)
    END_PHASE = Row(ANY, Aim.NOTHING, sequence.end_phase_refusal, sequence.end_phase, no_options)
    MOVE = Row((Kind.MOVEMENT, Kind.EXTRA_MOVE), Aim.PLACE, movement.move_refusal, movement.move, movement.move_options)
    FALL_BACK = Row((Kind.MOVEMENT,), Aim.PLACE, movement.fall_back_refusal, movement.move, movement.fall_back_options)
    ADVANCE = Row(
        (Kind.MOVEMENT, Kind.SHORT_ADVANCE),
        Aim.PLACE,
        movement.advance_refusal,
        movement.advance,
        movement.advance_options,
        movement.advance_chance,
    )
    # It only states where the unit ended, so it may follow a move.
    HOLD = Row(
        (Kind.MOVEMENT, Kind.SHORT_ADVANCE), Aim.OBJECTIVE, movement.hold_refusal, sequence.wait, no_options, once=False
    )
    SMITE = Row((Kind.PSYCHIC,), Aim.ENEMY, psychic.smite_refusal, psychic.smite, each_enemy, psychic.smite_chance)
    SHOOT = Row(
        (Kind.SHOOTING, Kind.OVERWATCH),
        Aim.ENEMY,
        shooting.shot_refusal,
        shooting.shoot,
        each_enemy,
        shooting.shot_chance,
        locations=(Location.TABLE, Location.EMBARKED),
    )
    CHARGE = Row(
        (Kind.CHARGE, Kind.SHORT_CHARGE, Kind.INTERVENTION),
        Aim.ENEMY,
        charge.charge_refusal,
        charge.charge,
        each_enemy,
        charge.charge_chance,
    )
    FIGHT = Row((Kind.FIGHT,), Aim.ENEMY, fight.fight_refusal, fight.fight, each_enemy, fight.fight_chance)
    RESERVE = Row(
        (Kind.MOVEMENT, Kind.FORMATIONS, Kind.DEPLOYMENT),
        Aim.NOTHING,
        deployment.reserve_refusal,
        deployment.reserve,
        one_option,
        locations=NOT_YET_ON,
    )
    DEPLOY = Row(
        (Kind.DEPLOYMENT, Kind.SCOUTING),
        Aim.PLACE,
        deployment.deploy_refusal,
        deployment.deploy,
        deployment.deploy_options,
        locations=NOT_YET_ON,
    )
    SCOUT = Row((Kind.SCOUTING,), Aim.PLACE, deployment.scout_refusal, deployment.scout, deployment.scout_options)
    ARRIVE = Row(
        (Kind.MOVEMENT, Kind.INGRESS),
        Aim.PLACE,
        reserves.arrival_refusal,
        reserves.arrive,
        reserves.places_on_the_table,
        locations=(Location.RESERVE,),
    )
    EMBARK = Row(
        (Kind.MOVEMENT, Kind.FORMATIONS),
        Aim.TRANSPORT,
        transports.embark_refusal,
        transports.embark,
        transports.embark_options,
        once=False,
        locations=(Location.TABLE, Location.UNDEPLOYED),
    )
    DISEMBARK = Row(
        (Kind.MOVEMENT,),
        Aim.PLACE,
        transports.disembark_refusal,
        transports.disembark,
        transports.disembark_options,
        locations=(Location.EMBARKED,),
    )
    HOLD_FIRE = Row((Kind.SHOOTING,), Aim.NOTHING, shooting.hold_fire_refusal, sequence.wait, one_option)
    ACT = Row((Kind.SHOOTING,), Aim.CARD, actions.act_refusal, actions.act, actions.act_options)
    PILE_IN = Row(
        (Kind.PILE_IN, Kind.FIGHT), Aim.PLACE, fight.pile_in_refusal, pile_in.close_in, pile_in.closing_options
    )
    CONSOLIDATE = Row(
        (Kind.CONSOLIDATION,), Aim.PLACE, pile_in.closing_refusal, pile_in.close_in, pile_in.closing_options
    )
    STRATAGEM = Row(
        ANY, Aim.ANY_UNIT, using.use_refusal, using.use, using.stratagem_options, once=False, locations=ALIVE
    )
    ABILITY = Row(ANY, Aim.ANY_UNIT, using.use_refusal, using.use, using.ability_options, once=False, locations=ALIVE)


# The table's columns, in the forms that compiled code can read.
ACTIONS_BY_NUMBER = tuple(Action)
EVERY_PHASE = -1
NO_COMMAND = Command(Action.WAIT.value, NOBODY, NOBODY, BEST_WEAPONS, 0.0, 0.0)
_PHASE_OF_KIND = {step.decision: phase.value for phase, step in sequence.STEPS.items()}
_PHASE_OF_KIND |= dict.fromkeys((Kind.DEPLOYMENT, Kind.SCOUTING), Phase.DEPLOYMENT.value)
_PHASE_OF_KIND |= dict.fromkeys((Kind.PILE_IN, Kind.CONSOLIDATION), Phase.FIGHT.value)
_PHASES = tuple(EVERY_PHASE if each.row.answers == ANY else _PHASE_OF_KIND[each.row.answers[0]] for each in Action)
_ANSWERS = tuple(sum(1 << kind for kind in action.row.answers) for action in Action)
_LOCATIONS = tuple(sum(1 << location for location in action.row.locations) for action in Action)
_ONCE = sum(action.row.once << action for action in Action)
_ROLLS = sum((action.row.chance is not None) << action for action in Action)
_MOVES = sum((action.row.aim is Aim.PLACE) << action for action in Action)
action_refusal = switch("action_refusal", {action: action.row.refusal for action in Action})
action_effect = switch("action_effect", {action: action.row.effect for action in Action})


@jitable
def phase_of(action: int) -> int:
    return _PHASES[action]


@jitable
def is_use(action: int) -> bool:
    """Of a stratagem or an ability."""
    return action == Action.STRATAGEM.value or action == Action.ABILITY.value


@jitable
def due_in(command: Command) -> int:
    """The phase in which a plan gives it."""
    return using.phase_in(command.weapons) if is_use(command.action) else phase_of(command.action)


@jitable
def use_command(board: Board, unit: int, choice: int, target: int, kind: int, phase: int) -> Command:
    """`kind` is that of the roll, for a re-roll."""
    action = Action.STRATAGEM if effect_of(board, board.profiles[unit].side, choice).is_stratagem else Action.ABILITY
    return Command(action.value, unit, target, using.use_of(choice, kind, phase), 0.0, 0.0)


@jitable
def answers(action: int, kind: int) -> bool:
    return includes(_ANSWERS[action], kind)


@jitable
def is_once_a_phase(action: int) -> bool:
    return includes(_ONCE, action)


@jitable
def suits_location(action: int, location: int) -> bool:
    return includes(_LOCATIONS[action], location)


@jitable
def may_roll_dice(board: Board, state: State, command: Command) -> bool:
    """Besides its own roll, an order may bring hazards, be the last before a roll-off or a test, or set off effects."""
    if board.has_triggers or is_use(command.action) or state.phase == Phase.COMMAND:
        return True
    fleeing = command.action == Action.FALL_BACK and state.units[command.unit].shocked and board.ruleset.crossing_units
    return includes(_ROLLS, command.action) or fleeing or command.action == Action.DISEMBARK or state.battle_round == 0


@jitable
def goes_to_a_place(action: int) -> bool:
    return includes(_MOVES, action)


@jitable
def move_command(action: Action, unit: int, x: float, y: float) -> Command:
    return Command(action.value, unit, NOBODY, BEST_WEAPONS, x, y)


@jitable
def attack_command(action: Action, unit: int, target: int, weapons: int) -> Command:
    return Command(action.value, unit, target, weapons, 0.0, 0.0)


@jitable
def plain_command(action: Action, unit: int) -> Command:
    return Command(action.value, unit, NOBODY, BEST_WEAPONS, 0.0, 0.0)


@jitable
def move_to(state: State, unit: int, x: float, y: float, distance: float) -> Command:
    """The kind of move that takes the unit so far, or `wait` if that is nowhere."""
    if distance == 0:
        stays_away = in_reserve(state.units[unit]) and state.decision.kind == Kind.MOVEMENT
        return plain_command(Action.RESERVE if stays_away else Action.WAIT, unit)
    if state.phase == Phase.DEPLOYMENT:
        return move_command(Action.SCOUT if on_table(state.units[unit]) else Action.DEPLOY, unit, x, y)
    if not on_table(state.units[unit]):
        return move_command(Action.DISEMBARK if is_embarked(state.units[unit]) else Action.ARRIVE, unit, x, y)
    if state.decision.kind == Kind.EXTRA_MOVE:
        return move_command(Action.MOVE, unit, x, y)
    if state.units[unit].engagements > 0:
        return move_command(Action.FALL_BACK, unit, x, y)
    advancing = known_roll(state, unit) > 0 or distance > state.units[unit].move
    return move_command(Action.ADVANCE if advancing else Action.MOVE, unit, x, y)
