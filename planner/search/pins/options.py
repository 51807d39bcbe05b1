"""The options that pricing has, once some orders are pinned."""

from collections.abc import Sequence
from copy import copy

from planner.clock import Deadline
from planner.heuristics.attacks import harm_this_turn, priority
from planner.heuristics.shortlist import EVEN, Shortlist, merit
from planner.heuristics.spending import LAVISH, find_spending
from planner.heuristics.threat import points_left
from planner.policies.following import compile_plan
from planner.rules.actions import Action, is_use
from planner.rules.battle import Battle
from planner.rules.commands import Command
from planner.rules.position import NOBODY, Phase, is_embarked, on_table
from planner.rules.referee import chance_of
from planner.rules.state import State
from planner.rules.what_if import as_if_done, as_if_spent
from planner.search.pins.helping import free_to_move
from planner.search.pins.pin import Pin, cost_of, in_order_of_play
from planner.search.pins.trial import copy_of, give_all
from planner.search.prices.options import (
    SPOTS,
    AttackOption,
    SpotOption,
    UnitOptions,
    add_options,
    move_of,
    options_now,
    widen,
)
from planner.search.prices.plan_playouts import CHARGE, SHOT, PinnedSteps

MORE_PLACES = 12  # for a unit that can use only those that suit the pins
PHASES = {SHOT: Phase.SHOOTING, CHARGE: Phase.CHARGE}


