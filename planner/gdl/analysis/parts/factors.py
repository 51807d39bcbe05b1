"""Finds a game's factors: groups of facts that neither read each other nor are tied together by the moves."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from planner.gdl.analysis.parts.logic import Body, Logic, holds, literal_of, proposition_of
from planner.gdl.closure import closure

Menu = tuple[int, ...]  # the moves of one role that the clock allows at some time
LINE = 3  # the fewest groups that a goal names side by side if they are cells of one board
MOST_COMPARISONS = 20_000_000  # of a move in two groups. Past a few seconds' work, the game is taken to be one.


class Factor(NamedTuple):
    """Moves of one kind are legal under the same conditions on these facts, and do the same to them."""

    facts: frozenset[int]
    kinds: list[int]  # for each move
    legality: list[list[Body]]  # for each move, with no condition on another factor
    unconditional: set[int]  # the kinds that ask nothing of these facts

    def kinds_in(self, menu: Menu) -> Counter[int]:
        return Counter(self.kinds[move] for move in menu)


class Factoring:
    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self._varying = logic.resting_on(logic.played)
        self._legality = [logic.rules[legal] for legal in logic.legals]
        self._move_sets = _move_sets(logic)
        self._roles = {each: {logic.network.moves[it][0] for it in moves} for each, moves in self._move_sets.items()}
        self._made: dict[frozenset[int], Factor] = {}
        self.menus = sorted(set(self._menus()))  # at each time, one for each role
        # A `noop` that no rule names is not a choice among the factors.
        named = {move for move, does in enumerate(logic.does) if logic.readers[does]}
        self._choices = {tuple(sorted(named.intersection(menu))) for menus in self.menus for menu in menus} - {()}

        groups = self._reading_each_other()
        groups = self._joined_by_moves(groups) if comb(len(groups), 2) * len(logic.does) <= MOST_COMPARISONS else []
        if len(groups) > 1:
            groups = self._joined_by_moves(_merged(groups, self._lines(groups)))
        self.factors = [*filter(self._is_chosen, map(self._factor, groups))] if len(groups) > 1 else []

    def _menus(self) -> Iterator[tuple[Menu, ...]]:
        timing = [
            Body(each for each in body if proposition_of(each) not in self._varying)
            for bodies in self._legality
            for body in bodies
        ]
        owners = [move for move, bodies in enumerate(self._legality) for _ in bodies]
        conditions = Body().union(*timing)
        for true in {Body(each for each in conditions if holds(each, tick)) for tick in self.logic.ticks}:
            allowed = {move for move, body in zip(owners, timing, strict=True) if body <= true}
            yield tuple(tuple(move for move in moves if move in allowed) for moves in self.logic.role_moves)

    def _reading_each_other(self) -> list[frozenset[int]]:
        """If a move has one rule of legality, that may ask something of each factor. Several rules tie them."""
        logic = self.logic
        roots = [*map(logic.network.next, logic.played)]
        for legal, bodies in zip(logic.legals, self._legality, strict=True):
            roots += [legal] if len(bodies) > 1 else logic.reads[legal]
        links = defaultdict[int, set[int]](set)
        for head in logic.cone(roots):
            for read in logic.reads[head] & self._varying:
                links[head].add(read)
                links[read].add(head)
        for fact in logic.played:
            links[fact].add(logic.network.next(fact))
            links[logic.network.next(fact)].add(fact)
        groups, left = [], set(logic.played)
        while left:
            groups.append(frozenset(closure([min(left)], links.__getitem__) & left))
            left -= groups[-1]
        return groups

    def _joined_by_moves(self, groups: list[frozenset[int]]) -> list[frozenset[int]]:
        while len(groups) > 1:
            ties = [
                (one, other)
                for (one, first), (other, second) in combinations(enumerate(map(self._factor, groups)), 2)
                if not all(_independent(first, second, menu) for menu in self._choices)
            ]
            if not ties:
                break
            groups = _merged(groups, ties)
        return groups

    def _lines(self, groups: Sequence[frozenset[int]]) -> Iterator[Sequence[int]]:
        """The cells of a board may leave each other alone, but the lines or paths that win make them one game."""
        cone = self.logic.cone([*self.logic.goals, self.logic.terminal])
        sources = self.logic.sources(groups, cone)
        cells = {number for number, facts in enumerate(groups) if self._is_cell(self._factor(facts))}
        chosen = {number for number, facts in enumerate(groups) if self._is_chosen(self._factor(facts))}
        for body in (body for head in cone for body in self.logic.rules.get(head, ())):
            each_from = (sources[proposition_of(literal)] for literal in body)
            named = chosen.intersection(min(each) for each in each_from if len(each) == 1)
            yield sorted(named if LINE <= len(named) < len(chosen) else named & cells)
        for head in cone & self.logic.network.recursive():
            yield sorted(sources[head] & cells)

    def _is_chosen(self, factor: Factor) -> bool:
        return any(len(factor.kinds_in(menu)) > 1 for menu in self._choices)

    def _is_cell(self, factor: Factor) -> bool:
        """Of many moves, just one is made there."""
        splits = [sorted(kinds.values()) for menu in self._choices if len(kinds := factor.kinds_in(menu)) > 1]
        return all(split[:-1] == [1] and split[-1] > 1 for split in splits)

    def _factor(self, facts: frozenset[int]) -> Factor:
        if facts not in self._made:
            own = self.logic.resting_on(facts)
            foreign = {literal_of(each, value) for each in self._varying - own for value in (True, False)}
            legality = [[body - foreign for body in bodies] for bodies in self._legality]
            effects, numbers, kinds, unconditional = self._effects(facts), dict[Hashable, int](), [], set()
            for move, (role, _) in enumerate(self.logic.network.moves):
                asks = self.logic.legals[move] in own
                key = role, tuple(effects[move]), frozenset(legality[move] if asks else ())
                kinds.append(numbers.setdefault(key, len(numbers)))
                if not asks:
                    unconditional.add(kinds[-1])
            self._made[facts] = Factor(facts, kinds, legality, unconditional)
        return self._made[facts]

    def _effects(self, facts: Iterable[int]) -> dict[int, list[int]]:
        """The rules for these facts ask only if a move is among certain sets. For each move, those that it is in."""
        logic, triggers = self.logic, defaultdict[Hashable, set[int]](set)
        for head in logic.cone(map(logic.network.next, facts)) - self._move_sets.keys():
            for body in logic.rules.get(head, ()):
                asked = [literal for literal in body if proposition_of(literal) in self._move_sets]
                by_role = Counter(role for literal in asked for role in self._roles[proposition_of(literal)])
                for literal in asked:
                    # Rules that differ only in the move that they need of a role are one, for any of those moves.
                    moves = proposition_of(literal)
                    alone = literal == literal_of(moves) and all(by_role[role] == 1 for role in self._roles[moves])
                    triggers[(head, body - {literal}) if alone else literal].add(moves)
        effects = defaultdict[int, list[int]](list)
        for number, sets in enumerate({*map(frozenset, triggers.values())}):
            for move in set[int]().union(*map(self._move_sets.__getitem__, sets)):
                effects[move].append(number)
        return effects


def _move_sets(logic: Logic) -> dict[int, set[int]]:
    """The propositions that say only that one of some moves is made."""
    moves = {Body([literal_of(does)]): move for move, does in enumerate(logic.does)}
    found = {does: {move} for move, does in enumerate(logic.does)}
    for head, bodies in logic.rules.items():
        if head > logic.terminal and all(body in moves for body in bodies):
            found[head] = {moves[body] for body in bodies}
    return found


def _independent(first: Factor, second: Factor, menu: Menu) -> bool:
    """Either any move in one goes with any in the other, or each move is made in one and waits in the other."""
    pairs = {(first.kinds[move], second.kinds[move]) for move in menu}
    firsts, seconds = map(set, zip(*pairs, strict=True))
    if len(pairs) == len(firsts) * len(seconds):
        return True
    if len(pairs) == 2:  # two moves that differ in both, so that neither can be told for a wait
        return False
    for wait in firsts & first.unconditional:
        meanwhile = {other for own, other in pairs if own != wait}
        if len(meanwhile) == 1 and meanwhile <= second.unconditional:
            return True
    return False


def _merged(groups: Sequence[frozenset[int]], ties: Iterable[Sequence[int]]) -> list[frozenset[int]]:
    joined = DisjointSet(range(len(groups)))
    for tie in ties:
        for other in tie[1:]:
            joined.merge(tie[0], other)
    return sorted((frozenset[int]().union(*(groups[each] for each in subset)) for subset in joined.subsets()), key=min)
