"""Counting a small game's states, and their classes under its symmetries."""

from typing import cast

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from planner.gdl.analysis.symmetries import symmetries
from planner.gdl.reasoners.compiled import NetworkReasoner
from planner.gdl.reasoners.reasoner import Reasoner, State

MOST_STATES = 100_000
# The count also gives up after a few seconds' work, measured so that it does not depend on the machine.
MOST_RULES_TRIED, RULES_PER_CALL, MOST_INTERPRETED_MOVES = 1_000_000_000, 400, 3000


def reachable_states(reasoner: Reasoner) -> list[State] | None:
    """None if there are too many."""
    states, seen, moves_left = [reasoner.initial], {reasoner.initial}, _most_moves(reasoner)
    for state in states:  # which grows
        for after in reasoner.successors(state):
            moves_left -= 1
            if after not in seen:
                seen.add(after)
                states.append(after)
            if len(states) > MOST_STATES or moves_left < 0:
                return None
    return states


def _most_moves(reasoner: Reasoner) -> int:
    if not isinstance(reasoner, NetworkReasoner):
        return MOST_INTERPRETED_MOVES
    circuit = reasoner.circuit
    filed_by_move = int(circuit.move_rules[-1] - circuit.move_rules[0])
    return MOST_RULES_TRIED // (len(circuit.heads) - filed_by_move + RULES_PER_CALL)


def count_classes(reasoner: NetworkReasoner, states: list[State]) -> int:
    """Of all the reachable states. A symmetry keeps the first state, so it turns each of these into another."""
    facts, numbers = len(reasoner.network.facts), {state: number for number, state in enumerate(states)}
    rows = np.frombuffer(b"".join(cast(list[bytes], states)), np.uint8).reshape(len(states), -1)
    bits, images = np.unpackbits(rows, axis=1, count=facts), list[int]()
    for generator in symmetries(reasoner.network).generators:
        images += (numbers[bytes(image)] for image in np.packbits(bits[:, generator[:facts]], axis=1))
    links = coo_array((np.ones(len(images)), (np.arange(len(images)) % len(states), images)), (len(states),) * 2)
    return int(connected_components(links, directed=False)[0])
