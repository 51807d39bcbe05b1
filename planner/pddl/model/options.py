"""Each unit's options: its spots, and from each spot its smite, volleys, charges, fights and objectives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from planner.heuristics.spending import Spending, find_spending, spending_command
from planner.heuristics.threat import points_left
from planner.pddl.model.attacks import AttackOption, Attacks
from planner.pddl.model.choices import HUNDREDTHS, Option
from planner.pddl.model.spots import Place
from planner.pddl.model.targets import Targets
from planner.rules.actions import Action, move_to
from planner.rules.board import army
from planner.rules.commands import BEST_WEAPONS, Command
from planner.rules.decisions import known_roll
from planner.rules.phases.charge import OUT_OF_REACH, charge_needed, charge_success, may_charge
from planner.rules.phases.eligibility import fights_first
from planner.rules.phases.reserves import LAST_ROUND
from planner.rules.position import Phase, in_reserve, on_table
from planner.rules.sequence import later_phases
from planner.rules.table.paths import END
from planner.rules.table.units import ENGAGEMENT_RANGE, gap
from planner.rules.what_if import as_if_charged, as_if_moved, control_by_wounds_lost

CHARGES = 3  # offered from one spot
AVERAGE_CHARGE = 7
SLIGHT = 2.0  # points


@dataclass
class Conditions:
    """What options count on. Those of other units that would upset it are ruled out."""

    stays: list[Option]
    retreats: list[Option]
    shots_after_retreat: list[Option]
    shots_into_melee: list[Option]
    lock_ins: list[tuple[Option, int]]  # gains from a charge, with the enemy that must survive to be charged
    stratagems: list[tuple[Option, int]]  # with the rivalry


class Options:
    """Lays out the stages of each unit's turn, and the options that lead between them."""

    def __init__(self, targets: Targets) -> None:
        self.targets, self.weights = targets, targets.weights
        self.board, self.state = targets.board, targets.state
        self.options: list[Option] = []
        self.conditions = Conditions([], [], [], [], [], [])
        self.stages, self.later_phases = count(), later_phases(self.board, self.state)
        self.engaged_friends = sum(self.state.units[unit].engagements > 0 for unit in army(self.board, self.state.side))
        enemies = targets.of_enemy if self.state.phase == Phase.MOVEMENT else ()
        self.engaged_enemies = [enemy for enemy in enemies if self.state.units[enemy].engagements > 0]

    def offer(self, position: int, unit: int, places: list[Place]) -> list[Option]:
        """The options of the unit that is at this position in the plan."""
        self.position, self.unit, self.mover = position, unit, self.state.units[unit]
        self.attacks = Attacks(unit, self.targets)
        self.controls = control_by_wounds_lost(self.board, self.state, unit) * (not self.mover.shocked)
        first, start, self.end = len(self.options), next(self.stages), next(self.stages)
        before = self.state.opening[unit]  # as the snapshot found it
        moves = [move_to(self.state, unit, place.x, place.y, place.distance) for place in places]
        for place, command in zip(places, moves, strict=True):
            as_if_moved(self.board, self.state, unit, before, place.x, place.y, place.distance)
            self._offer_from(place, start, None if command.action == Action.WAIT else command, before.engagements > 0)
        as_if_moved(self.board, self.state, unit, before, before.x, before.y, 0.0)
        return self.options[first:]

    def _offer_from(self, place: Place, start: int, command: Command | None, engaged: bool) -> None:
        self.place, self.held, self.hazard = place, int(self.mover.objectives), 0.0
        parts = {"progress": place.progress, "exposure": -place.exposure}
        if in_reserve(self.mover) and not self.mover.has_arrived and self.state.battle_round == LAST_ROUND:
            parts["exposure"] = -points_left(self.board, self.state, self.unit)
        note = place.note if self.held == 0 else "from cover" if self.mover.in_cover else ""
        move = self._add("move", start, None, command, parts=parts, note=note)
        if not on_table(self.mover):
            self._add("skip", move.end, self.end)
            return
        if engaged:
            (self.conditions.retreats if command else self.conditions.stays).append(move)
        stage, (shot_targets, charge_targets) = move.end, self.targets.in_reach(self.unit)
        if command and (
            spending := self._spending(command, place.chance, lambda: self._worth_of_holding(self.held, 0))
        ):
            stage = self._spend(stage, None, spending)
        if self._may_act(Phase.PSYCHIC):
            stage = self._either(stage, "smite", [[attack] for attack in self.attacks.smite()])
        volleys = list(self._volleys(shot_targets)) if self._may_act(Phase.SHOOTING) else []
        stage = self._either(stage, "shoot", volleys)
        self.hazard = max((sum(attack.own_wounds for attack in volley) for volley in volleys), default=0.0)
        if self.mover.engagements > 0:
            self._offer_fights(stage)
            return
        self._offer_holds(stage, self.held, 0.0, place.chance)
        if self._may_act(Phase.CHARGE) and may_charge(self.board, self.state, self.unit):
            for enemy in charge_targets[:CHARGES]:
                self._offer_charge(stage, enemy)

    def _may_act(self, phase: Phase) -> bool:
        return bool(phase in self.later_phases or (self.state.phase == phase and self.mover.ready))

    def _volleys(self, shot_targets: list[int]) -> Iterator[list[AttackOption]]:
        volleys = list(self.attacks.volleys(shot_targets))
        for enemy in self.engaged_enemies:
            volleys += self.attacks.volley_after_retreat(enemy)
        for volley in volleys:
            if (
                all(attack.levels for attack in volley)
                and sum(attack.own_wounds for attack in volley) < self.mover.wounds
            ):
                yield volley

    def _either(self, start: int, action: str, alternatives: list[list[AttackOption]]) -> int:
        """Offer one of the alternatives, or none. Of two shots in a row, either may be left out."""
        if not alternatives:
            return start
        end = self._add("skip", start, None).end
        for volley in alternatives:
            middle = start
            if len(volley) == 2:
                middle = self._strike(action, start, None, volley[0]).end
                self._add("skip", start, middle)
                self._add("skip", middle, end)
            if action == "shoot" and (spending := self._spending(volley[-1].command)):
                self._spend(self._strike(action, middle, None, volley[-1]).end, end, spending)
            else:
                self._strike(action, middle, end, volley[-1])
        return end

    def _spending(self, order: Command, chance: float = 1.0, stake: Callable[[], float] = float) -> Spending | None:
        if not self.board.sides[self.state.side].playbook.stratagems:
            return None
        find_spending(
            self.board, self.state, order, chance, stake() if chance < 1 else 0.0, 1.0, found := Spending.blank()
        )
        return found if found.offered else None

    def _spend(self, start: int, end: int | None, spending: Spending) -> int:
        """Offer the stratagem, or none."""
        end, command = self._add("skip", start, end).end, spending_command(self.unit, spending)
        option = self._add("stratagem", start, end, command, {"stratagems": spending.worth}, cost=int(spending.cost))
        self.conditions.stratagems.append((option, spending.rivalry))
        return end

    def _strike(self, action: str, start: int, end: int | None, attack: AttackOption, chance: float = 1.0) -> Option:
        """An attack always costs something, so that a best plan never has one that it could do without."""
        enemy = attack.command.target
        points = self.attacks.points(enemy, attack.levels)
        risk = max(points - chance * self.place.chance * (points - attack.risk), 1 / HUNDREDTHS)
        aim: dict[str, Any] = {"target": self.targets.of_enemy[enemy], "amount": attack.levels, "note": attack.note}
        option = self._add(action, start, end, attack.command, parts={"risk": -risk}, **aim)
        if attack.after_retreat:
            self.conditions.shots_after_retreat.append(option)
        elif action == "shoot" and enemy in self.engaged_enemies:
            self.conditions.shots_into_melee.append(option)
        return option

    def _offer_fights(self, stage: int) -> None:
        foes = [enemy for enemy in self.targets.of_enemy if self._in_reach(enemy)]
        earlier = [enemy for enemy in foes if self.engaged_friends > 1 or fights_first(self.board, self.state, enemy)]
        if self._may_act(Phase.FIGHT) and not self.attacks.is_doomed(earlier, self.hazard):
            fights = filter(None, map(self.attacks.fight, foes))
            stage = self._either(stage, "fight", [[attack] for attack in fights if attack.levels])
        self._offer_holds(stage, self.held, sum(self.attacks.reply_wounds(enemy, 0) for enemy in foes), 1.0)

    def _in_reach(self, enemy: int) -> bool:
        return gap(self.board, self.state, self.unit, enemy) <= ENGAGEMENT_RANGE

    def _offer_charge(self, stage: int, enemy: int) -> None:
        needed, landing = charge_needed(self.board, self.state, self.unit, enemy), self.state.waypoints[END]
        if roll := known_roll(self.state, self.unit):
            needed = 0 if needed <= roll else OUT_OF_REACH
        if needed == OUT_OF_REACH:
            return
        with as_if_charged(self.board, self.state, self.unit, landing.x, landing.y):
            attack, held = self.attacks.fight(enemy), int(self.mover.objectives)
        if attack is None or attack.levels == 0:
            return
        if fights_first(self.board, self.state, enemy) and self.attacks.is_doomed([enemy], self.hazard):
            return
        chance, reply = charge_success(self.state, self.unit, needed), self.attacks.reply_wounds(enemy, attack.levels)
        loss = self.weights.given.reply * chance * reply * self.attacks.profile.wound_worth
        command = Command(Action.CHARGE.value, self.unit, enemy, BEST_WEAPONS, 0.0, 0.0)
        cost = {"exposure": -max(loss, 1 / HUNDREDTHS)}
        charge = partial(self._add, "charge", stage, None, command, cost, target=self.targets.of_enemy[enemy])
        gains = {"exposure": chance * self._shelter(enemy, attack.levels)}
        if needed <= AVERAGE_CHARGE:
            charged = charge().end
            if spending := self._spending(command, chance, lambda: self.attacks.points(enemy, attack.levels)):
                charged = self._spend(charged, None, spending)
            ends = [self._strike("fight", charged, None, attack, chance).end]
            self._offer_holds(ends[0], held & self.held, reply, 1.0)
        elif not self.held & ~held and enemy not in self.targets.marked:
            ends = [charge(amount=int(chance * attack.levels), note="a long shot").end]
            self._offer_holds(ends[0], self.held, 0.0, 1.0)
            gains["progress"] = chance * self._worth_of_holding(held & ~self.held, reply)
            held, chance, reply = self.held, 1.0, 0.0
        else:
            return
        if (held & ~self.held or sum(gains.values()) > max(loss, SLIGHT)) and self._survives_own_fire(enemy):
            locked = self._add("skip", ends[0], None, parts=gains)
            self.conditions.lock_ins.append((locked, enemy))
            self._offer_holds(locked.end, held, reply, chance)
            if needed <= AVERAGE_CHARGE:
                self.conditions.lock_ins.append((self._add("skip", charged, locked.end), enemy))

    def _shelter(self, enemy: int, levels: int) -> float:
        """If the enemy survives the fight, neither unit can shoot or be shot at, unless it is large."""
        profile, survivors = self.board.profiles[enemy], self.attacks.share_left(enemy, levels)
        silenced = 0.0 if profile.large else self.targets.mean_over_our_units(profile.firepower) * survivors
        sheltered = 0.0 if self.attacks.profile.large else self.place.exposure * survivors
        return self.weights.given.shelter * (silenced + sheltered) * self.weights.enemy_replies

    def _worth_of_holding(self, objectives: int, reply: float) -> float:
        targets = (self.targets.of_objective[objective] for objective in self.targets.objectives_in(objectives))
        return sum(self.targets.worth_alone(target, self._control(reply)) for target in targets) / HUNDREDTHS

    def _control(self, reply: float) -> int:
        """What its own guns and the enemy's reply leave the unit."""
        return int(self.controls[min(int(self.hazard + reply), len(self.controls) - 1)])

    def _survives_own_fire(self, enemy: int) -> bool:
        target, most = self.targets.of_enemy[enemy], {"smite": 0, "shoot": 0}
        for option in reversed(self.options):
            if option.action == "move":
                break
            if option.target == target and option.action in most:
                most[option.action] = max(most[option.action], option.amount)
        return sum(most.values()) < self.targets.all[target].size

    def _offer_holds(self, stage: int, objectives: int, reply: float, chance: float) -> None:
        """End the unit's turn."""
        control, held = self._control(reply), self.targets.objectives_in(objectives)
        for objective in held:
            target, end = self.targets.of_objective[objective], self.end if objective == held[-1] else None
            ordered = self.state.phase == Phase.MOVEMENT and self.held >> objective & 1
            command = Command(Action.HOLD.value, self.unit, objective, BEST_WEAPONS, 0.0, 0.0) if ordered else None
            parts = {"risk": (chance - 1) * self.targets.worth_alone(target, control) / HUNDREDTHS}
            parts["progress"] = chance * self.targets.worth_of_rallying(self.unit, objective)
            stage = self._add("hold", stage, end, command, target=target, amount=control, parts=parts).end
        if not held:
            self._add("skip", stage, self.end)

    def _add(
        self,
        action: str,
        start: int,
        end: int | None,
        command: Command | None = None,
        parts: dict[str, float] | None = None,
        **more: Any,
    ) -> Option:
        """An `end` of None is a new stage."""
        whole = {part: round(points * HUNDREDTHS) for part, points in (parts or {}).items()}
        end = next(self.stages) if end is None else end
        self.options.append(Option(len(self.options), self.position, action, start, end, command, parts=whole, **more))
        return self.options[-1]
