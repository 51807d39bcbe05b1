"""Goals for a part of a game: its outcomes, ranked so that a higher one is never worse, however the rest ends."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from planner.gdl.analysis.parts.logic import Body, Logic, literal_of
from planner.gdl.analysis.parts.prover import Inseparable, Prover
from planner.gdl.analysis.parts.subgame import Goals
from planner.gdl.reasoners.reasoner import BEST_GOAL
from planner.gdl.rules.checks import goal_value


def results_of(logic: Logic, parts: Sequence[Collection[int]]) -> list[list[int]]:
    """For each part, the propositions through which alone it bears on the goals. Their values are its outcome."""
    cone = logic.cone(logic.goals)
    sources = logic.sources(parts, cone)
    read = {*logic.goals}.union(*(logic.reads[each] for each in cone if len(sources[each]) > 1))
    return [sorted(each for each in read if sources[each] == {part}) for part in range(len(parts))]


def goal_values(logic: Logic) -> dict[int, int]:
    return {goal: goal_value(text) or 0 for goal, (_, text) in zip(logic.goals, logic.network.goals, strict=True)}


class Endings:
    """Every way in which the parts can end together, with what each role then scores."""

    def __init__(self, prover: Prover, results: Sequence[Sequence[int]], given: Sequence[int]) -> None:
        logic, now, values = prover.logic, prover.now, goal_values(prover.logic)
        self._results = [set(each) for each in results]
        self._goals: list[dict[int, int]] = [{} for _ in logic.network.roles]
        for goal, (role, _) in zip(logic.goals, logic.network.goals, strict=True):
            self._goals[role][goal] = values[goal]
        # An ending without just one goal for each role breaks GDL's rules, so it is one that cannot arise.
        scored = [prover.exactly_one([now[goal] for goal in goals]) for goals in self._goals]
        asked = sorted({*logic.goals}.union(*results))
        cases = prover.cases([*given, now[logic.terminal], *scored], [now[each] for each in asked])
        self._endings = [dict(zip(asked, case, strict=True)) for case in cases]

    def goals_for(self, part: int) -> Goals:
        own = self._results[part]
        others = set[int]().union(*self._results) - own
        rules = defaultdict[tuple[int, str], list[Body]](list)
        for role, goals in enumerate(self._goals):
            table = defaultdict[Body, dict[Body, int]](dict)
            for ending in self._endings:
                score = next(value for goal, value in goals.items() if ending[goal])
                table[_outcome(ending, others)][_outcome(ending, own)] = score
            for outcome, value in _spread(_ranks(table.values())).items():
                rules[role, str(value)].append(outcome)
        return rules


def _outcome(ending: Mapping[int, bool], results: Iterable[int]) -> Body:
    return Body(literal_of(each, ending[each]) for each in results)


def _ranks(scores_by_context: Iterable[Mapping[Body, int]]) -> dict[Body, int]:
    """An outcome ranks above each one that it ever beats."""
    beats = defaultdict[Body, set[Body]](set)
    for scores in scores_by_context:
        levels = [[each for each in scores if scores[each] == score] for score in sorted({*scores.values()})]
        for worse, better in pairwise([[], *levels]):
            for outcome in better:
                beats[outcome].update(worse)
    ranks: dict[Body, int] = {}
    try:
        for outcome in TopologicalSorter(beats).static_order():
            ranks[outcome] = max((ranks[each] + 1 for each in beats[outcome]), default=0)
    except CycleError:
        raise Inseparable("which result is best in one part depends on how another ends") from None
    return ranks


def _spread(ranks: Mapping[Body, int]) -> dict[Body, int]:
    """Over the whole range of goals. Where all are alike, each counts as a win, so that a search makes for the end."""
    if (top := max(ranks.values(), default=0)) > BEST_GOAL:
        raise Inseparable("a part has more results than there are goals to tell them apart")
    return {outcome: BEST_GOAL * rank // top if top else BEST_GOAL for outcome, rank in ranks.items()}
