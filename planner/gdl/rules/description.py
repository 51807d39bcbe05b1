"""A game's rules as plain Datalog: each `or` has become several rules, and `not` stands only before a relation."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from planner.gdl.closure import closure
from planner.gdl.rules.kif import Sentence, Term, is_variable, refuse, text_of

MOST_ALTERNATIVES = 4096  # into which the `or`s of one rule may turn it
MOST_RULES = 200_000


class Relation(NamedTuple):
    name: str
    arity: int


ROLE, INIT, TRUE, NEXT = Relation("role", 1), Relation("init", 1), Relation("true", 1), Relation("next", 1)
LEGAL, DOES, GOAL = Relation("legal", 2), Relation("does", 2), Relation("goal", 2)
TERMINAL, DISTINCT = Relation("terminal", 0), Relation("distinct", 2)
OUTPUTS = (ROLE, INIT, NEXT, LEGAL, GOAL, TERMINAL)


class Literal(NamedTuple):
    relation: Relation
    arguments: tuple[Term, ...]
    positive: bool = True

    @property
    def binds(self) -> bool:
        """Whether it gives its variables their values."""
        return self.positive and self.relation != DISTINCT


class Rule(NamedTuple):
    head: Literal
    body: tuple[Literal, ...]
    line: int


@dataclass(frozen=True)
class Description:
    path: Path
    rules: tuple[Rule, ...]

    @cached_property
    def roles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text_of(rule.head.arguments[0]) for rule in self.defining(ROLE)))

    def defining(self, relation: Relation) -> list[Rule]:
        return [rule for rule in self.rules if rule.head.relation == relation]

    def depending_on(self, *relations: Relation) -> set[Relation]:
        """These, and all that is derived from them."""
        return _reached(relations, ((used, head) for head, used in self.uses))

    def without_unused(self) -> "Description":
        """That drops `base` and `input` too: the grounding finds its own, which cannot be wrong."""
        needed = _reached(OUTPUTS, self.uses)
        return Description(self.path, tuple(rule for rule in self.rules if rule.head.relation in needed))

    @cached_property
    def uses(self) -> set[tuple[Relation, Relation]]:
        """Each relation with each that its rules name."""
        return {(rule.head.relation, literal.relation) for rule in self.rules for literal in rule.body}


def _reached(starts: Iterable[Relation], edges: Iterable[tuple[Relation, Relation]]) -> set[Relation]:
    onward = defaultdict(list)
    for start, end in edges:
        onward[start].append(end)
    return closure(starts, onward.__getitem__)


def description_of(sentences: Iterable[Sentence], path: Path) -> Description:
    rules: list[Rule] = []
    for sentence in sentences:
        rules += _Reader(path, sentence.line).rules(sentence.term)
        if len(rules) > MOST_RULES:
            refuse(path, sentence.line, f"over the limit of {MOST_RULES:,} rules, counting each `or` as several.")
    return Description(path, tuple(rules))


class _Reader(NamedTuple):
    path: Path
    line: int

    def rules(self, term: Term) -> Iterator[Rule]:
        head, *conditions = term[1:] if isinstance(term, tuple) and term[0] == "<=" else [term]
        for body in self._all_of(conditions, True):
            yield Rule(self._literal(head, True), body, self.line)

    def _alternatives(self, term: Term, positive: bool) -> list[tuple[Literal, ...]]:
        name, *parts = (term,) if isinstance(term, str) else term
        if name == "not":
            if len(parts) != 1:
                refuse(self.path, self.line, f"`not` takes one condition, and has {len(parts)}. Check the brackets.")
            return self._alternatives(parts[0], not positive)
        if name not in ("and", "or"):
            return [(self._literal(term, positive),)]
        if (name == "and") == positive:
            return self._all_of(parts, positive)
        return [body for part in parts for body in self._alternatives(part, positive)]

    def _all_of(self, parts: list[Term], positive: bool) -> list[tuple[Literal, ...]]:
        choices = [self._alternatives(part, positive) for part in parts]
        if math.prod(map(len, choices)) > MOST_ALTERNATIVES:
            remedy = "Give some of them relations of their own."
            refuse(self.path, self.line, f"the `or`s here make over {MOST_ALTERNATIVES:,} rules. {remedy}")
        return [tuple(chain(*chosen)) for chosen in product(*choices)]

    def _literal(self, term: Term, positive: bool) -> Literal:
        if is_variable(term):
            refuse(self.path, self.line, f"{term} stands where a relation should. Check the brackets.")
        name, *arguments = (term,) if isinstance(term, str) else term
        return Literal(Relation(str(name), len(arguments)), tuple(arguments), positive)
