"""A battle in progress, for Python callers."""

from __future__ import annotations

import copy
from dataclasses import dataclass

import numpy as np

from planner.errors import IllegalOrder, InputError
from planner.rules import referee
from planner.rules.attack.combat import exact_outcome
from planner.rules.choices import chance_of, legal_commands
from planner.rules.dice import dice_state
from planner.rules.missions.scoring import controller
from planner.rules.orders import Names, Order
from planner.rules.phases.fight import best_melee_weapons
from planner.rules.phases.shooting import best_guns, shot_refusal
from planner.rules.refusals import WORDING, Rule
from planner.rules.replays.recorder import Recorder
from planner.rules.sequence import begin_turn, next_unit
from planner.rules.setup import build_board, opening_state
from planner.rules.state import NOBODY, Action, Command, Phase, State, copy_position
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


class Battle:
    """A scenario being played, from just after its first command phase.

    The dice follow `seed`, or give their averages if it is None. With `record`, `replay()` returns what has happened.
    `board`, `state` and `roster` belong to the engine, and are not public.
    """

    def __init__(self, scenario: Scenario, *, seed: int | None = None, record: bool = False) -> None:
        self.scenario = scenario
        self.board = build_board(scenario)
        self.roster = Names(scenario, self.board)
        self.state = opening_state(scenario, self.board)
        self._load_dice(seed)
        self._recorder = Recorder(scenario, self.roster, self.state) if record else None
        begin_turn(self.board, self.state)
        if self._recorder:
            self._recorder.add_events()

    def copy(self, *, seed: int | None = None) -> Battle:
        """The same position with dice of its own: average ones, unless there is a `seed`."""
        twin = copy.copy(self)
        twin.state, twin._recorder = State.blank(), None
        twin._load_dice(seed)
        copy_position(self.board, self.state, twin.state)
        return twin

    def _load_dice(self, seed: int | None) -> None:
        self.state.average, self.state.dice = seed is None, dice_state(seed or 0)

    @property
    def round(self) -> int:
        return int(self.state.battle_round)

    @property
    def phase(self) -> str:
        return Phase(self.state.phase).name.lower()

    @property
    def turn(self) -> tuple[int, int]:
        """The round, and the number of the side whose turn it is."""
        return self.round, int(self.state.side)

    @property
    def to_act(self) -> int:
        """The number of the side that gives the next order. In the fight phase the sides alternate."""
        return int(self.state.actor)

    @property
    def score(self) -> tuple[int, int]:
        return int(self.state.score[0]), int(self.state.score[1])

    @property
    def over(self) -> bool:
        return bool(self.state.phase == Phase.OVER)

    @property
    def next_unit(self) -> str | None:
        """The first unit that has yet to act in this phase."""
        unit = next_unit(self.board, self.state)
        return None if unit == NOBODY else self.roster.units[unit]

    def unit(self, name: str) -> UnitStatus:
        index = self.roster.unit(name)
        unit, side = self.state.units[index], self.scenario.sides[self.board.profiles[index].side]
        at, engaged = (float(unit.x), float(unit.y)), bool(unit.engagements)
        return UnitStatus(
            self.roster.units[index], side.name, at, int(unit.models), int(unit.wounds), engaged, bool(unit.shocked)
        )

    def controller(self, objective: str) -> str | None:
        side = controller(self.board, self.state, self.roster.objective(objective))
        return None if side == NOBODY else self.scenario.sides[side].name

    def legal_orders(self) -> list[Order]:
        """The orders open to `next_unit`. Moves are a sample, in eight directions: any legal place may be ordered."""
        return [self.roster.order(command) for command in legal_commands(self.board, self.state)]

    def refusal(self, order: Order) -> str | None:
        """The rule that the order would break, or None if it is legal."""
        return WORDING.get(referee.refusal(self.board, self.state, self.roster.command(order)))

    def chance(self, order: Order) -> float | None:
        """That a legal advance, smite or charge makes its roll, or that a shot or fight destroys its target."""
        return chance_of(self.board, self.state, self.roster.command(order))

    def apply(self, order: Order) -> None:
        """Play an order, or raise IllegalOrder and change nothing."""
        command = self.roster.command(order)
        if rule := WORDING.get(referee.refusal(self.board, self.state, command)):
            if self._recorder:
                self._recorder.add_refusal(order, command, rule)
            raise IllegalOrder(str(order), rule)
        if self._recorder:
            self._recorder.carry_out(order, command)
        else:
            referee.carry_out(self.board, self.state, command)

    def odds(self, attacker: str, target: str, *, melee: bool = False, weapons: tuple[str, ...] = ()) -> Odds:
        """From where the units stand. A melee is worked out as though they were engaged."""
        board, state = self.board, self.state
        unit, victim = self.roster.unit(attacker), self.roster.unit(target)
        if board.profiles[unit].side == board.profiles[victim].side:
            raise InputError(f"'{attacker}' and '{target}' are on the same side. Name an enemy as the target.")
        chosen = self.roster.weapon_set(unit, weapons)
        if state.units[victim].models == 0:
            rule = Rule.TARGET_DESTROYED
        elif melee:
            chosen = chosen or best_melee_weapons(board, state, unit, victim)
            rule = Rule.KEPT if chosen and not chosen & board.profiles[unit].guns else Rule.NO_WEAPON
        else:
            rule = shot_refusal(board, state, Command(Action.SHOOT.value, unit, victim, chosen, 0.0, 0.0))
            chosen = chosen or best_guns(board, state, unit, victim)
        chosen = chosen if rule == Rule.KEPT else 0
        wounds, kills = exact_outcome(board, state, unit, victim, chosen, state.units[victim])
        return Odds(wounds.tolist(), kills.tolist(), self.roster.weapon_names(unit, chosen), WORDING.get(rule))

    def replay(self) -> Replay:
        if not self._recorder:
            raise InputError("this battle was not recorded; create it with record=True")
        return self._recorder.replay()
