"""A plan being played with real dice."""

from planner.agents.built_in.script_agent import script_order
from planner.pddl.plan import Plan
from planner.policies.following import compile_plan, due_step, is_settled_by_plan, planned_command
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.rules.position import NOBODY


class Follower:
    def __init__(self, battle: Battle, plan: Plan) -> None:
        self.plan, self.turn, self.phase = plan, battle.turn, battle.phase
        self.steps = [order for order in plan.orders if order.action != "hold"]
        self.compiled_plan = compile_plan(battle, self.steps)
        self.waiting = list(plan.orders)
        self.given: list[Order] = []

    def departure(self, battle: Battle) -> str | None:
        """How the dice have left the plan, if they have."""
        if not self.given:
            return None
        last = self.given[-1]
        if last.action == "advance" and battle.decision.roll is not None:
            return f"the advance of {last.unit} fell short"
        waiting = [order for order in self.waiting if order.action != "hold"]
        counted_on = battle.decision.roll is not None or any(order.unit == last.unit for order in waiting)
        if last.action == "charge" and counted_on and not battle.unit(str(last.unit)).engaged:
            return f"the charge of {last.unit} failed"
        aims = [order.target for order in waiting if order.target and order.action != "act"]
        for name in dict.fromkeys([*aims, *(order.unit for order in waiting if order.unit)]):
            if battle.unit(name).models == 0:
                return f"{name} was destroyed early"
        for name in self.plan.destroys:
            if name not in aims and battle.unit(name).models > 0:
                return f"{name} survived"
        return None

    def next_order(self, battle: Battle) -> Order:
        order = self.due_hold(battle) or self.due_order(battle)
        if order in self.waiting:
            self.waiting.remove(order)
            self.given.append(order)
        return order

    def due_hold(self, battle: Battle) -> Order | None:
        """A `hold` follows its unit's move."""
        return next((hold for hold in self._holds(battle) if not battle.unit(str(hold.unit)).ready), None)

    def due_order(self, battle: Battle) -> Order:
        """What the plan leaves open is the script's."""
        board, state = battle.snapshot()
        index, command = due_step(board, state, self.compiled_plan), planned_command(board, state, self.compiled_plan)
        if index != NOBODY and command.action == self.compiled_plan.steps[index].action:
            return self.steps[index]
        if command.action != Action.END_PHASE or not is_settled_by_plan(state):
            return script_order(battle, command)
        if (unit := battle.next_unit) is None:
            return Order("end-phase")
        return next((hold for hold in self._holds(battle) if hold.unit == unit), Order("wait", unit))

    def _holds(self, battle: Battle) -> list[Order]:
        if battle.phase != "movement":
            return []
        return [order for order in self.waiting if order.action == "hold" and not battle.refusal(order)]
