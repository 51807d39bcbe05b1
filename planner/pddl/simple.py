"""The textbook model: a battle as a problem for `simple.pddl`, and its plan as orders."""

from collections.abc import Sequence
from importlib.resources import files

import shapely
from shapely.ops import nearest_points

from planner.errors import InputError, Unsolvable
from planner.pddl.encoding.names import PddlNames, words_of
from planner.pddl.plan import Plan, by_phase
from planner.pddl.solvers.anytime import Anytime
from planner.pddl.solvers.engines import FAST_DOWNWARD, OUTSIDE_PLANNER, solve_pddl, step_text
from planner.pddl.solvers.validator import fault_in
from planner.rules.battle import Battle, require_deployed
from planner.rules.board import includes, opponents
from planner.rules.orders import Order
from planner.rules.position import on_table
from planner.scenario.schema import OBJECTIVE_RADIUS

ATTACK_ORDERS = {"smite": ["smite"], "shoot": ["shoot"], "kill": ["charge", "fight"]}
HITS_TO_KILL = {"healthy": 2, "wounded": 1}


def simple_domain() -> str:
    return (files("planner.domains") / "simple.pddl").read_text("utf-8")


def simple_problem(battle: Battle) -> str:
    """The problem for the side whose turn it is."""
    return _Model(battle).problem()


def plan_simple(
    battle: Battle,
    *,
    seconds: float,
    search: str | Anytime | None = None,
    engine: str | None = None,
    domain: str | None = None,
    steps: Sequence[tuple[str, ...]] | None = None,
) -> Plan:
    """Plan the turn, or validate the `steps` of a plan made elsewhere. `domain` is the text of an edited domain.

    The model knows no distances, so the referee is likely to refuse some of the orders.
    """
    model, optimal, progress = _Model(battle), False, None
    domain_text = simple_domain() if domain is None else domain
    if steps is None:
        if domain is None:
            model.require_enough_attacks()
        result = solve_pddl(domain_text, model.problem(), search=search, engine=engine, seconds=seconds)
        steps, optimal, author = result.plan_or_raise(), result.optimal, engine or FAST_DOWNWARD
        progress = result.progress
    elif fault := fault_in(domain_text, model.problem(), steps):
        raise InputError(f"the plan is not valid for this scenario's simple model: {fault}")
    else:
        author = OUTSIDE_PLANNER
    orders = by_phase(order for step in steps for order in model.orders(step, author))
    raw = [step_text(step) for step in steps]
    return Plan(orders, "optimal" if optimal else "best-found", value=None, steps=raw, engine=author, progress=progress)


class _Model:
    """The living units and the objectives, each as its number in the battle under its PDDL name."""

    def __init__(self, battle: Battle) -> None:
        require_deployed(battle)
        self.battle, (self.board, self.state) = battle, battle.snapshot()
        names, (_, side) = PddlNames(reserved=words_of(simple_domain())), battle.turn
        self.units: dict[str, int] = {}
        self.enemies: dict[str, int] = {}
        for index, name in enumerate(battle.names.units):
            its_side = self.board.profiles[index].side
            if on_table(self.state.units[index]) and its_side in (side, *opponents(self.board, side)):
                army = self.units if its_side == side else self.enemies
                army[names.add(name)] = index
        self.objectives = {names.add(name): index for index, name in enumerate(battle.names.objectives)}

    def problem(self) -> str:
        kinds = {"unit": self.units, "enemy": self.enemies, "objective": self.objectives}
        objects = [f"{name} - {kind}" for kind, names in kinds.items() for name in names]
        facts = [" ".join(self._whereabouts(unit) + self._attacks(unit)) for unit in self.units]
        facts += [f"({self._health(enemy)} {enemy})" for enemy in self.enemies]
        goals = [f"(holding {unit})" for unit in self.units if self.objectives]
        goals += [f"(killed {enemy})" for enemy in self.enemies]
        return (
            "(define (problem one-turn)\n"
            "  (:domain simple-turn)\n"
            f"  (:objects{_indented(objects)})\n"
            f"  (:init{_indented(facts)})\n"
            f"  (:goal (and{_indented(goals)})))\n"
        )

    def _whereabouts(self, unit: str) -> list[str]:
        """A unit that starts on an objective stays there."""
        touched = self.state.units[self.units[unit]].objectives
        facts = [f"(on {unit} {name})" for name, index in self.objectives.items() if includes(touched, index)]
        return facts or [f"(can-move {unit})"]

    def _attacks(self, unit: str) -> list[str]:
        is_psyker = self.board.profiles[self.units[unit]].smite
        return [f"(can-{attack} {unit})" for attack in ATTACK_ORDERS if is_psyker or attack != "smite"]

    def _health(self, enemy: str) -> str:
        index = self.enemies[enemy]
        is_hurt = self.state.units[index].wounds < self.board.profiles[index].wounds
        return "wounded" if is_hurt else "healthy"

    def require_enough_attacks(self) -> None:
        """Counting proves at once what a search proves only by trying every way to share out the attacks."""
        attacks = sum(len(self._attacks(unit)) for unit in self.units)
        needed = sum(HITS_TO_KILL[self._health(enemy)] for enemy in self.enemies)
        if attacks < needed:
            raise Unsolvable(
                f"the simple model has no plan: killing every enemy takes {needed} attacks, and the army has "
                f"{attacks}. The turn model has no such goal."
            )

    def orders(self, step: tuple[str, ...], engine: str) -> list[Order]:
        """An action that an edited domain adds gives no order."""
        action, *arguments = step
        if action not in ("move", "hold", *ATTACK_ORDERS):
            return []
        targets = self.enemies if action in ATTACK_ORDERS else self.objectives
        unit = next((self.units[name] for name in arguments if name in self.units), None)
        target = next((targets[name] for name in reversed(arguments) if name in targets), None)
        if unit is None or target is None:
            kind = "enemy" if action in ATTACK_ORDERS else "objective"
            raise InputError(f"{step_text(step)} cannot become an order: '{action}' needs a unit and an {kind}.")
        names = self.battle.names
        if action == "move":
            return [Order("move", names.units[unit], to=self._nearest_spot(unit, target), engine=engine)]
        if action == "hold":
            return [Order("hold", names.units[unit], names.objectives[target], engine=engine)]
        return [Order(each, names.units[unit], names.units[target], engine=engine) for each in ATTACK_ORDERS[action]]

    def _nearest_spot(self, unit: int, objective: int) -> tuple[float, float]:
        """The shortest straight move that leaves the unit well in touch with the objective."""
        marker, standing = self.battle.scenario.objectives[objective], self.state.units[unit]
        area = shapely.Polygon(marker.polygon) if marker.polygon else shapely.Point(marker.at).buffer(OBJECTIVE_RADIUS)
        in_touch = area.buffer(self.state.units[unit].radius / 2)
        spot, _ = nearest_points(in_touch, shapely.Point(standing.x, standing.y))
        return round(spot.x, 2), round(spot.y, 2)


def _indented(lines: list[str]) -> str:
    return "".join(f"\n    {line}" for line in lines)
