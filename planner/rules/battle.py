"""A battle in progress, for Python callers."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from planner import arguments
from planner.errors import IllegalOrder, InputError
from planner.jit.decorators import jitable
from planner.jit.records import packed
from planner.rules import referee
from planner.rules.actions import Action
from planner.rules.attack.combat import exact_outcome
from planner.rules.board import Board, are_enemies, includes
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import in_window
from planner.rules.dice import load_dice
from planner.rules.missions.control import controller
from planner.rules.missions.scoring import points_on_offer
from planner.rules.opening import begin_battle, opening_of
from planner.rules.orders import Names, Order, given_in, weapon_list
from planner.rules.phases.fight import best_melee_weapons
from planner.rules.phases.shooting import best_guns, shot_refusal
from planner.rules.position import NOBODY, DecisionKind, Location, Phase, is_hidden
from planner.rules.refusals import WORDING, Rule
from planner.rules.replays.recorder import Recorder
from planner.rules.sequence import next_unit, turns_left
from planner.rules.setup import build_board
from planner.rules.state import State, copy_position, remember_opening
from planner.rules.status.writing import PositionWriter
from planner.rules.what_if import as_if_rolled
from planner.scenario.changes import scenario_at
from planner.scenario.effects.moments import WHEN
from planner.scenario.files import checked_scenario
from planner.scenario.schema import Scenario
from viewer.replay import Replay


@dataclass(frozen=True)
class Odds:
    """The exact outcome of an attack. `wounds[n]` and `kills[n]` are the chances of exactly n."""

    wounds: list[float]
    kills: list[float]
    weapons: tuple[str, ...]
    refusal: str | None = None  # why no weapon can be used, if none can

    @property
    def mean_wounds(self) -> float:
        return float(np.dot(self.wounds, range(len(self.wounds))))

    @property
    def mean_kills(self) -> float:
        return float(np.dot(self.kills, range(len(self.kills))))

    @property
    def p_destroyed(self) -> float:
        return self.kills[-1]


@dataclass(frozen=True)
class UnitStatus:
    name: str
    side: str
    at: tuple[float, float]
    models: int
    wounds: int
    engaged: bool
    shocked: bool
    ready: bool  # it has yet to act in this phase
    location: str  # table, reserve, embarked, undeployed or destroyed
    transport: str | None = None
    radius: float = 0.0
    hidden: bool = False


@dataclass(frozen=True)
class Choice:
    """The decision at hand."""

    side: int
    kind: str
    unit: str | None  # if only this one may act
    roll: int | None  # that it must make do with
    moment: str | None = None  # of a window, as an effect's `when` gives it

    @property
    def is_reaction(self) -> bool:
        """It is a window for stratagems and abilities, or the order that one of those has allowed."""
        return DecisionKind[self.kind.upper().replace("-", "_")] >= DecisionKind.WINDOW


class Battle:
    """A scenario being played: from its `phase`, or after its first command phase, or from deployment in round 0.

    The dice follow `seed`, or give their averages if it is None. With `record`, `replay()` returns what has happened.
    Only orders change it: code that works on the engine's records gets its own, from `snapshot`.
    """

    def __init__(self, scenario: Scenario, *, seed: int | None = None, record: bool = False) -> None:
        self.scenario = scenario = checked_scenario(scenario)
        self._board = build_board(scenario)
        self.names = Names(scenario)
        self._open(seed, record=record)

    def _open(self, seed: int | None, *, record: bool, tested: bool = False) -> None:
        scenario, board = self.scenario, self._board
        opening = opening_of(scenario, board)
        self._state = state = opening.position
        self.use_dice(seed)
        self._recorder = Recorder(scenario, self.names, board, state) if record else None
        state.table_dice.has_tests = tested
        begin_battle(board, state, opening)
        state.table_dice.has_tests = False
        if scenario.phase:
            remember_opening(board, state)
        if self._recorder:
            self._recorder.add_events()
            self._recorder.keep_position()

    def from_position(
        self, scenario: Scenario, *, seed: int | None = None, record: bool = False, tested: bool = False
    ) -> Battle:
        """As `Battle(scenario)` for another position of the same armies and table, but much quicker, and unchecked.

        If `tested`, its `shocked` flags are the results of the opening command phase's tests.
        """
        twin = self.at(self._state)
        twin.scenario = scenario
        twin._open(seed, record=record, tested=tested)  # noqa: SLF001
        return twin

    def position(self) -> Scenario:
        """A scenario that plays on as this battle would."""
        return scenario_at(self.scenario, PositionWriter(self.scenario, self.names, self._board, self._state).data())

    def copy(self, *, seed: int | None = None) -> Battle:
        """The same position with dice of its own: average ones, unless there is a `seed`."""
        return self.at(self.snapshot(seed=seed)[1])

    def snapshot(self, *, seed: int | None = None) -> tuple[Board, State]:
        """The board, and a copy of the position with dice as for `copy`, for compiled code to work on."""
        state = State.blank()
        load_dice(state, seed)
        copy_position(self._board, self._state, state)
        return self._board, state

    def at(self, state: State) -> Battle:
        """The battle that a snapshot of this one has become."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _state=state, _recorder=None)
        return twin

    def __copy__(self) -> Battle:
        """Unlike `copy`, it keeps the dice and the recording."""
        twin = self.at(state := copy.copy(self._state))
        twin._recorder = self._recorder and self._recorder.continued_on(self._board, state)  # noqa: SLF001
        return twin

    def __deepcopy__(self, _: object) -> Battle:
        return copy.copy(self)  # what is shared never changes

    def __getstate__(self) -> dict[str, Any]:
        """The board takes tens of megabytes, and follows from the scenario."""
        recorder = self._recorder and self._recorder.continued_on(None, None)  # type: ignore[arg-type]
        return vars(self) | {
            "_board": None,
            "_state": packed(self._state),
            "_recorder": recorder,
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        self._board = build_board(self.scenario)
        self._state = State.unpacked(stored["_state"])[0]
        self._recorder = self._recorder and self._recorder.continued_on(self._board, self._state)

    def use_dice(self, seed: int | None) -> None:
        load_dice(self._state, seed)

    @property
    def round(self) -> int:
        return int(self._state.battle_round)

    @property
    def phase(self) -> str:
        return Phase(self._state.phase).name.lower()

    @property
    def turn(self) -> tuple[int, int]:
        """The round, and the number of the side whose turn it is."""
        return self.round, int(self._state.side)

    @property
    def to_act(self) -> int:
        """The number of the side that gives the next order. In the fight phase the sides take turns."""
        return int(self._state.decision.side)

    @property
    def score(self) -> tuple[int, ...]:
        return tuple(map(int, self._state.score[: self._board.side_count]))

    @property
    def command_points(self) -> tuple[int, ...]:
        return tuple(int(each.command_points) for each in self._state.resources[: self._board.side_count])

    @property
    def score_before_round(self) -> tuple[int, ...]:
        """Without what missions have paid in this round."""
        return tuple(int(score_before_round(self._state, side)) for side in range(self._board.side_count))

    @property
    def turns_left(self) -> int:
        return 0 if self.over else int(turns_left(self._board, self._state))

    @property
    def decision(self) -> Choice:
        decision = self._state.decision
        kind = DecisionKind(decision.kind).name.lower().replace("_", "-")
        unit = None if decision.unit == NOBODY else self.names.units[decision.unit]
        moment = list(WHEN)[decision.moment] if in_window(self._state) else None
        return Choice(int(decision.side), kind, unit, int(decision.roll) or None, moment)

    @property
    def over(self) -> bool:
        return bool(self._state.phase == Phase.OVER)

    @property
    def next_unit(self) -> str | None:
        """The first unit that has yet to act in this phase."""
        unit = next_unit(self._board, self._state)
        return None if unit == NOBODY else self.names.units[unit]

    def unit(self, name: str) -> UnitStatus:
        index = self.names.unit(name)
        unit, side = self._state.units[index], self.scenario.sides[self._board.profiles[index].side]
        return UnitStatus(
            name=self.names.units[index],
            side=side.name,
            at=(float(unit.x), float(unit.y)),
            models=int(unit.models),
            wounds=int(unit.wounds),
            engaged=bool(unit.engagements),
            shocked=bool(unit.shocked),
            ready=bool(unit.ready),
            location=Location(unit.location).name.lower(),
            transport=None if unit.transport == NOBODY else self.names.units[unit.transport],
            radius=float(unit.radius),
            hidden=bool(is_hidden(unit)),
        )

    def army(self, side: int) -> list[UnitStatus]:
        return [self.unit(unit.name) for unit in self.scenario.sides[side].units]

    def controller(self, objective: str) -> str | None:
        side = controller(self._board, self._state, self.names.objective(objective))
        return None if side == NOBODY else self.scenario.sides[side].name

    def hand(self, side: int) -> list[str]:
        """Its secondary cards. Those that it has yet to draw are in no order."""
        return [name for card, name in enumerate(self.names.cards) if includes(self._state.scorecards[side].hand, card)]

    def points_on_offer(self, side: int) -> int:
        """What the side would score for objectives if it scored now. With cards, by the start of its next turn."""
        return int(points_on_offer(self._board, self._state, side))

    def legal_orders(self) -> list[Order]:
        """The orders open to `next_unit`. Moves are a sample, in eight directions: any legal place may be ordered."""
        return [self.names.order(command) for command in referee.legal_commands(self._board, self._state)]

    def refusal(self, order: Order) -> str | None:
        """The rule that the order would break, or None if it is legal."""
        return WORDING.get(referee.refusal(self._board, self._state, self.names.command(order)))

    def chance(self, order: Order) -> float | None:
        """That a legal advance, smite or charge makes its roll, or that a shot or fight destroys its target."""
        return referee.chance_of(self._board, self._state, self.names.command(order))

    def apply(self, order: Order) -> None:
        """Play an order, or raise IllegalOrder and change nothing."""
        command, order = self.names.command(order), given_in(order, self.phase)
        if rule := WORDING.get(referee.refusal(self._board, self._state, command)):
            if self._recorder:
                self._recorder.add_refusal(order, command, rule)
            raise IllegalOrder(str(order), rule)
        if self._recorder:
            self._recorder.carry_out(order, command)
        else:
            referee.carry_out(self._board, self._state, command)

    def apply_as_rolled(self, order: Order, *, roll: int | None = None, wounds: int | None = None) -> None:
        """With average dice, but for its `roll` to advance, charge or smite, and the `wounds` that its target lost."""
        with as_if_rolled(self._state, roll, wounds):
            self.apply(order)

    def odds(self, attacker: str, target: str, *, melee: bool = False, weapons: tuple[str, ...] = ()) -> Odds:
        """From where the units stand. A melee is worked out as though they were engaged."""
        board, state = self._board, self._state
        unit, victim = self.names.unit(attacker), self.names.unit(target)
        if not are_enemies(board, unit, victim):
            shared = "side" if board.profiles[unit].side == board.profiles[victim].side else "team"
            raise InputError(f"'{attacker}' and '{target}' are on the same {shared}. Name an enemy as the target.")
        named = self.names.weapon_set(unit, weapon_list(weapons))
        chosen, rule = weapons_for_odds(board, state, unit, victim, melee=melee, named=named)
        wounds, kills, _ = exact_outcome(board, state, unit, victim, chosen, state.units[victim])
        return Odds(wounds.tolist(), kills.tolist(), self.names.weapon_names(unit, chosen), WORDING.get(rule))

    def replay(self) -> Replay:
        if not self._recorder:
            raise InputError("this battle was not recorded; create it with record=True")
        return self._recorder.replay()


@jitable
def score_before_round(state: State, side: int) -> int:
    return state.score[side] - state.scorecards[side].primary_this_round - state.scorecards[side].secondary_this_round


def weapons_for_odds(
    board: Board, state: State, unit: int, target: int, *, melee: bool, named: int = BEST_WEAPONS
) -> tuple[int, Rule]:
    """Those named, or else the best that the unit may use; or none, and the rule that forbids the attack."""
    if state.units[target].models == 0:
        return 0, Rule.TARGET_DESTROYED
    if melee:
        weapons = named or best_melee_weapons(board, state, unit, target)
        rule = Rule.KEPT if weapons and not weapons & board.profiles[unit].guns else Rule.NO_WEAPON
    else:
        rule = shot_refusal(board, state, Command(Action.SHOOT.value, unit, target, named, 0.0, 0.0))
        weapons = named or best_guns(board, state, unit, target)
    return weapons if rule == Rule.KEPT else 0, rule


def checked_battle(battle: object) -> Battle:
    return arguments.instance("battle", battle, Battle, "a Battle, such as Battle(scenario)")


def require_deployed(battle: Battle) -> None:
    if battle.phase == "command":
        raise InputError("the command phase has stopped for a stratagem. Use it, or `wait`, and then plan the turn.")
    if battle.phase == "deployment":
        raise InputError(
            "some units are yet to be deployed, so there is no turn to plan. `warplan play` lets the agents deploy "
            "them. To plan a turn, give each unit `at`, `reserve` or `embarked`."
        )
