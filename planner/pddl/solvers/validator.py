"""Follows a plan step by step, in any task that Fast Downward reads: unified-planning cannot read axioms."""

import contextlib
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from fast_downward.translate import options, pddl
from fast_downward.translate.pddl_parser import lisp_parser, parsing_functions

from planner.errors import InputError
from planner.pddl.solvers.engines import step_text
from planner.pddl.solvers.faults import FaultyPddl, pddl_text, require_declared_types, traced
from planner.pddl.solvers.requirements import for_classical_planners

Fact = tuple[str, ...]
Binding = dict[str, str]


class InvalidPlan(InputError):
    """A step cannot be taken, or the goal is not reached."""


def plan_cost(domain: str, problem: str, steps: Sequence[Fact]) -> int:
    """The cost of a valid plan; with no metric, its length."""
    task = _parsed(for_classical_planners(pddl_text("domain", domain)), pddl_text("problem", problem))
    world, cost = _World(task), 0
    for number, step in enumerate(steps, start=1):
        try:
            cost += world.take(step)
        except InvalidPlan as fault:
            raise InvalidPlan(f"step {number}, {step_text(step)}: {fault}") from None
    if unmet := world.unmet(task.goal, {}):
        raise InvalidPlan(f"after its last step, the goal still needs {unmet}")
    return cost


def fault_in(domain: str, problem: str, steps: Sequence[Fact]) -> str | None:
    """None if the plan is valid."""
    try:
        plan_cost(domain, problem, steps)
    except InvalidPlan as fault:
        return f"{fault}."
    return None


def _parsed(domain: str, problem: str) -> Any:
    options.set_options(["domain.pddl", "problem.pddl", "--keep-no-ops"])  # the parser reads them, but not the files
    try:
        with contextlib.redirect_stderr(io.StringIO()):  # its warnings
            task = parsing_functions.parse_task(
                *(lisp_parser.parse_nested_list(text.split("\n")) for text in (domain, problem))
            )
    except (SystemExit, Exception) as error:  # it crashes on faults that it does not expect
        raise traced(str(error), domain, problem) from None
    if {each.type_name for each in task.objects} - {kind.name for kind in task.types}:
        require_declared_types(domain, problem)
    return task


