"""Projection, which splits a rule so that it grounds smaller.

"A piece stays on a cell that the move does not touch" has an instance for each move, cell and piece. With "the move
does not touch this cell" as a relation of its own, it has one for each move and cell, and one for each cell and piece.
"""

from collections.abc import Iterable, Iterator

from planner.gdl.rules.description import DOES, Description, Literal, Relation, Rule
from planner.gdl.rules.kif import variables


def projected(description: Description) -> Description:
    moving = description.depending_on(DOES)
    rules = (part for number, rule in enumerate(description.rules) for part in _split(rule, number, moving))
    return Description(description.path, tuple(rules))


def _split(rule: Rule, number: int, moving: set[Relation]) -> Iterator[Rule]:
    in_head = _variables([rule.head])
    move = _joined_to_the_move(rule, in_head)
    rest = [literal for literal in rule.body if literal not in move]
    shared = _variables(move) & in_head
    if shared in (in_head, _variables(move)) or any(literal.relation in moving for literal in rest):
        yield rule
        return
    # No user's name has a space in it.
    binding = [literal for literal in rest if literal.binds]
    domain, part = _literal(f"domain {number}", shared & _variables(binding)), _literal(f"part {number}", shared)
    if domain.arguments:
        yield Rule(domain, tuple(binding), rule.line)
        move.append(domain)
    yield Rule(part, tuple(move), rule.line)
    yield Rule(rule.head, (*rest, part), rule.line)


def _joined_to_the_move(rule: Rule, in_head: set[str]) -> list[Literal]:
    """The `does`, and the conditions that are tied to it by variables which the head lacks."""
    found = [literal for literal in rule.body if literal.relation == DOES and literal.positive]
    for literal in found:  # which grows
        local = _variables([literal]) - in_head
        found += [other for other in rule.body if other not in found and local & _variables([other])]
    return found


def _variables(literals: Iterable[Literal]) -> set[str]:
    return {name for literal in literals for name in variables(literal.arguments)}


def _literal(name: str, names: set[str]) -> Literal:
    return Literal(Relation(name, len(names)), tuple(sorted(names)))
