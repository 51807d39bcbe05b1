"""Playing by a network of propositions."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import cast

import numpy as np

from planner.games.playouts import Playout
from planner.games.simulator import LONGEST_PLAYOUT
from planner.gdl.reasoners import propagation
from planner.gdl.reasoners.network import Bits, Network
from planner.gdl.reasoners.reasoner import Reasoner, State, View
from planner.gdl.rules.description import Description

JOINT_MOVES_AT_ONCE = 1024


class NetworkReasoner(Reasoner):
    """A state is `bytes`, with a bit for each of the network's facts."""

    quick_sample = 2000

    def __init__(self, description: Description, network: Network) -> None:
        super().__init__(description)
        self.network, self.circuit, self.initial = network, network.circuit, packed(network.initial)
        self._numbers = {move: number for number, move in enumerate(network.moves)}
        self._viewed: tuple[State, Bits] = None, network.initial

    def number(self, role: int, move: str) -> int:
        return self._numbers[role, move]

    def bits(self, state: State) -> Bits:
        return self._holding(state)[: self.circuit.facts]

    def values(self, state: State) -> Bits:
        """Of every proposition, before any move. They are not to be changed."""
        viewed, values = self._viewed
        if viewed != state:
            values = self._holding(state)
            propagation.view(self.circuit, values)
            self._viewed = state, values
        return values

    def view(self, state: State) -> View:
        values, network = self.values(state), self.network
        legal: tuple[list[str], ...] = tuple([] for _ in self.roles)
        goals: tuple[list[int], ...] = tuple([] for _ in self.roles)
        for move in values[network.legal(0) : network.goal(0)].nonzero()[0].tolist():
            role, text = network.moves[move]
            legal[role].append(text)
        for goal in values[network.goal(0) : self.circuit.terminal].nonzero()[0].tolist():
            role, text = network.goals[goal]
            goals[role].append(self._goal(text))
            goals[role].sort()
        return View(bool(values[self.circuit.terminal]), legal, goals)

    def next(self, state: State, joint: Sequence[str]) -> State:
        values = self.values(state).copy()
        propagation.make_move(self.circuit, values, np.array([*map(self._numbers.get, enumerate(joint))], np.int32))
        after = packed(values[: self.circuit.facts])
        self._viewed = after, values
        return after

    def facts(self, state: State) -> list[str]:
        return [self.network.facts[fact] for fact in self.bits(state).nonzero()[0]]

    def possible_facts(self, state: State) -> list[str]:
        return self.network.facts

    def successors(self, state: State) -> Iterator[State]:
        values = self.values(state)
        if not values[self.circuit.terminal]:
            legal = values[self.network.legal(0) :]
            moves = (
                (legal[first:end].nonzero()[0] + first).tolist() for first, end in pairwise(self.circuit.role_moves)
            )
            joints = product(*moves)
            while batch := [*islice(joints, JOINT_MOVES_AT_ONCE)]:
                states = np.empty((len(batch), self.circuit.facts), np.uint8)
                propagation.next_states(self.circuit, values, np.array(batch, np.int32), states)
                yield from map(bytes, np.packbits(states, axis=1))

    def playout(self, state: State, seed: int) -> Playout:
        values = self._holding(state)
        moves = propagation.play_out(self.circuit, values, seed, LONGEST_PLAYOUT)
        end = packed(values[: self.circuit.facts])
        self._viewed = end, values
        if not (view := self.view(end)).terminal:
            self.legal(end, view)
            raise self.endless()
        return Playout(self.scores(end, view), moves)

    def _holding(self, state: State) -> Bits:
        return np.unpackbits(np.frombuffer(cast(bytes, state), np.uint8), count=self.circuit.propositions)


def packed(bits: Bits) -> bytes:
    return np.packbits(bits).tobytes()
