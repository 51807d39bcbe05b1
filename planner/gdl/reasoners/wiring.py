"""From clingo's ground rules to a network: constants are folded in, the unused dropped, and the rest put in order."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from planner.gdl.reasoners.network import NO_LOOP, Circuit, Network
from planner.gdl.rules.description import DOES, GOAL, INIT, LEGAL, NEXT, TERMINAL, TRUE
from planner.gdl.rules.ground_rules import GroundRules

Flags = NDArray[np.bool_]
Indices = NDArray[Any]  # of any width


class Rules(NamedTuple):
    """Each literal has an entry in the last three."""

    heads: Indices
    rule: Indices
    atom: Indices
    negated: Flags

    def keeping(self, rules: Flags, literals: Flags | bool = True) -> "Rules":
        kept = rules[self.rule] & literals
        return Rules(self.heads[rules], (np.cumsum(rules) - 1)[self.rule[kept]], self.atom[kept], self.negated[kept])

    def per_rule(self, literals: Flags) -> Indices:
        """How many of these each rule has."""
        return np.bincount(self.rule[literals], minlength=len(self.heads))

    def uses(self, atoms: int) -> csr_array:
        """A graph from each head to the atoms of its bodies."""
        return csr_array((np.ones(len(self.atom), bool), (self.heads[self.rule], self.atom)), (atoms, atoms))


def wire(ground: GroundRules, roles: tuple[str, ...]) -> Network:
    atoms, place = ground.atoms, {role: number for number, role in enumerate(roles)}
    facts = sorted(atoms[INIT].keys() | atoms[NEXT].keys())
    moves, goals = (sorted((place[r], it) for r, it in atoms[each] if r in place) for each in (LEGAL, GOAL))
    named_moves, named_goals = ([(roles[role], it) for role, it in each] for each in (moves, goals))
    blocks = (TRUE, facts), (DOES, named_moves), (NEXT, facts), (LEGAL, named_moves), (GOAL, named_goals)
    fixed = [atoms[relation].get(key, 0) for relation, keys in (*blocks, (TERMINAL, [()])) for key in keys]
    inputs, outputs = len(facts) + len(moves), np.arange(len(facts) + len(moves), len(fixed))

    rules, size = _numbered(ground, np.array(fixed))
    rules = _folded(rules, size, inputs)
    needed = _reached(rules.uses(size), outputs) | (np.arange(size) < len(fixed))
    rules, number = rules.keeping(needed[rules.heads]), np.cumsum(needed) - 1
    rules = rules._replace(heads=number[rules.heads], atom=number[rules.atom])
    role_moves = np.searchsorted([role for role, _ in moves], np.arange(len(roles) + 1))
    circuit = _in_order(rules, int(needed.sum()), len(facts), role_moves, len(fixed) - 1)
    initial = np.array([fact in atoms[INIT] for fact in facts], np.uint8)
    return Network(circuit, roles, [fact for (fact,) in facts], moves, goals, initial)


def _numbered(ground: GroundRules, fixed: Indices) -> tuple[Rules, int]:
    """The `fixed` atoms come first, in that order. A 0 among them is one that clingo never met."""
    heads, literals = np.array(ground.heads, np.int64), np.array(ground.literals, np.int64)
    size = len(fixed) + 1 + int(np.concatenate([heads, abs(literals), fixed]).max())
    number = np.arange(len(fixed), size)
    number[fixed] = np.arange(len(fixed))
    return Rules(
        number[heads], np.repeat(np.arange(len(heads)), ground.lengths), number[abs(literals)], literals < 0
    ), size


def _folded(rules: Rules, size: int, inputs: int) -> Rules:
    """clingo folds in most constants, but not those that it learns of late."""
    while True:
        lengths = np.bincount(rules.rule, minlength=len(rules.heads))
        always, possible = np.zeros(size, bool), np.arange(size) < inputs
        always[rules.heads[lengths == 0]] = possible[rules.heads] = True
        known = (always | ~possible)[rules.atom]
        fails = rules.per_rule(known & (always[rules.atom] == rules.negated)) > 0
        useless = fails | (always[rules.heads] & (lengths > 0))
        if not (known.any() or useless.any()):
            return rules
        rules = rules.keeping(~useless, ~known)


def _reached(graph: csr_array, starts: Indices) -> Flags:
    return np.asarray(np.isfinite(dijkstra(graph, indices=starts, unweighted=True, min_only=True)))


def _in_order(rules: Rules, size: int, facts: int, role_moves: Indices, terminal: int) -> Circuit:
    moves, uses = int(role_moves[-1]), rules.uses(size)
    _, component = connected_components(uses, connection="strong")
    above = component[rules.heads[rules.rule]] - component[rules.atom]
    assert (above >= 0).all(), "SciPy numbers a component after all that it leads to"
    moving = _reached(uses.T.tocsr(), facts + np.arange(moves))
    needs_move = moving[rules.atom] & (rules.atom < facts + moves) & ~rules.negated
    filed = (rules.per_rule(needs_move) > 0) & (rules.per_rule(moving[rules.atom] & (rules.atom >= facts + moves)) == 0)
    run, place = np.where(filed, 1, 2 * moving[rules.heads]), component[rules.heads].astype(int)
    by_move = needs_move & filed[rules.rule]
    place[rules.rule[by_move]] = rules.atom[by_move] - facts
    key = run * size + place
    order = np.lexsort((rules.heads, key))

    key, recursive = key[order], (rules.per_rule(above == 0) > 0)[order]
    loops = np.full(len(order), NO_LOOP)
    loops[np.searchsorted(key, key[recursive], "right") - 1] = np.searchsorted(key, key[recursive])
    literal_order = np.argsort(np.argsort(order)[rules.rule], kind="stable")
    arrays = (
        rules.heads[order],
        np.concatenate([[0], np.cumsum(np.bincount(rules.rule, minlength=len(order))[order])]),
        (2 * rules.atom + rules.negated)[literal_order],
        loops,
        np.searchsorted(key, size + np.arange(moves + 1)),
        role_moves,
    )
    return Circuit(facts, moves, terminal, size, *(each.astype(np.int32) for each in arrays))
