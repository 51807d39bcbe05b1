"""Symmetries: ways to rename a game's facts and moves that leave its rules and its first state as they are.

They are the automorphisms of a coloured graph of the network, which igraph finds with BLISS.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import coo_array

from planner.gdl.analysis.gates import Gates
from planner.gdl.reasoners.network import Indices, Network

MOST_USED = 128  # by a search, which tries each on every state
# BLISS cannot be stopped, and takes minutes over thousands of things that can be swapped at will.
MOST_ALIKE, SINGLED_OUT, REFINEMENTS = 300, 64, 30


@dataclass(frozen=True, eq=False)
class Symmetries:
    """Each is a permutation of the facts, followed by one of the moves, which are numbered on from the facts.

    Two count as one if they do the same to the `relevant` facts: those that change, and bear on the play.
    """

    generators: Indices
    relevant: list[int]
    order: int | None  # how many there are in all, with the one that changes nothing. None if only some were sought.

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
    if too_many := len(alike := _interchangeable(colours, edges, width)) > MOST_ALIKE:
        colours = _pinned(colours, alike)
    graph = igraph.Graph(len(colours), edges, directed=True)
    bearing = set[int]()  # on what is legal, or on the result
    for output in range(network.circuit.terminal, network.legal(0) - 1, -1):
        bearing.update(() if output in bearing else graph.subcomponent(output, "in"))
    facts = (fact for fact in range(len(network.facts)) if fact in bearing)
    relevant = [fact for fact in facts if gates.definitions.get(network.next(fact)) != fact]
    generators = [each[:width] for each in graph.automorphism_group(color=colours)]
    found = np.array(generators, np.int32).reshape(len(generators), width)
    found = found[(found[:, relevant] != relevant).any(axis=1)]
    if too_many or not len(found):
        return Symmetries(found, relevant, None if too_many else 1)
    order = graph.count_automorphisms(color=colours) // graph.count_automorphisms(color=_pinned(colours, relevant))
    return Symmetries(found, relevant, order)


def _pinned(colours: list[int], vertices: Iterable[int]) -> list[int]:
    """With a colour of its own for each of these, so that no symmetry moves them."""
    own = {vertex: colour for colour, vertex in enumerate(vertices, max(colours) + 1)}
    return [own.get(vertex, colour) for vertex, colour in enumerate(colours)]


def _interchangeable(colours: list[int], edges: list[tuple[int, int]], width: int) -> list[int]:
    """The facts and moves that colour refinement cannot tell apart, even once enough are pinned to fix a board."""
    if width <= MOST_ALIKE:
        return []
    rng, size = np.random.default_rng(0), len(colours)
    links = coo_array((np.ones(len(edges), np.uint64), tuple(np.array(edges).T)), (size, size)).tocsr()
    refined = np.array(_pinned(colours, rng.choice(width, SINGLED_OUT, replace=False).tolist()))
    for _ in range(REFINEMENTS):
        own, ahead, behind = rng.integers(2**64, size=(3, refined.max() + 1), dtype=np.uint64)[:, refined]
        _, refined, sizes = np.unique(own + links @ ahead + links.T @ behind, return_inverse=True, return_counts=True)
        if len(alike := (sizes[refined[:width]] > 1).nonzero()[0].tolist()) <= MOST_ALIKE:
            break
    return list(alike)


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
