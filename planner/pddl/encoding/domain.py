"""The action schemas of `turn.pddl`, read from the file itself."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import resources
from operator import itemgetter
from typing import Any

from fast_downward.translate.pddl_parser.lisp_parser import parse_nested_list

from planner.pddl.encoding.names import words_of
from planner.pddl.solvers.requirements import for_classical_planners

Atom = tuple[str, ...]  # a predicate, function or action, and then its arguments


@dataclass(frozen=True)
class Sweep:
    """`(forall (?x) (when (relation ...) (predicate ?x)))`, where the relation is static."""

    relation: Atom
    variable: str
    predicate: str
    adds: bool
    source: list[Any]


class Schema:
    """Only as much of PDDL as the domain uses."""

    def __init__(self, definition: list[Any]) -> None:
        self.name, keys = definition[1], dict(zip(definition[2::2], definition[3::2], strict=True))
        self.types = _typed(keys[":parameters"])
        self.parameters = list(self.types)
        conditions, effects = keys[":precondition"][1:], keys[":effect"][1:]
        self.needs, self.forbids = _literals(conditions)
        self.adds, self.deletes = _literals([each for each in effects if each[0] not in ("forall", "increase")])
        self.sweeps = [_sweep(effect) for effect in effects if effect[0] == "forall"]
        terms = (effect[2] for effect in effects if effect[0] == "increase" and isinstance(effect[2], list))
        self.cost = next(map(tuple, terms), None)  # the function that gives it

    def binder(self, atom: Atom) -> Callable[[Atom], Atom]:
        """A function from a ground action of this schema to the ground atom."""
        head, places = atom[:1], [1 + self.parameters.index(word) for word in atom[1:]]
        if len(places) < 2:
            span = slice(places[0], places[0] + 1) if places else slice(0)
            return lambda action: head + action[span]
        pick = itemgetter(*places)
        return lambda action: head + pick(action)


class Domain:
    def __init__(self, text: str) -> None:
        self.text, self.words = text, words_of(text)
        _, (_, self.name), *self.sections = parse_nested_list(text.splitlines())
        self.schemas = {section[1]: Schema(section) for section in self.sections if section[0] == ":action"}
        self.fluents = {atom[0] for schema in self.schemas.values() for atom in schema.adds}
        self.fluents |= {sweep.predicate for schema in self.schemas.values() for sweep in schema.sweeps}


@cache
def turn_domain() -> Domain:
    return Domain(for_classical_planners(resources.files("planner.domains").joinpath("turn.pddl").read_text("utf-8")))


def _typed(words: list[str]) -> dict[str, str]:
    return {word: words[words.index("-", at) + 1] for at, word in enumerate(words) if word.startswith("?")}


def _literals(literals: list[Any]) -> tuple[list[Atom], list[Atom]]:
    positive = [tuple(literal) for literal in literals if literal[0] != "not"]
    return positive, [tuple(literal[1]) for literal in literals if literal[0] == "not"]


def _sweep(forall: list[Any]) -> Sweep:
    _, (variable, *_), (_, relation, effect) = forall
    adds = effect[0] != "not"
    return Sweep(tuple(relation), variable, (effect if adds else effect[1])[0], adds, forall)
