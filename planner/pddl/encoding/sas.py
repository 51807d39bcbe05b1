"""A task in the form that Fast Downward's search reads.

Its own translator takes about a second to rediscover the ground actions and state variables of a subproblem, which is
twenty times as long as the search. We know both, so we only put the arguments into the domain's schemas.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from planner.pddl.encoding.domain import Atom, Schema, turn_domain
from planner.pddl.encoding.task import Task

# Atoms that agree in this many leading words exclude each other, and so are the values of one state variable.
KEY_WORDS = {"now": 1, "pending": 1, "settled": 1, "left": 2, "ruled-out": 2, "command-points": 1}
NONE = 0  # the value of a variable none of whose atoms holds

Binder = Callable[[Atom], Atom]


class _Facts(dict[Atom, tuple[int, int]]):
    """Each atom's variable and value, numbered as they are first met."""

    def __init__(self) -> None:
        self.variables: dict[Atom, int] = {}
        self.sizes: list[int] = []

    def __missing__(self, atom: Atom) -> tuple[int, int]:
        variable = self.variables.setdefault(atom[: KEY_WORDS[atom[0]]], len(self.sizes))
        self.sizes += [1] * (variable == len(self.sizes))
        self[atom] = variable, self.sizes[variable]
        self.sizes[variable] += 1
        return self[atom]


class _Grounder:
    """A schema's fluent literals, ready to be applied to many ground actions."""

    def __init__(self, schema: Schema) -> None:
        def fluent(atoms: list[Atom]) -> list[Binder]:
            return [schema.binder(atom) for atom in atoms if atom[0] in turn_domain().fluents]

        self.needs, self.forbids = fluent(schema.needs), fluent(schema.forbids)
        self.adds, self.deletes = fluent(schema.adds), fluent(schema.deletes)
        self.cost = schema.cost and schema.binder(schema.cost)
        self.sweeps = [
            (
                sweep,
                sweep.relation.index(sweep.variable),
                schema.binder(tuple(w for w in sweep.relation if w != sweep.variable)),
            )
            for sweep in schema.sweeps
        ]


@cache
def _grounder(action: str) -> _Grounder:
    return _Grounder(turn_domain().schemas[action])


def sas_text(task: Task) -> str:
    facts, related = _Facts(), _index(task.relations())
    initial, goal = dict(facts[atom] for atom in task.initial), [facts[atom] for atom in task.goal]
    operators = [_operator(action, task, facts, related) for action in task.actions]
    lines = ["begin_version\n3\nend_version\nbegin_metric\n1\nend_metric", str(len(facts.sizes))]
    for variable, size in enumerate(facts.sizes):
        lines += [f"begin_variable\nvar{variable}\n-1\n{size}", *["Atom fact()"] * size, "end_variable"]
    lines += [
        "0\nbegin_state",
        *(str(initial.get(variable, NONE)) for variable in range(len(facts.sizes))),
        "end_state",
    ]
    lines += [f"begin_goal\n{len(goal)}", *(f"{variable} {value}" for variable, value in goal), "end_goal"]
    return "\n".join([*lines, str(len(operators)), *operators, "0\n"])


def _index(relations: Iterable[Atom]) -> dict[tuple[int, Atom], list[str]]:
    """From a binary fact with one place left open, to what fills that place."""
    related: dict[tuple[int, Atom], list[str]] = defaultdict(list)
    for predicate, first, second in relations:
        related[1, (predicate, second)].append(first)
        related[2, (predicate, first)].append(second)
    return related


def _operator(action: Atom, task: Task, facts: _Facts, related: dict[tuple[int, Atom], list[str]]) -> str:
    """An atom that no earlier action adds is false, since the actions come in the order of play."""
    schema = _grounder(action[0])
    before = dict([facts[bind(action)] for bind in schema.needs])
    before.update((facts[atom][0], NONE) for bind in schema.forbids if (atom := bind(action)) in facts)
    after = {facts[bind(action)][0]: NONE for bind in schema.deletes}
    after.update([facts[bind(action)] for bind in schema.adds])
    for sweep, place, bind in schema.sweeps:
        for atom in ((sweep.predicate, each) for each in related.get((place, bind(action)), ())):
            if sweep.adds or atom in facts:
                variable, value = facts[atom]
                after[variable] = value if sweep.adds else NONE
    prevail = [f"{variable} {value}\n" for variable, value in before.items() if variable not in after]
    effects = [f"0 {variable} {before.get(variable, -1)} {value}\n" for variable, value in after.items()]
    cost = task.costs[schema.cost(action)] if schema.cost else 0
    body = f"{len(prevail)}\n{''.join(prevail)}{len(effects)}\n{''.join(effects)}"
    return f"begin_operator\n{' '.join(action)}\n{body}{cost}\nend_operator"
