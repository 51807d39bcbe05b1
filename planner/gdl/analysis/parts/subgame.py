"""A part of a game as a game of its own, on a network of its own."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from planner.gdl.analysis.parts.logic import Body, Logic, holds, literal_of, proposition_of
from planner.gdl.game import GdlGame, TurnTakingGdlGame
from planner.gdl.reasoners.compiled import NetworkReasoner, packed
from planner.gdl.reasoners.network import Bits
from planner.gdl.reasoners.wiring import wire
from planner.gdl.rules.description import DOES, GOAL, INIT, LEGAL, NEXT, TERMINAL, TRUE, Relation
from planner.gdl.rules.ground_rules import GroundRules

Goals = Mapping[tuple[int, str], Sequence[Body]]  # the rules for each role and value
Move = tuple[int, str]  # with its role


@dataclass(frozen=True, eq=False)
class Subgame:
    game: GdlGame  # where the part begins
    moves: Mapping[Move, str]  # what each of the whole game's moves is called here
    end: int  # a literal of the whole game's network

    def is_over(self, whole: GdlGame) -> bool:
        return holds(self.end, cast(NetworkReasoner, whole.reasoner).values(whole.state))

    def seen_from(self, whole: GdlGame) -> GdlGame:
        """The part as it stands in a position of the whole game."""
        true = set(whole.facts())
        facts = self.game.reasoner.possible_facts(self.game.state)
        return self.game.at(packed(np.array([fact in true for fact in facts], np.uint8)))


def subgame(
    logic: Logic,
    *,
    start: Bits,
    facts: Collection[int],
    moves: Mapping[tuple[int, ...], Sequence[Body]],
    goals: Goals,
    end: int,
) -> Subgame:
    """All other facts stay as at the `start`. Each key of `moves` has moves that are one here, with its legality."""
    network, program = logic.network, _Program(logic.size)
    for head in logic.rules:
        program.define(head, logic.rules[head])
    for fact in logic.facts.difference(facts):
        program.define(fact, [Body()] * int(start[fact]))
    for fact in facts:
        name = network.facts[fact]
        program.name(TRUE, fact, name)
        program.name(NEXT, network.next(fact), name)
        if start[fact]:
            program.name(INIT, fact, name)
    for (move, *_), bodies in moves.items():
        role, text = network.moves[move]
        program.name(DOES, network.does(move), network.roles[role], text)
        program.name(LEGAL, program.new(bodies), network.roles[role], text)
    for (role, value), bodies in goals.items():
        program.name(GOAL, program.new(bodies), network.roles[role], value)
    program.name(TERMINAL, program.new([Body([end])]))

    reasoner = NetworkReasoner(logic.reasoner.description, wire(program.ground, network.roles))
    names = {network.moves[move]: network.moves[alike[0]][1] for alike in moves for move in alike}
    return Subgame(TurnTakingGdlGame(reasoner, [None] * len(network.roles)), names, end)


class _Program:
    """Ground rules as clingo would give them, with atoms numbered from 1."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._heads, self._lengths, self._literals = list[int](), list[int](), list[int]()
        relations = TRUE, DOES, INIT, NEXT, LEGAL, GOAL, TERMINAL
        self.ground = GroundRules(self._heads, self._lengths, self._literals, {each: {} for each in relations})

    def define(self, head: int, bodies: Iterable[Body]) -> None:
        for body in bodies:
            self._heads.append(head + 1)
            self._lengths.append(len(body))
            self._literals += map(_signed, sorted(body))

    def new(self, bodies: Iterable[Body]) -> int:
        self.define(self._size, bodies)
        self._size += 1
        return self._size - 1

    def name(self, relation: Relation, proposition: int, *arguments: str) -> None:
        self.ground.atoms[relation][arguments] = proposition + 1


def _signed(literal: int) -> int:
    proposition = proposition_of(literal)
    return proposition + 1 if literal == literal_of(proposition) else -proposition - 1
