"""Working out a network in compiled code. `values` has a byte for each proposition, and begins with the state."""

import numpy as np

from planner.gdl.reasoners.network import NO_LOOP, Bits, Circuit, Indices
from planner.jit.decorators import entry_point, inlined, jitable
from planner.mcts.simulator import mix
from planner.mcts.tree import Reals


@entry_point
def view(circuit: Circuit, values: Bits) -> None:
    """All that follows from the state alone."""
    for proposition in range(circuit.facts, circuit.propositions):
        values[proposition] = 0
    _sweep(circuit, values, 0, circuit.move_rules[0])


@entry_point
def make_move(circuit: Circuit, values: Bits, joint: Indices) -> None:
    """After `view`. The next state takes the place of this one, and is viewed in turn."""
    _do(circuit, values, joint)
    for fact in range(circuit.facts):
        values[fact] = values[circuit.facts + circuit.moves + fact]
    view(circuit, values)


@entry_point
def next_states(circuit: Circuit, values: Bits, joints: Indices, states: Bits) -> None:
    """After `view`: a row of `states` for each row of `joints`."""
    for row in range(len(joints)):
        scratch = values.copy()
        _do(circuit, scratch, joints[row])
        for fact in range(circuit.facts):
            states[row, fact] = scratch[circuit.facts + circuit.moves + fact]


@entry_point
def play_out(circuit: Circuit, values: Bits, seed: int, longest: int) -> int:
    """Random moves, until the game ends or a role has none. Returns how many were made."""
    joint, legal = np.empty(len(circuit.role_moves) - 1, np.int32), np.empty(circuit.moves + 1, np.int32)
    view(circuit, values)
    for made in range(longest):
        if values[circuit.terminal]:
            return made
        for role in range(len(joint)):
            count = 0
            for move in range(circuit.role_moves[role], circuit.role_moves[role + 1]):
                legal[count] = move
                count += values[2 * circuit.facts + circuit.moves + move]
            if count == 0:
                return made
            joint[role] = legal[mix(seed, made * len(joint) + role) % count]
        make_move(circuit, values, joint)
    return longest


@entry_point
def estimate_chances(circuit: Circuit, chances: Reals) -> None:
    """From those of the facts, as though all literals and rules were independent. A recursion gets one sweep."""
    for rule in range(circuit.move_rules[0]):
        chance = 1.0
        for place in range(circuit.starts[rule], circuit.starts[rule + 1]):
            literal = circuit.literals[place]
            chance *= 1 - chances[literal >> 1] if literal & 1 else chances[literal >> 1]
        chances[circuit.heads[rule]] += chance * (1 - chances[circuit.heads[rule]])


@jitable
def _do(circuit: Circuit, values: Bits, joint: Indices) -> None:
    for move in joint:
        values[circuit.facts + move] = 1
    for move in joint:
        _sweep(circuit, values, circuit.move_rules[move], circuit.move_rules[move + 1])
    _sweep(circuit, values, circuit.move_rules[circuit.moves], len(circuit.heads))


@jitable
def _sweep(circuit: Circuit, values: Bits, first: int, end: int) -> None:
    """A recursion's rules are gone through until they add nothing."""
    heads, loops = circuit.heads, circuit.loops
    rule, last_fired = int(first), -1
    while rule < end:
        if not values[heads[rule]] and _holds(circuit, values, rule):
            values[heads[rule]], last_fired = 1, rule
        if loops[rule] != NO_LOOP and last_fired >= loops[rule]:
            rule, last_fired = int(loops[rule]), -1
        else:
            rule += 1


@inlined
def _holds(circuit: Circuit, values: Bits, rule: int) -> bool:
    for place in range(circuit.starts[rule], circuit.starts[rule + 1]):
        literal = circuit.literals[place]
        if values[literal >> 1] == literal & 1:
            return False
    return True
