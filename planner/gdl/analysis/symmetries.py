"""Symmetries: ways to rename a game's facts and moves that leave its rules and its first state as they are.

They are the automorphisms of a coloured graph of the network, which igraph finds with BLISS.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from planner.gdl.analysis.gates import Gates
from planner.gdl.reasoners.network import Indices, Network

MOST_USED = 128  # by a search, which tries each on every state


@dataclass(frozen=True, eq=False)
class Symmetries:
    """Each is a permutation of the facts, followed by one of the moves, which are numbered on from the facts.

    Two count as one if they do the same to the `relevant` facts: those that change, and bear on the play.
    """

    generators: Indices
    relevant: list[int]
    order: int  # how many there are in all, with the one that changes nothing

    @cached_property
    def used(self) -> Indices:
        """All of them or, if they are too many, a group of them. The first changes nothing."""
        group, chosen = self._closure([]), list[Indices]()
        for generator in self.generators:
            if len(group) < len(larger := self._closure([*chosen, generator])) <= MOST_USED:
                group, chosen = larger, [*chosen, generator]
        return np.array(group)

    def _closure(self, generators: list[Indices]) -> list[Indices]:
        """It stops once it is too large."""
        group = [np.arange(self.generators.shape[1], dtype=np.int32)]
        seen = {group[0][self.relevant].tobytes()}
        for member in group:  # which grows
            for product in (member[generator] for generator in generators):
                if (effect := product[self.relevant].tobytes()) not in seen and len(group) <= MOST_USED:
                    seen.add(effect)
                    group.append(product)
        return group


@lru_cache(32)
def symmetries(network: Network) -> Symmetries:
    import igraph  # which is slow to load

    gates, width = Gates(network), len(network.facts) + len(network.moves)
    colours, edges = _graph(network, gates)
    graph = igraph.Graph(len(colours), edges, directed=True)
    bearing = set[int]()  # on what is legal, or on the result
    for output in range(network.circuit.terminal, network.legal(0) - 1, -1):
        bearing.update(() if output in bearing else graph.subcomponent(output, "in"))
    facts = (fact for fact in range(len(network.facts)) if fact in bearing)
    relevant = [fact for fact in facts if gates.definitions.get(network.next(fact)) != fact]
    found = np.array([each[:width] for each in graph.automorphism_group(color=colours)], np.int32).reshape(-1, width)
    if not len(found := found[(found[:, relevant] != relevant).any(axis=1)]):
        return Symmetries(found, relevant, 1)
    pinned = np.array(colours)
    pinned[relevant] = pinned.max() + 1 + np.arange(len(relevant))
    order = graph.count_automorphisms(color=colours) // graph.count_automorphisms(color=pinned.tolist())
    return Symmetries(found, relevant, order)


def _graph(network: Network, gates: Gates) -> tuple[list[int], list[tuple[int, int]]]:
    """The first vertices are the network's own propositions, and the rest are the gates that they need."""
    facts, moves = range(len(network.facts)), range(len(network.moves))
    kinds: list[Hashable] = [("true", held) for held in network.initial.tolist()]
    kinds += [("does", role) for role, _ in network.moves] + ["next"] * len(facts) + ["legal"] * len(moves)
    kinds += [*network.goals, "terminal"]
    edges = [(network.next(fact), fact) for fact in facts] + [(network.legal(m), network.does(m)) for m in moves]
    nodes, vertex = [*range(len(kinds))], {node: node for node in range(len(kinds))}
    for node in nodes:  # which grows
        gate = gates.gates.get(node)
        for source in sorted(gate.inputs) if gate else [gates.definitions[node]] if node in gates.definitions else []:
            if source not in vertex:
                vertex[source] = len(nodes)
                nodes.append(source)
                kinds.append(gates.gates[source].operator if source in gates.gates else "recursive")
            edges.append((vertex[source], vertex[node]))
    colours = {kind: colour for colour, kind in enumerate(dict.fromkeys(kinds))}
    return [colours[kind] for kind in kinds], edges
