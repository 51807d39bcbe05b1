"""The joint choice whose costs are the prices that playouts have found."""

from itertools import count
from typing import Any

import numpy as np

from planner.evaluation.evaluator import SURE
from planner.pddl.model.build import along_the_line
from planner.pddl.model.choices import HUNDREDTHS, Choice, Option, Target, Turn
from planner.pddl.model.clashes import pairs_among, rivals, ruling_out
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.orders import Names
from planner.search.prices.options import attack_of, move_of
from planner.search.prices.plan_features import NO_ATTACK, Reals
from planner.search.prices.plan_playouts import CHARGE, PICKS, SHOT, SPENDS, SPOT, Picks
from planner.search.prices.pricing import Pricing, best_from_each_spot

MOST_OFFERED = 3  # spots for a unit, or attacks from a spot, beside the plan's own
PARTS = {"move": "progress", "stratagem": "stratagems"}
LEAST_LUCK = 0.02  # so that whole numbers still tell options apart in a battle that is all but decided


class PricedTurn:
    """Values are in hundredths of a point of win chance."""

    def __init__(self, battle: Battle, pricing: Pricing, plan: Picks, regret: float) -> None:
        """An option is left out if, with the others keeping to the plan, it is worse than the best by `regret`."""
        self.regret = regret
        self.features = features = pricing.features
        self.prices, self.gains = pricing.prices(), pricing.gains(plan)
        self._merits = best_from_each_spot(self.gains)
        self.scale = 100 * HUNDREDTHS * max(pricing.luck, LEAST_LUCK) / SURE
        self.options: list[Option] = []
        self.picks: dict[int, tuple[int, int, int]] = {}  # by an option's number: the row, the kind and the pick
        self._stages, self._stratagems = count(), list[tuple[Option, int]]()
        self._spent = plan[:, SPENDS:]
        self.rows = along_the_line(*(features.spots["spot"][axis][:, 0].tolist() for axis in "xy"))
        units = [
            (battle.names.units[features.units[row]], self._offer(position, row, plan[row].tolist()))
            for position, row in enumerate(self.rows)
        ]
        self.turn = Turn(self._targets(battle.names), units, self._clashes(), features.budget)
        self.choice = self.turn.adopting(self.turn.idle, self._options_of(plan))

    def plan_of(self, choice: Choice) -> Picks:
        plan = np.zeros((len(choice), PICKS), np.int64)
        for subplan in self.turn.subplans(choice):
            for row, kind, pick in (self.picks[each.number] for each in subplan.options if each.number in self.picks):
                plan[row, kind] = pick
        return plan

    def _options_of(self, plan: Picks) -> list[Option]:
        taken = list[Option]()
        for unit, row in zip(self.turn.units, self.rows, strict=True):
            wanted = {(row, kind, pick) for kind, pick in enumerate(plan[row].tolist()) if pick or kind < SPENDS}
            taken += next(
                each.options
                for each in unit.subplans
                if {self.picks[option.number] for option in each.options if option.number in self.picks} == wanted
            )
        return taken

    def _targets(self, names: Names) -> list[Target]:
        features, worths = self.features, np.rint(self.scale * self.prices.targets).astype(np.int64)
        tables = [worth[: size + 1] - worth[0] for worth, size in zip(worths, features.sizes, strict=True)]
        enemies = [
            Target(names.units[enemy], "enemy", table) for enemy, table in zip(features.enemies, tables, strict=False)
        ]
        objectives = zip(names.objectives, tables[len(enemies) :], features.opposed, strict=True)
        return enemies + [Target(name, "objective", table, opposed=opposed) for name, table, opposed in objectives]

    def _offer(self, position: int, row: int, planned: list[int]) -> list[Option]:
        features, options = self.features, self.features.options[row]
        first, start, end = len(self.options), next(self._stages), next(self._stages)
        for spot in sorted({planned[SPOT], *self._best(self._merits[row])}):
            stage, move = next(self._stages), move_of(options, spot)
            price = self.prices.spots[row, spot] - self.prices.spots[row, 0]
            self._add(
                position,
                "move",
                start,
                stage,
                (row, SPOT, spot),
                price,
                command=None if move.action == Action.WAIT else move,
            )
            stage = self._offer_spending(position, stage, None, (row, spot, SPOT, 0))
            held = features.control[row, spot].nonzero()[0].tolist()
            acting = None  # the stage of a unit that has started an action, and so cannot charge
            for kind in (SHOT, CHARGE):
                following = next(self._stages) if held or kind == SHOT else end
                picks = {*self._best(self.gains.attacks[kind][row, spot]), *[planned[kind]] * (spot == planned[SPOT])}
                for pick in sorted(picks):
                    acts = features.actions[kind][row, spot, pick] == Action.ACT
                    acting = next(self._stages) if acts else acting
                    self._offer_attack(
                        position, (stage, acting if acts and acting else following), spot, (row, kind, pick)
                    )
                stage = following
            if acting:
                self._offer_attack(position, (acting, stage), spot, (row, CHARGE, 0))
            for objective in held:
                following = end if objective == held[-1] else next(self._stages)
                aim = {
                    "target": len(features.enemies) + objective,
                    "amount": int(features.control[row, spot, objective]),
                }
                self.options.append(Option(len(self.options), position, "hold", stage, following, **aim))
                stage = following
        return self.options[first:]

    def _best(self, merits: Reals) -> list[int]:
        best = np.argsort(-merits, kind="stable")[:MOST_OFFERED]
        return [index for index in best.tolist() if merits[index] > merits[best[0]] - self.regret]

    def _offer_attack(self, position: int, stages: tuple[int, int], spot: int, picked: tuple[int, int, int]) -> None:
        (row, kind, pick), features = picked, self.features
        price = self.prices.attacks[kind][row, spot, pick]
        if pick == 0:
            self._add(position, "skip", *stages, picked, price)
        elif features.actions[kind][row, spot, pick] in NO_ATTACK:
            command = attack_of(features.units[row], features.options[row].spots[spot].shots[pick - 1])
            self._add(position, "skip", *stages, picked, price, command=command)
        else:
            aim = {
                "target": int(features.aims[kind][row, spot, pick]),
                "amount": int(features.amounts[kind][row, spot, pick]),
            }
            served = row, spot, kind, pick
            end = next(self._stages) if self._may_spend(served) else stages[1]
            self._add(position, "shoot" if kind == SHOT else "charge", stages[0], end, picked, price, **aim)
            self._offer_spending(position, end, stages[1], served)

    def _may_spend(self, served: tuple[int, int, int, int]) -> bool:
        least = -np.inf if self._spent[served[0], served[2]] else 0
        return bool(self.prices.spendings[served] > least)

    def _offer_spending(self, position: int, start: int, end: int | None, served: tuple[int, int, int, int]) -> int:
        """The stratagem for a pick, or none. Returns the stage that follows."""
        if not self._may_spend(served):
            return start
        end, spending = next(self._stages) if end is None else end, self.features.spendings[served]
        self.options.append(Option(len(self.options), position, "skip", start, end))
        picked, price = (served[0], SPENDS + served[2], 1), self.prices.spendings[served]
        self._add(position, "stratagem", start, end, picked, price, cost=int(spending["cost"]))
        self._stratagems.append((self.options[-1], spending["rivalry"]))
        return end

    def _add(
        self, position: int, action: str, start: int, end: int, picked: tuple[int, int, int], price: float, **more: Any
    ) -> None:
        self.picks[len(self.options)] = picked
        parts = {PARTS.get(action, "damage"): round(self.scale * price)}
        self.options.append(Option(len(self.options), position, action, start, end, parts=parts, **more))

    def _clashes(self) -> dict[int, int]:
        moves = [option for option in self.options if option.action == "move"]
        rows, _, spots = np.transpose([self.picks[option.number] for option in moves])
        return ruling_out(
            (*pairs_among(moves, self.features.clashes[rows, spots][:, rows, spots]), *rivals(self._stratagems))
        )