class PinnedOptions:
    """With no pins, they are the usual options.

    The `early` units move before the pinned moves, each to any spot that leaves every pin possible. The first of its
    spots is one such, and need not be where it stands. The other units' options are from `view`, the position after
    those moves.
    """

    def __init__(self, battle: Battle, pins: Sequence[Pin], places: int, deadline: Deadline) -> None:
        self.battle, self.pins, self.view = battle, list(pins), battle
        self.board, self._start = battle.snapshot()
        self.early: list[UnitOptions] = []
        self._early_moves: list[Pin] = []
        self._spare = State.blank()
        if pins:
            for unit in self._bound_units():
                if not deadline.passed:
                    self._offer_spots(unit, places + MORE_PLACES)
            self.view = battle.at(self._after_moves([*self._early_moves, *self.pins]))
        self.options = options_now(self.view, places, deadline)
        if pins:
            self._merge()

    @property
    def steps(self) -> PinnedSteps:
        steps = PinnedSteps.blank()
        steps.plan, steps.early_units = compile_plan(self.battle, [pin.order for pin in self.pins]), len(self.early)
        steps.opening = sum(pin.opens_the_turn for pin in self.pins)
        return steps

    @property
    def chargers(self) -> set[int]:
        return {pin.unit for pin in self.pins if pin.action == Action.CHARGE}

    def settles(self, unit: int, kind: int) -> list[Pin]:
        """The pins that take the place of the unit's shot, or its charge."""
        return [pin for pin in self.pins if (pin.unit, pin.phase) == (unit, PHASES[kind]) and not is_use(pin.action)]

    def widen(self, planned: list[int], most: int) -> None:
        """Only the units that no pin binds gain spots."""
        bound = {pin.unit for pin in (*self.pins, *self._early_moves)}
        rows = [row for row, own in enumerate(self.options) if own.unit not in bound]
        widen(self.view, [self.options[row] for row in rows], [planned[row] for row in rows], most)
        self._drop_rival_stratagems()

    def _bound_units(self) -> list[int]:
        """Those whose moves matter to a pin, but are not the player's. Passengers may get out before a pinned move."""
        units, pins = self._start.units, self.pins
        free = free_to_move(self.board, self._start, [pin for pin in pins if pin.is_players])
        free -= {pin.unit for pin in pins if pin.is_trusted}
        targets = (pin.command.target for pin in pins if pin.ends_movement(self.board))
        pinned = dict.fromkeys([*(pin.unit for pin in pins), *targets])
        riders = [unit for unit in sorted(free) if is_embarked(units[unit]) and units[unit].transport in pinned]
        return [unit for unit in dict.fromkeys([*riders, *pinned]) if unit in free]

    def _offer_spots(self, unit: int, places: int) -> None:
        """If none of its usual spots will do, it keeps the move that was found for it."""
        options, shortlist = UnitOptions.blank(), Shortlist.blank()
        others = [pin for pin in self.pins if not (pin.unit == unit and pin.places_its_unit)]
        for pin in others:
            if pin.unit == unit and pin.action in (Action.SMITE, Action.SHOOT, Action.CHARGE):
                shortlist.marked[pin.command.target] = on_table(self._start.units[pin.command.target])
        opening = [pin for pin in others if pin.opens_the_turn]
        state, options.unit = self._after_moves([*opening, *self._early_moves]), unit
        add_options(self.board, state, places, SPOTS, NOBODY, shortlist, options)
        before = give_all(self.board, self._fresh(), in_order_of_play([*self._early_moves, *self.pins]))
        fit = []
        for index in range(options.count):
            moves = [*self._early_moves, self._as_pin(move_of(options, index))]
            if give_all(self.board, self._fresh(), in_order_of_play([*moves, *others])).is_as_good_as(before):
                fit.append(copy(options.spots[index]))
        if fit:
            fit.sort(key=lambda option: (not option.usual, -merit(option.spot, EVEN)))
            for index, option in enumerate(fit):
                options.spots[index] = option
                options.spots[index].usual = index == 0
            options.count, self.pins = len(fit), others
            self.early.append(options)
            self._early_moves.append(self._as_pin(move_of(options, 0)))

    def _as_pin(self, move: Command) -> Pin:
        return Pin(self.battle.names.order(move), move, Phase.MOVEMENT, NOBODY)

    def _fresh(self) -> State:
        return copy_of(self.board, self._start, self._spare)

    def _after_moves(self, pins: Sequence[Pin]) -> State:
        """And without the command points that the others need."""
        state = copy_of(self.board, self._start)
        moves = in_order_of_play([pin for pin in pins if pin.phase == Phase.MOVEMENT])
        give_all(self.board, state, moves)
        for pin in (pin for pin in moves if not is_use(pin.action)):
            as_if_done(state, pin.unit)
        paid = self._start.resources[state.side].command_points - state.resources[state.side].command_points
        as_if_spent(state, cost_of(self.board, self.pins) - paid)
        return state

    def _merge(self) -> None:
        early, placed = {own.unit for own in self.early}, {pin.unit for pin in self.pins if pin.phase == Phase.MOVEMENT}
        rows = [*self.early, *(own for own in self.options if own.unit not in early)]
        self.options = UnitOptions.blanks(len(rows))
        free = free_to_move(self.board, self._start, self.pins)
        for row, own in enumerate(rows):
            self.options[row] = own
            if own.unit in placed - early - free:
                self.options[row].count = 1  # it may not go on to embark
            if any(self.settles(own.unit, kind) for kind in PHASES):
                for index in range(self.options[row].count):
                    self._keep_pinned_attacks(self.options[row], index)
        self._drop_rival_stratagems()

    def _keep_pinned_attacks(self, own: UnitOptions, index: int) -> None:
        """A pinned attack is the only one on offer, so that prices allow for its harm, and a stratagem may serve it."""
        option, shots, charges = own.spots[index], self.settles(own.unit, SHOT), self.settles(own.unit, CHARGE)
        moves = [self._as_pin(move_of(own, index)) if pin.unit == own.unit else pin for pin in self._early_moves]
        state = self._after_moves([*moves, *self.pins])
        if shots:
            option.shot_count = self._offer_only(state, shots[0], option.shots[0])
            option.charge_count *= all(pin.action != Action.ACT for pin in shots)
        if charges:
            option.charge_count = self._offer_only(state, charges[0], option.charges[0])
            if charges[0].action == Action.CHARGE:
                _drop_actions(option)
        option.charges[0].usual &= option.charge_count > 0

    def _offer_only(self, state: State, pin: Pin, attack: AttackOption) -> int:
        """Returns how many attacks are then on offer."""
        board, unit, enemy = self.board, pin.unit, pin.command.target
        if pin.action not in (Action.SHOOT, Action.CHARGE) or not on_table(state.units[enemy]):
            return 0
        is_charge = pin.action == Action.CHARGE
        harm = harm_this_turn(board, state, unit, enemy)[is_charge]
        attack.usual, attack.action, attack.enemy, attack.weapons = True, pin.action, enemy, pin.command.weapons
        attack.chance = (chance_of(board, state, pin.command) or 1.0) if is_charge else 1.0
        attack.harm, attack.worth = harm / points_left(board, state, enemy), harm * priority(board, state, unit, enemy)
        find_spending(board, state, pin.command, attack.chance, attack.worth / attack.chance, LAVISH, attack.spending)
        return 1

    def _drop_rival_stratagems(self) -> None:
        """A stratagem is used once in a phase, and a unit has one."""
        uses = [(pin, pin.effect(self.board)) for pin in self.pins if pin.action == Action.STRATAGEM]
        for own in self.options if uses else ():
            for option in own.spots[: own.count]:
                for spending in (option.spending, *(each.spending for each in (*option.shots, *option.charges))):
                    choice, phase = divmod(spending.rivalry, len(Phase))
                    spending.offered &= not any(
                        pin.phase == phase and (pin.unit == own.unit or effect.rivals >> choice & 1)
                        for pin, effect in uses
                    )


def _drop_actions(option: SpotOption) -> None:
    """A unit that starts one cannot charge."""
    shots = [copy(shot) for shot in option.shots[: option.shot_count] if shot.action != Action.ACT]
    option.shot_count = len(shots)
    for index, shot in enumerate(shots):
        option.shots[index] = shot
