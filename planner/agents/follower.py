"""A plan being played with real dice."""

from planner.agents.script_agent import script_order
from planner.pddl.plan import Plan
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.state import NOBODY
from planner.tactics.following import due_step, is_settled_by_plan
from planner.tactics.forecast import itinerary_of


class Follower:
    def __init__(self, battle: Battle, plan: Plan) -> None:
        self.plan, self.turn = plan, battle.turn
        self.steps = [order for order in plan.orders if order.action != "hold"]
        self.itinerary = itinerary_of(battle, self.steps)
        self.waiting = list(plan.orders)
        self.given: list[Order] = []

    def departure(self, battle: Battle) -> str | None:
        """How the dice have left the plan, if they have."""
        if not self.given:
            return None
        last = self.given[-1]
        if last.action == "advance" and battle.state.roller != NOBODY:
            return f"the advance of {last.unit} fell short"
        counted_on = battle.state.roller != NOBODY or any(order.unit == last.unit for order in self.waiting)
        if last.action == "charge" and counted_on and not battle.unit(str(last.unit)).engaged:
            return f"the charge of {last.unit} failed"
        aims = [order.target for order in self.waiting if order.target and order.action != "hold"]
        for name in dict.fromkeys([*aims, *(order.unit for order in self.waiting if order.unit)]):
            if battle.unit(name).models == 0:
                return f"{name} was destroyed early"
        for name in self.plan.destroys:
            if name not in aims and battle.unit(name).models > 0:
                return f"{name} survived"
        return None

    def next_order(self, battle: Battle) -> Order:
        """A `hold` follows its unit's move. What the plan leaves open is the script's."""
        holds = (order for order in self.waiting if order.action == "hold" and self._has_moved(order.unit))
        order = next((hold for hold in holds if not battle.refusal(hold)), None)
        if order is None and (index := due_step(battle.board, battle.state, self.itinerary)) != NOBODY:
            order = self.steps[index]
        if order is None:
            return Order("end-phase") if is_settled_by_plan(battle.state) else script_order(battle)
        self.waiting.remove(order)
        self.given.append(order)
        return order

    def _has_moved(self, unit: str | None) -> bool:
        return not any(order.to and order.unit == unit for order in self.waiting)
