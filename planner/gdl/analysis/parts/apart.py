"""When factors can be searched apart, and their subgames if so."""

from collections import defaultdict
from math import prod

from planner.gdl.analysis.parts.factors import Factor, Factoring
from planner.gdl.analysis.parts.logic import Body, Logic, literal_of
from planner.gdl.analysis.parts.outcomes import Endings, goal_values, results_of
from planner.gdl.analysis.parts.prover import Inseparable, Prover
from planner.gdl.analysis.parts.subgame import Goals, Subgame, subgame


def side_by_side(factoring: Factoring, prover: Prover, simultaneous: bool) -> list[Subgame]:
    """Each move plays in every factor, for a fixed number of moves, and a better result in one never does harm.

    A role can then make sure of each factor's value at once, and its opponents can hold it to each at once.
    """
    logic, factors = factoring.logic, factoring.factors
    _require_only_the_clock_shared(factoring)
    for menus in factoring.menus:
        for menu in filter(None, menus):
            combined = {tuple(factor.kinds[move] for factor in factors) for move in menu}
            if len(combined) != prod(len(factor.kinds_in(menu)) for factor in factors):
                raise Inseparable("a move in one subgame is a move not made in another, so tempo ties them together")
        if simultaneous and any(sum(len(factor.kinds_in(menu)) > 1 for menu in menus) > 1 for factor in factors):
            raise Inseparable("the roles choose at once within a subgame, where the stakes decide how to mix moves")
    # The first tick is left out, since the only state that has it is the one in which the game begins.
    early = prover.either([tick] for tick in prover.ticks[1:-1])
    if not prover.timed or prover.possible(early, prover.now[logic.terminal]):
        raise Inseparable("play in one subgame can decide when another stops")
    endings = Endings(prover, results_of(logic, [factor.facts for factor in factors]), [prover.ticks[-1]])
    return [_subgame(logic, factor, endings.goals_for(number)) for number, factor in enumerate(factors)]


def alternatives(factoring: Factoring, prover: Prover) -> list[Subgame]:
    """For one role, whose every score could be had from one factor with the others left as they began.

    No play of the whole then beats the best subgame. Whether that one's plan can be carried out is seen by trying it.
    """
    logic, now, start = factoring.logic, prover.now, factoring.logic.network.initial
    _require_only_the_clock_shared(factoring)
    alone = [
        prover.varied({fact: prover.true if start[fact] else -prover.true for fact in logic.played - factor.facts})
        for factor in factoring.factors
    ]
    if any(prover.possible(step[logic.terminal], -now[logic.terminal]) for step in alone):
        raise Inseparable("play in one subgame can decide when another stops")
    values = goal_values(logic)
    scored = prover.exactly_one([now[goal] for goal in values])
    for goal in (each for each in values if values[each] > min(values.values())):
        as_good = [each for each in values if values[each] >= values[goal]]
        matched = prover.either([step[logic.terminal], step[each]] for step in alone for each in as_good)
        if prover.possible(now[logic.terminal], scored, now[goal], -matched):
            raise Inseparable("the score needs more than one subgame, and they compete for moves or for time")
    goals = {named: [Body([literal_of(goal)])] for goal, named in zip(values, logic.network.goals, strict=True)}
    return [_subgame(logic, factor, goals) for factor in factoring.factors]


def _require_only_the_clock_shared(factoring: Factoring) -> None:
    if shared := factoring.logic.played.difference(*(factor.facts for factor in factoring.factors)):
        raise Inseparable(f"the subgames share {factoring.logic.names(shared)[0]}, which the moves may change")


def _subgame(logic: Logic, factor: Factor, goals: Goals) -> Subgame:
    alike = defaultdict[int, list[int]](list)
    for move, kind in enumerate(factor.kinds):
        alike[kind].append(move)
    moves = {
        tuple(each): [*dict.fromkeys(body for move in each for body in factor.legality[move])]
        for each in alike.values()
    }
    facts, end = factor.facts | logic.clock, literal_of(logic.terminal)
    return subgame(logic, start=logic.network.initial, facts=facts, moves=moves, goals=goals, end=end)
