"""A network as gates in a normal form, which hides how its author happened to split the rules into relations."""

from collections import defaultdict
from typing import Literal, NamedTuple

from planner.gdl.reasoners.network import Network

Operator = Literal["and", "or", "not"]


class Gate(NamedTuple):
    operator: Operator
    inputs: frozenset[int]


class Gates:
    """No `and` feeds an `and`, nor an `or` an `or`, and no two gates are alike.

    They are numbered after the propositions. `definitions` has the gate of each proposition that is kept: GDL's own,
    and those in a recursion.
    """

    def __init__(self, network: Network) -> None:
        circuit = network.circuit
        self.gates: dict[int, Gate] = {}
        self._numbers: dict[Gate, int] = {}
        self._first = circuit.propositions
        self._bodies = defaultdict[int, list[list[int]]](list)
        for head, body in network.rules():
            self._bodies[head].append(body)
        heads, kept = circuit.heads.tolist(), {*range(circuit.terminal + 1), *network.recursive()}
        self._nodes = {proposition: proposition for proposition in kept}
        for head in reversed(dict.fromkeys(reversed(heads))):  # by its last rule, so after all that it needs
            if head not in kept:
                self._nodes[head] = self._definition(head)
        self.definitions = {head: self._definition(head) for head in sorted(kept) if head in self._bodies}

    def _definition(self, head: int) -> int:
        return self._gate("or", [self._gate("and", [*map(self._literal, body)]) for body in self._bodies[head]])

    def _literal(self, literal: int) -> int:
        node = self._nodes[literal >> 1]
        return self._negation(node) if literal & 1 else node

    def _negation(self, node: int) -> int:
        if (gate := self.gates.get(node)) and gate.operator == "not":
            return min(gate.inputs)
        return self._number(Gate("not", frozenset([node])))

    def _gate(self, operator: Operator, nodes: list[int]) -> int:
        inputs = set[int]()
        for node in nodes:
            gate = self.gates.get(node)
            inputs.update(gate.inputs if gate and gate.operator == operator else [node])
        return inputs.pop() if len(inputs) == 1 else self._number(Gate(operator, frozenset(inputs)))

    def _number(self, gate: Gate) -> int:
        number = self._numbers.setdefault(gate, self._first + len(self._numbers))
        self.gates[number] = gate
        return number
