"""A task's ground actions, and its plans, in one of the domain's forms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from planner.pddl.encoding.domain import Atom, turn_domain
from planner.pddl.encoding.forms import PAYMENTS, Form
from planner.pddl.encoding.task import Task

ForcedStep = tuple[str, ...]  # an action, and its arguments but for the two stages


class Rewriting:
    """Constant costs need a task with no prices, since overkill has no stage from which to be paid."""

    def __init__(self, task: Task, form: Form) -> None:
        self.task, self.form = task, form
        self.groups = _Groups(list(task.relations()) if form.strips else [])
        self._chains: dict[tuple[ForcedStep, str], Atom] = {}  # those with one ending share their stages
        self._steps = {action: self._rewrite(action) for action in task.actions}
        self.actions = [steps[0] for steps in self._steps.values()] + sorted(self._chains.values())
        self.initial = task.initial + [("still_open", group) for group in dict.fromkeys(self.groups.of.values())]

    def plan(self, steps: Iterable[Atom]) -> list[Atom]:
        """From a plan for `turn.pddl`."""
        plan, forced = list[Atom](), list[Atom]()
        for step in steps:
            action, *chain = self._steps[step]
            plan.append(action)
            forced += chain
            if ("settled",) not in turn_domain().schemas[step[0]].deletes:  # else they wait until the blow is counted
                plan, forced = plan + forced, []
        return plan

    def _rewrite(self, action: Atom) -> list[Atom]:
        schema = turn_domain().schemas[action[0]]
        option = action[1 + schema.parameters.index("?o")] if "?o" in schema.parameters else ""
        forced = list(_payments(self.task.cost(action))) if self.form.constant_costs else []
        for sweep in schema.sweeps:
            groups = self.groups.closed_by[option] if sweep.adds else self.groups.done_with[action[1]]
            forced += [("close_group" if sweep.adds else "open_group", group) for group in groups]
        if forced and schema.parameters[-1] != "?to":
            raise ValueError(f"'{schema.name}' has no stage from which to pay. Leave the task's prices out.")
        chain, stage = list[Atom](), action[-1]
        for step in reversed(forced):
            chain.insert(0, self._chains.setdefault((step, stage), (*step, f"via_{len(self._chains)}", stage)))
            stage = chain[0][-2]
        group = [self.groups.of[option]] if self.form.strips and schema.forbids else []
        return [(*action[:-1], stage, *group), *chain]


class _Groups:
    """Options that the same earlier ones rule out share one fact, so that a chain has few steps."""

    def __init__(self, relations: list[Atom]) -> None:
        self.of: dict[str, str] = {}  # by option
        self.closed_by = defaultdict[str, list[str]](list)  # by option
        self.done_with = defaultdict[str, list[str]](list)  # by the last unit that needs them
        rivals = defaultdict[str, list[str]](list)
        for _, earlier, later in (atom for atom in relations if atom[0] == "rules-out"):
            rivals[later].append(earlier)
        names, last_units = dict[tuple[str, ...], str](), {}
        for _, option, unit in (atom for atom in relations if atom[0] == "offered"):
            key = tuple(rivals[option])
            self.of[option], last_units[key] = names.setdefault(key, f"group_{len(names)}"), unit
        for key, group in names.items():
            for earlier in key:
                self.closed_by[earlier].append(group)
            if key:
                self.done_with[last_units[key]].append(group)


def _payments(cost: int) -> Iterator[ForcedStep]:
    for amount in PAYMENTS:
        times, cost = divmod(cost, amount)
        yield from [(f"pay_{amount}",)] * times