class _World:
    def __init__(self, task: Any) -> None:
        self.task, self.strata = task, _strata(task.axioms)
        self.objects: dict[str, list[str]] = defaultdict(list)
        above = {kind.name: kind.supertype_names for kind in task.types}
        for each in task.objects:
            for kind in {each.type_name, "object", *above.get(each.type_name, ())}:
                self.objects[kind].append(each.name)
        self.facts = {_ground(each, {}) for each in task.init if isinstance(each, pddl.Atom)}
        self.facts |= {(kind.get_predicate_name(), name) for kind in task.types for name in self.objects[kind.name]}
        numbers = (each for each in task.init if isinstance(each, pddl.Assign))
        self.numbers = {(each.fluent.symbol, *each.fluent.args): each.expression.value for each in numbers}
        self._derive()

    def take(self, step: Fact) -> int:
        name, *arguments = step
        action = next((each for each in self.task.actions if each.name == name), None)
        if action is None:
            raise InvalidPlan(f"the domain has no action '{name}'")
        if len(arguments) != len(action.parameters):
            raise InvalidPlan(f"'{name}' takes {len(action.parameters)} arguments")
        binding = {}
        for parameter, argument in zip(action.parameters, arguments, strict=True):
            if argument not in self.objects[parameter.type_name]:
                raise InvalidPlan(f"the problem has no {parameter.type_name} '{argument}'")
            binding[parameter.name] = argument
        if unmet := self.unmet(action.precondition, binding):
            raise InvalidPlan(f"it needs {unmet}")
        changes = [
            (effect.literal.negated, _ground(effect.literal, each))
            for effect in action.effects
            for each in self._bindings(effect.parameters, binding)
            if self._holds(effect.condition, each)
        ]
        self.facts -= {fact for deleted, fact in changes if deleted}
        self.facts |= {fact for deleted, fact in changes if not deleted}
        self._derive()
        return self._cost(action, binding)

    def unmet(self, condition: Any, binding: Binding) -> str | None:
        """The first part of the condition that is false."""
        if self._holds(condition, binding):
            return None
        if isinstance(condition, pddl.Literal):
            text = step_text(_ground(condition, binding))
            return f"(not {text})" if condition.negated else text
        if isinstance(condition, pddl.Conjunction | pddl.UniversalCondition):
            bindings = self._bindings(getattr(condition, "parameters", ()), binding)
            return next(filter(None, (self.unmet(part, each) for each in bindings for part in condition.parts)))
        return "one of the alternatives of an 'or', 'imply' or 'exists'"

    def _holds(self, condition: Any, binding: Binding) -> bool:
        if isinstance(condition, pddl.Literal):
            return bool((_ground(condition, binding) in self.facts) != condition.negated)
        needs_all = isinstance(condition, pddl.Conjunction | pddl.UniversalCondition | pddl.Truth)
        bindings = self._bindings(getattr(condition, "parameters", ()), binding)
        return (all if needs_all else any)(self._holds(part, each) for each in bindings for part in condition.parts)

    def _bindings(self, parameters: Sequence[Any], binding: Binding) -> Iterator[Binding]:
        names = [each.name for each in parameters]
        for chosen in product(*(self._of_type(each.type_name) for each in parameters)):
            yield binding | dict(zip(names, chosen, strict=True))

    def _of_type(self, kind: str | list[str]) -> list[str]:
        """A list is `(either one other)`."""
        return self.objects[kind] if isinstance(kind, str) else [name for k in kind[1:] for name in self.objects[k]]

    def _derive(self) -> None:
        if derived := {axiom.name for axiom in self.task.axioms}:
            self.facts = {fact for fact in self.facts if fact[0] not in derived}
        for axioms in self.strata:
            known = -1
            while known < len(self.facts):
                known = len(self.facts)
                for axiom in axioms:
                    for binding in self._bindings(axiom.parameters, {}):
                        fact = (axiom.name, *binding.values())
                        if fact not in self.facts and self._holds(axiom.condition, binding):
                            self.facts.add(fact)

    def _cost(self, action: Any, binding: Binding) -> int:
        if not self.task.use_min_cost_metric or action.cost is None:
            return int(not self.task.use_min_cost_metric)
        amount = action.cost.expression
        if isinstance(amount, pddl.NumericConstant):
            return int(amount.value)
        term = (amount.symbol, *(binding.get(name, name) for name in amount.args))
        if term not in self.numbers:
            raise InvalidPlan(f"the problem gives no value for its cost, {step_text(term)}")
        return int(self.numbers[term])


def _ground(literal: Any, binding: Binding) -> Fact:
    return literal.predicate, *(binding.get(name, name) for name in literal.args)


def _literals(condition: Any) -> Iterator[Any]:
    if isinstance(condition, pddl.Literal):
        yield condition
    for part in condition.parts:
        yield from _literals(part)


def _strata(axioms: Sequence[Any]) -> list[list[Any]]:
    """A derived predicate must be settled before any axiom that negates it."""
    levels = {axiom.name: 0 for axiom in axioms}
    uses = [(axiom.name, each) for axiom in axioms for each in _literals(axiom.condition) if each.predicate in levels]
    while raised := [(name, each) for name, each in uses if levels[name] < levels[each.predicate] + each.negated]:
        name, literal = raised[0]
        levels[name] = levels[literal.predicate] + literal.negated
        if levels[name] > len(levels):
            raise FaultyPddl(f"the derived predicate '{name}' depends on its own negation. Break the cycle.", "domain")
    return [[axiom for axiom in axioms if levels[axiom.name] == level] for level in sorted(set(levels.values()))]
