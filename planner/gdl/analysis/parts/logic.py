"""A network's rules in a form that is easy to question, without the dependencies that only seem to be there."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from planner.gdl.closure import closure
from planner.gdl.reasoners import propagation
from planner.gdl.reasoners.compiled import NetworkReasoner
from planner.gdl.reasoners.network import Bits
from planner.gdl.rules.kif import term_of

Body = frozenset[int]  # literals, as in a `Circuit`
LONGEST_CLOCK = 1000


def literal_of(proposition: int, value: object = True) -> int:
    return 2 * proposition + (not value)


def negation(literal: int) -> int:
    return literal ^ 1


def proposition_of(literal: int) -> int:
    return literal >> 1


def holds(literal: int, values: Bits) -> bool:
    return bool(values[literal >> 1] != literal & 1)


class Logic:
    """`facts` are those that bear on the game. Of them the `clock` runs whatever is played, and the rest are `played`.

    `ticks` has the propositions' values after each number of moves, until the clock repeats itself. Only those that
    rest on the clock alone mean anything there.
    """

    def __init__(self, reasoner: NetworkReasoner) -> None:
        self.reasoner, self.network = reasoner, reasoner.network
        network, circuit = self.network, self.network.circuit
        self.terminal, self.size = circuit.terminal, circuit.propositions
        self.role_moves = [range(*ends) for ends in pairwise(circuit.role_moves.tolist())]
        self.does = range(network.does(0), network.next(0))
        self.legals = range(network.legal(0), network.goal(0))
        self.goals = range(network.goal(0), self.terminal)

        self.rules: dict[int, list[Body]] = defaultdict(list)
        for head, body in network.rules():
            self.rules[head].append(frozenset(body))
        self._index()
        moving = self.resting_on(self.does) - {*self.does}
        self._drop_repeated_conditions(moving)
        for head in moving:
            self.rules[head] = self._without_any_move(self.rules[head])
        self._index()

        needed = closure([*self.legals, *self.goals, self.terminal], self._causes)
        self.facts = {fact for fact in range(circuit.facts) if fact in needed}
        self.played = self.facts & closure(self.does, self._effects)
        self.clock = self.facts - self.played
        self.ticks = self._run_clock()

    def cone(self, propositions: Iterable[int]) -> set[int]:
        """All that they are worked out from, in one state."""
        return closure(propositions, self.reads.__getitem__)

    def resting_on(self, propositions: Iterable[int]) -> set[int]:
        return closure(propositions, self.readers.__getitem__)

    def sources(self, groups: Sequence[Collection[int]], among: set[int]) -> Mapping[int, set[int]]:
        """For each proposition of a cone, the groups of facts on which it rests."""
        found = defaultdict[int, set[int]](set)
        for number, facts in enumerate(groups):
            for proposition in closure(facts, lambda each: self.readers[each] & among):
                found[proposition].add(number)
        return found

    def rival_facts(self) -> list[tuple[int, ...]]:
        """Played facts that differ in one argument, or from one on, and of which just one is true at first."""
        groups = defaultdict[object, list[int]](list)
        for fact in sorted(self.played):
            if isinstance(term := term_of(self.network.facts[fact]), tuple):
                for place in range(1, len(term)):
                    groups[term[:place], term[place + 1 :]].append(fact)
                    groups[term[:place], None].append(fact)
        return sorted({tuple(group) for group in groups.values() if self.network.initial[group].sum() == 1})

    def names(self, facts: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.network.facts[fact] for fact in sorted(facts))

    def viewed(self, facts: Iterable[int]) -> Bits:
        """The values in the state where just these are true."""
        values = np.zeros(self.size, np.uint8)
        values[[*facts]] = 1
        propagation.view(self.network.circuit, values)
        return values

    def after(self, values: Bits, joint: Sequence[int]) -> Bits:
        values = values.copy()
        propagation.make_move(self.network.circuit, values, np.array(joint, np.int32))
        return values

    def _index(self) -> None:
        self.reads = [set[int]() for _ in range(self.size)]
        self.readers = [set[int]() for _ in range(self.size)]
        for head, bodies in self.rules.items():
            self.reads[head] = set(map(proposition_of, Body().union(*bodies)))
            for proposition in self.reads[head]:
                self.readers[proposition].add(head)

    def _causes(self, proposition: int) -> Iterable[int]:
        return [self.network.next(proposition)] if proposition < self.does.start else self.reads[proposition]

    def _effects(self, proposition: int) -> Iterable[int]:
        fact = proposition - self.network.next(0)
        return [fact] if 0 <= fact < self.does.start else self.readers[proposition]

    def _drop_repeated_conditions(self, moving: set[int]) -> None:
        """A rule that was split to ground smaller asks again, over a whole row of facts, what its users ask of one."""
        for head in sorted(each for each in moving if each > self.terminal):
            users = [
                body
                for reader in self.readers[head]
                for body in self.rules[reader]
                if literal_of(head) in body or literal_of(head, False) in body
            ]
            for condition in sorted(self.reads[head] - moving):
                ways = self.rules.get(condition, ())
                if ways and all(any(way <= body for way in ways) for body in users):
                    self.rules[head] = [body - {literal_of(condition)} for body in self.rules[head]]

    def _without_any_move(self, bodies: list[Body]) -> list[Body]:
        """A role always makes some move, so a rule that holds for each of its moves depends on none."""
        for moves in self.role_moves:
            if len(bodies) >= len(moves):
                does = {literal_of(self.network.does(move)) for move in moves}
                rests = Counter(body - does for body in set(bodies) if len(body & does) == 1)
                if free := [rest for rest, count in rests.items() if count == len(moves)]:
                    bodies = free + [body for body in bodies if not any(rest <= body for rest in free)]
        return bodies

    def _run_clock(self) -> list[Bits]:
        ticks, clock = dict[bytes, Bits](), sorted(self.clock)
        values = self.viewed(self.network.initial.nonzero()[0])
        while (reading := values[clock].tobytes()) not in ticks:
            if len(ticks) == LONGEST_CLOCK:  # too long to list, so nothing is assumed of it
                self.played, self.clock = self.facts, set()
                return [values]
            ticks[reading] = values
            values = self.after(values, [moves[0] for moves in self.role_moves if moves])
        return [*ticks.values()]
