"""Finds games that are played one after another, and when each can be searched only to its own end."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from planner.gdl.analysis.parts.logic import Body, Logic, literal_of, negation, proposition_of
from planner.gdl.analysis.parts.outcomes import Endings, results_of
from planner.gdl.analysis.parts.prover import Inseparable, Prover
from planner.gdl.analysis.parts.stage_ends import possible_ends
from planner.gdl.analysis.parts.subgame import Subgame, subgame
from planner.gdl.reasoners.network import Bits


class Opening(NamedTuple):
    """How a stage begins, whatever was played before it."""

    known: set[int]  # literals of facts
    lasting: set[int]  # literals that hold from here to the end of the game
    example: Bits
    ends: list[int]  # by which the stage might end


class Boundary(NamedTuple):
    """Between a stage and the rest of the game."""

    end: int  # a literal that is false throughout the stage, and true ever after
    waiting: set[int]  # literals of the facts that do not change within the stage
    before: Opening
    after: Opening


def boundaries(logic: Logic, make_prover: Callable[[], Prover]) -> Iterator[Boundary]:
    start = logic.viewed(logic.network.initial.nonzero()[0])
    known = {literal_of(fact, start[fact]) for fact in logic.facts}
    opening = Opening(known, set(), start, possible_ends(logic, start) or [])
    while opening.ends:
        prover = make_prover()
        if not (found := next(filter(None, (_boundary(prover, opening, it) for it in opening.ends)), None)):
            return
        yield found
        opening = found.after


def stage_facts(logic: Logic, found: Iterable[Boundary]) -> list[set[int]]:
    stages, left = [], logic.played
    for boundary in found:
        stages.append(left - _facts(boundary.waiting))
        left = left - stages[-1]
    return [*stages, left]


def stage_game(prover: Prover, boundary: Boundary) -> Subgame:
    """The rest is the same game however the stage ends, and a better result in the stage never does harm."""
    logic, now, (end, waiting, before, after) = prover.logic, prover.now, boundary
    within = now.has_all([*before.lasting, *waiting, negation(end)])
    if prover.possible(*within, now[logic.terminal]):
        raise Inseparable("the whole game can end in the middle of a stage")
    later = _facts(after.known)
    if _bears_on_the_rest(prover, after.lasting, logic.facts - later):
        raise Inseparable("how long a stage lasts decides who begins the next, or how much time is left")
    results, over = results_of(logic, [logic.facts - later, later]), now.has_all(after.lasting)
    if prover.possible(*over, prover.playing, prover.differ(prover.then, results[0])):
        raise Inseparable("a stage's result can still change after it has ended")
    barred = prover.certain(within, now, (literal_of(legal, False) for legal in logic.legals))
    moves: dict[tuple[int, ...], list[Body]] = {
        (move,): [Body([literal_of(legal)])]
        for move, legal in enumerate(logic.legals)
        if literal_of(legal, False) not in barred
    }
    facts, goals = logic.facts - _facts(waiting & after.known), Endings(prover, results, over).goals_for(0)
    return subgame(logic, start=before.example, facts=facts, moves=moves, goals=goals, end=end)


def _boundary(prover: Prover, opening: Opening, end: int) -> Boundary | None:
    logic, now, then = prover.logic, prover.now, prover.then
    if prover.possible(*now.has_all([*opening.lasting, *opening.known, end])):
        return None
    within = now.has_all([*opening.lasting, negation(end)])
    waiting = prover.lasting([*within, -then.has(end)], opening.known)
    leaving = [*within, *now.has_all(waiting), prover.playing, then.has(end)]
    facts = sorted(logic.facts)
    if not (values := prover.example([*leaving, -then[logic.terminal]], [then[fact] for fact in facts])):
        return None
    example = logic.viewed(fact for fact, true in zip(facts, values, strict=True) if true)
    known = prover.certain(leaving, then, map(literal_of, facts, values))
    lasting = opening.lasting | prover.lasting(now.has_all(opening.lasting), {end, *known})
    ends = possible_ends(logic, example)
    if end not in lasting or ends is None or _bears_on_the_rest(prover, lasting, logic.played - _facts(known)):
        return None
    if not (logic.played - _facts(waiting) and logic.played & _facts(waiting - lasting)):
        return None  # one side has no facts of its own
    return Boundary(end, waiting, opening, Opening(known, lasting, example, ends))


def _bears_on_the_rest(prover: Prover, lasting: set[int], facts: set[int]) -> bool:
    """Whether two states that differ only in these facts can differ in their end, their moves or the other facts."""
    logic, other = prover.logic, prover.varied(prover.unknown(facts))
    over = [*prover.now.has_all(lasting), *other.has_all(lasting)]
    play = [*logic.legals, *map(logic.network.next, logic.facts - facts)]
    ends_differ, play_differs = prover.differ(other, [logic.terminal]), prover.differ(other, play)
    return prover.possible(*over, ends_differ) or prover.possible(*over, prover.playing, play_differs)


def _facts(literals: Iterable[int]) -> set[int]:
    return set(map(proposition_of, literals))
