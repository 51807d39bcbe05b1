"""The searches that an anytime run shares its time among. No one of them suits every domain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

FALL = 0.7  # from each weight on the distance to the next
WEIGHTS = 12
MOST_WEIGHT = 1_000_000  # times a distance, it must fit the solver's integers
PATTERN_STATES = 10_000
LANDMARKS = "landmark_sum(lm_reasonable_orders_hps(lm_rhw()),pref=false)"

_CONDITIONAL_EFFECT = re.compile(r"^\d+( -?\d+){5,}$", re.MULTILINE)


@dataclass(frozen=True)
class Search:
    """A configuration, in which `{bound}` stands for the cost to beat."""

    configuration: str
    complete: bool = False  # if it ends with no plan, there is none under the bound


@dataclass
class Series:
    """Searches to run in order, each until it ends. The slower ones, which find cheaper plans, come last."""

    searches: list[Search]
    share: float = 1  # of the time, against the other series'
    wasted: float = 0  # seconds that brought no better plan
    cut_short_at: float = 0  # seconds that were too few for the next search


def _lama(cost_type: str, search: str) -> str:
    landmarks, ff = (f"eval_modify_costs({each},cost_type={cost_type})" for each in (LANDMARKS, "ff()"))
    return f"let(hlm,{landmarks},let(hff,{ff},{search}))"


LAMA_FIRST = Search(_lama("one", "lazy_greedy([hff,hlm],preferred=[hff,hlm],cost_type=one,reopen_closed=false)"))


def portfolio(sas: str) -> list[Series]:
    """For a translated task, the most promising first."""
    costs = [int(cost) for cost in re.findall(r"\n(\d+)\nend_operator", sas)] if "begin_metric\n1" in sas else []
    is_strips = "begin_rule" not in sas and not _CONDITIONAL_EFFECT.search(sas)
    blind = Series([Search("astar(blind(),bound={bound})", complete=True)])
    informed = Series([Search(f"astar({'lmcut' if is_strips else 'hmax'}(),bound={{bound}})", complete=True)])
    if len(set(costs)) <= 1:
        return [Series([*_restarting_lama("normal")], share=2), informed, blind]
    by_distance = Series([*_by_distance(fmean(cost for cost in costs if cost), is_strips)], share=4)
    return [by_distance, blind, Series([*_restarting_lama("plusone")]), informed]


def _restarting_lama(cost_type: str) -> Iterator[Search]:
    """LAMA's later iterations (Richter and Westphal, 2010)."""
    if cost_type != "normal":
        yield Search(_lama(cost_type, "lazy_greedy([hff,hlm],preferred=[hff,hlm],bound={bound})"))
    for weight in (5, 3, 2, 1):
        yield Search(_lama(cost_type, f"lazy_wastar([hff,hlm],preferred=[hff,hlm],w={weight},bound={{bound}})"))


def _by_distance(mean_cost: float, is_strips: bool) -> Iterator[Search]:
    """Weighted A* on the cost so far and the number of steps to go, each step at a falling price.

    Where some step is nearly always free, as with regret costs, estimates of the cost to go are near 0 and guide
    nothing. These searches have no bound, under which they would only thrash among plans that are nearly as good.
    """
    steps_to_go = f"pdb(greedy({PATTERN_STATES}))" if is_strips else "landmark_sum(lm_rhw())"
    weights = (max(round(min(mean_cost, MOST_WEIGHT) * FALL**number), 1) for number in range(WEIGHTS))
    for weight in dict.fromkeys(weights):
        yield Search(f"eager_wastar([eval_modify_costs({steps_to_go},cost_type=one)],w={weight})")
