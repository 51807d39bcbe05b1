"""A task as a PDDL problem file for `turn.pddl`, or for one of its plainer forms."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from planner.pddl.encoding.domain import Atom
from planner.pddl.encoding.forms import ORIGINAL, Form, wrapped
from planner.pddl.encoding.rewriting import Rewriting
from planner.pddl.encoding.task import Task, option_name
from planner.pddl.model.choices import HUNDREDTHS, Option
from planner.pddl.solvers.engines import step_text
from planner.rules.actions import ACTIONS_BY_NUMBER, goes_to_a_place


def problem_text(task: Task, form: Form = ORIGINAL, name: str = "one-turn") -> str:
    """The static facts are exactly those that the task's ground actions need."""
    rewriting, domain = Rewriting(task, form), form.domain
    objects = _objects(rewriting)
    facts = dict.fromkeys(atom for atom in task.relations() if not (form.strips and atom[0] == "rules-out"))
    for action_name, actions in groupby(rewriting.actions, key=lambda action: action[0]):
        schema = domain.schemas[action_name]
        binders = [schema.binder(atom) for atom in schema.needs if atom[0] not in domain.fluents]
        facts.update((bind(action), None) for action in actions for bind in binders)
    options = [option for offered in task.offered for option in offered]
    lines = [
        f"; A plan's value in points is ({task.ceiling} - cost) / {HUNDREDTHS}.",
        f"(define (problem {name}) (:domain {domain.name})",
        "  (:objects",
        *(wrapped([*names, "-", kind]) for kind, names in objects.items()),
        "  )",
        "  (:init",
        wrapped(map(step_text, rewriting.initial)),
        *_option_lines(task, form, options, facts),
        *(
            wrapped(map(step_text, atoms))
            for _, atoms in groupby(sorted(facts, key=lambda atom: atom[0]), lambda a: a[0])
        ),
        *(() if form.constant_costs else _cost_lines(task, objects)),
        "    (= (total-cost) 0))",
        f"  (:goal (and {' '.join(map(step_text, task.goal))}))",
        "  (:metric minimize (total-cost)))",
    ]
    return "\n".join(lines) + "\n"


def _objects(rewriting: Rewriting) -> dict[str, list[str]]:
    task, schemas = rewriting.task, rewriting.form.domain.schemas
    turn, kinds = task.subproblem.turn, dict.fromkeys(task.words.units, "unit")
    kinds |= {name: target.kind for name, target in zip(task.words.targets, turn.targets, strict=True)}
    kinds |= {atom[-1]: "stage" if atom[0] == "now" else "amount" for atom in task.initial + task.goal if atom[1:]}
    kinds |= dict.fromkeys(rewriting.groups.of.values(), "option_group")
    for action in rewriting.actions:
        for name, kind in zip(action[1:], schemas[action[0]].types.values(), strict=True):
            if kinds.get(name, "stage") == "stage":  # which may yet prove to be a kind of stage
                kinds[name] = kind
    objects = defaultdict(list)
    for name, kind in kinds.items():
        objects[kind].append(name)
    objects["amount"].sort(key=lambda name: (len(name), name))
    return {kind: names for kind, names in objects.items() if names}


def _option_lines(task: Task, form: Form, options: list[Option], facts: dict[Atom, None]) -> Iterable[str]:
    """A line for each option, with the facts about it, which are taken out of `facts`."""
    about: dict[str, list[Atom]] = {option_name(option): [] for option in options}
    for atom in [atom for atom in facts if atom[1] in about and atom[0] != "rules-out"]:
        about[atom[1]].append(atom)
        del facts[atom]
    for option in options:
        name, command = option_name(option), option.command
        if option.action == "move":
            where = ACTIONS_BY_NUMBER[command.action].name.lower() if command else "stay"
            where += f" to ({command.x}, {command.y})" if command and goes_to_a_place(command.action) else ""
            yield f"\n    ; {task.words.units[option.unit]}: {where}"
        regret = "" if form.constant_costs else f" (= (regret {name}) {task.costs['regret', name]})"
        yield f"    {' '.join(map(step_text, about[name]))}{regret}"
    yield ""


def _cost_lines(task: Task, objects: dict[str, list[str]]) -> Iterable[str]:
    """Every term gets a value, used or not: unified-planning refuses a problem with undefined ones."""
    for function in ("overkill", "shortfall"):
        for target in task.words.targets:
            terms = ((function, target, amount) for amount in objects.get("amount", ()))
            yield wrapped(f"(= {step_text(term)} {task.costs.get(term, 0)})" for term in terms)
