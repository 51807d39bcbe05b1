"""Why an order is given, from facts of the position that the referee can confirm."""

from collections.abc import Iterator, Sequence

from planner.heuristics.objectives import inches_to_reach
from planner.heuristics.screening import landings_near, next_deep_striker
from planner.rules.battle import Battle
from planner.rules.board import includes, team_enemies
from planner.rules.missions.actions import site_for
from planner.rules.missions.control import control_of, team_controls
from planner.rules.missions.mission import Moment
from planner.rules.missions.scoring import card_points
from planner.rules.orders import Order
from planner.rules.phases.shooting import best_guns
from planner.rules.position import NOBODY, in_reserve, is_hidden, on_table
from planner.rules.referee import carry_out, refusal
from planner.rules.refusals import Rule
from planner.rules.state import State
from planner.rules.table.sight import sees
from planner.rules.table.units import gap, nearest_enemy
from planner.rules.what_if import as_if_moved
from viewer.wording import counted

NOTABLE = 1.0  # inches nearer or further
NOTABLE_LANDINGS = 2


class Facts:
    """Compares the position with what it is once the plan's moves are made."""

    def __init__(self, battle: Battle, orders: Sequence[Order]) -> None:
        self.battle, self.names, self.orders = battle, battle.names, orders
        (self.board, self.before), self.after = battle.snapshot(), battle.snapshot()[1]
        self.team = self.board.sides[self.before.side].team
        for command in (self.names.command(order) for order in orders if order.to or order.action == "embark"):
            if refusal(self.board, self.after, command) == Rule.KEPT:
                carry_out(self.board, self.after, command)
        self.enemies = [int(each) for each in team_enemies(self.board, self.team) if on_table(self.before.units[each])]

    def about(self, order: Order) -> list[str]:
        unit = self.names.unit(order.unit)
        if order.name:
            return []
        if order.action == "hold":
            return [self._standing_on(unit, self.names.objective(order.target))]
        if order.action in ("reserve", "embark", "hold-fire", "act", "pile-in", "consolidate"):
            return [*self._in_short(order, unit)]
        if order.to:
            facts = [
                *self._ground(unit),
                *self._attacks(unit),
                *self._shelter(unit),
                *self._screen(unit),
                *self._cards(unit),
            ]
            return facts or [*self._heading(unit)]
        return [*self._target(order)] if order.target else []

    def _in_short(self, order: Order, unit: int) -> Iterator[str]:
        if order.action == "reserve":
            yield "stays in reserve"
        elif order.action == "embark":
            yield from ("cannot be shot while aboard", *self._ground(unit))
        elif order.action == "hold-fire":
            yield "stays hidden" if is_hidden(self.after.units[unit]) else "starts no action"
        elif order.action == "act":
            card = self.names.card_with_action(unit, order.target)
            where = self.names.objectives_in(site_for(self.board, self.after, unit, card))
            yield f"for {self.names.cards[card]}" + "".join(f", on {name}" for name in where)

    def _screen(self, unit: int) -> Iterator[str]:
        """Where this move alone takes landing places from the enemy's deep strike."""
        striker = next_deep_striker(self.board, self.after, unit)
        for objective, name in enumerate(self.names.objectives if striker != NOBODY else ()):
            left, otherwise = (
                landings_near(self.board, state, striker, objective) for state in (self.after, self._without(unit))
            )
            if left <= otherwise - NOTABLE_LANDINGS:
                yield f"screens {name} from deep strike"

    def _cards(self, unit: int) -> Iterator[str]:
        side, moment = self.before.side, Moment.END_OF_TURN.value
        for card, name in enumerate(self.names.cards):
            if includes(self.after.scorecards[side].hand, card):
                states = self.after, self._without(unit)
                points, otherwise = (
                    card_points(self.board, each, side, card, moment, each.battle_round) for each in states
                )
                yield from [f"counts for {name}"] * bool(points > otherwise)

    def _without(self, unit: int) -> State:
        """As the moves leave the position, but for this unit's."""
        state, before = self.battle.at(self.after).snapshot()[1], self.before.units[unit]
        as_if_moved(self.board, state, unit, before, before.x, before.y, 0.0)
        return state

    def _ours(self, state: State, objective: int) -> bool:
        return team_controls(self.board, state, self.team, objective)

    def _standing_on(self, unit: int, objective: int) -> str:
        if not control_of(self.after.units[unit]):
            verb = "stays on" if includes(self.before.units[unit].objectives, objective) else "reaches"
        elif not self._ours(self.after, objective):
            verb = "contests"
        else:
            verb = "keeps" if self._ours(self.before, objective) else "takes"
        charges = any(order.action == "charge" and order.unit == self.names.units[unit] for order in self.orders)
        return f"{verb} {self.names.objectives[objective]}" + " until it charges" * charges

    def _ground(self, unit: int) -> Iterator[str]:
        before, after = self.before.units[unit], self.after.units[unit]
        if before.engagements > 0:
            yield "leaves the fight"
        for objective, name in enumerate(self.names.objectives):
            if includes(after.objectives, objective):
                yield self._standing_on(unit, objective)
            elif includes(before.objectives, objective) and self._ours(self.before, objective):
                yield f"leaves {name} to friends" if self._ours(self.after, objective) else f"gives up {name}"

    def _attacks(self, unit: int) -> Iterator[str]:
        for order in self.orders:
            if order.unit == self.names.units[unit] and order.action in ("shoot", "charge"):
                enemy = self.names.unit(order.target)
                if order.action == "charge" and not on_table(self.before.units[unit]):
                    yield f"can charge {order.target}"
                elif order.action == "charge" and self._nearer(unit, enemy) > NOTABLE:
                    yield f"shortens the charge at {order.target}"
                elif order.action == "shoot" and self._opens_shot(unit, enemy):
                    yield f"opens a shot at {order.target}"

    def _opens_shot(self, unit: int, enemy: int) -> bool:
        before, after = (best_guns(self.board, state, unit, enemy) for state in (self.before, self.after))
        return bool(after and not before)

    def _shelter(self, unit: int) -> Iterator[str]:
        was, now = self.before.units[unit], self.after.units[unit]
        if now.in_cover and not (was.in_cover and on_table(was)):
            yield "gains cover"
        if not on_table(was):
            return
        before, after = (
            sum(sees(self.board, state, enemy, unit) for enemy in self.enemies) for state in (self.before, self.after)
        )
        if 2 * after <= before and before > 0:
            yield f"is seen by {after} of the enemy in place of {before}" if after else "gets out of sight"

    def _heading(self, unit: int) -> Iterator[str]:
        if in_reserve(self.before.units[unit]):
            nearest = nearest_enemy(self.board, self.after, unit)
            yield from [f"lands nearest to {self.names.units[nearest]}"] * bool(nearest != NOBODY)
            return
        ways = [
            [
                inches_to_reach(self.board, state, unit, state.units[unit].x, state.units[unit].y, objective)
                for state in (self.after, self.before)
            ]
            for objective in range(self.board.objective_count)
        ]
        nearing = [
            (after, name)
            for objective, (name, (after, before)) in enumerate(zip(self.names.objectives, ways, strict=True))
            if before - after > NOTABLE and not self._ours(self.before, objective)
        ]
        if nearing:
            yield f"heads for {min(nearing)[1]}"
        elif self.enemies:
            enemy = min(self.enemies, key=lambda enemy: gap(self.board, self.before, unit, enemy))
            if abs(nearer := self._nearer(unit, enemy)) > NOTABLE:
                yield f"{'closes on' if nearer > 0 else 'backs away from'} {self.names.units[enemy]}"

    def _nearer(self, unit: int, enemy: int) -> float:
        return gap(self.board, self.before, unit, enemy) - gap(self.board, self.after, unit, enemy)

    def _target(self, order: Order) -> Iterator[str]:
        enemy = self.after.units[self.names.unit(order.target)]
        if control_of(enemy) and (held := self.names.objectives_in(enemy.objectives)):
            yield f"the target is on {held[0]}"
        if others := len(
            {each.unit for each in self.orders if each.target == order.target and each.action != "hold"} - {order.unit}
        ):
            yield f"also attacked by {counted(others, 'other unit')}"
