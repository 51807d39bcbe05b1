"""The `mcts` agent: a search for each order, unit by unit."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from planner import arguments
from planner.agents.agent import Agent, Limit
from planner.agents.built_in.formations import FormationChooser, mixes_formations
from planner.agents.built_in.script_agent import script_order
from planner.agents.solving import Solution, TurnRequest, orders_given, with_every_pin
from planner.clock import Deadline
from planner.cores import default_workers
from planner.errors import InputError
from planner.mcts.forest import Analysis
from planner.pddl.model.goals import goals_now
from planner.pddl.plan import Plan
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle
from planner.rules.board import army
from planner.rules.orders import Order
from planner.rules.position import Phase, on_table
from planner.rules.sequence import later_phases
from planner.rules.table.units import objectives_at
from planner.scenario.schema import Goal
from planner.search.forecast import forecast
from planner.search.playouts import new_playouts
from planner.search.settings import FOR_BATTLES
from planner.search.turn_search import Heuristic, TurnSearch

REPEATABLE_TREES = 2  # under an iteration limit, whatever the number of workers
VOTING_TREES = 8
ROLLED_TRIES = 5
TRIALS_SHARE = 0.15  # of the time, to see which of them meets the goals most often
# How a turn's time is shared among the orders still to give. Of those in later phases, only some will need any.
THOUGHT = {Phase.MOVEMENT: 1.0, Phase.PSYCHIC: 0.1, Phase.SHOOTING: 0.2, Phase.CHARGE: 0.4, Phase.FIGHT: 0.1}
THOUGHT |= {Phase.DEPLOYMENT: 1.0}
STEP_SHARES = {"formations": 0.2, "deployment": 0.8, "pile-in": 0.3}  # of their phase's time, since other steps follow
REACTION_SHARES = (0.15, 0.03)  # of what is left, in an enemy's turn and in its own
NEEDED = {Phase.PSYCHIC: 0.1, Phase.SHOOTING: 0.6, Phase.CHARGE: 0.3, Phase.FIGHT: 0.1}


class MctsAgent(Agent):
    """`evaluate` takes the place of the built-in evaluation: it gives each side's score, from 0 to 1, for a battle."""

    def __init__(self, *, evaluate: Heuristic | None = None, **settings: Any) -> None:
        arguments.optional_function("evaluate", evaluate)
        self.settings, self.evaluate = FOR_BATTLES.changed(**settings), evaluate
        if evaluate and self.settings.formations == "mixed":
            raise InputError("formations='mixed' knows only the built-in evaluations. Leave out it or `evaluate`.")
        new_playouts(self.settings)  # a file of lessons is checked, and read, before the clock starts
        self.workers = default_workers()
        self.analyses: list[Analysis[Order]] | None = None  # kept, with main lines, if it is made a list
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.seed = arguments.whole_number("seed", seed)
        self.search: TurnSearch | None = None
        self.formations = FormationChooser(self.settings, self.seed)

    def choose(self, battle: Battle, limit: Limit) -> Order:
        # Even one playout for each order is slow in a large battle, and a shock test would be lost in a turn's luck.
        if limit.time == 0 or battle.phase == "command":
            return script_order(battle)
        if mixes_formations(battle, self.settings):
            return replace(self.formations.next_order(battle, limit), engine="mcts")
        if not self.search or self.search.turn != battle.turn:
            self.take_over(battle, limit)
        return self.next_order(battle, limit)

    def propose_turn(self, battle: Battle, request: TurnRequest) -> Solution:
        self.workers = request.workers or self.workers
        self.take_over(battle, request.limit, goals=goals_now(battle))
        return self.search_turn(battle, request)

    def search_turn(self, battle: Battle, request: TurnRequest, handover: str | None = None) -> Solution:
        """MCTS guards a goal against a bad roll only once it has seen one, which average dice never show it.

        So for goals it also plays the turn with real dice, and the orders likeliest to meet them are kept.
        """
        goals, seed, tries = goals_now(battle), request.seed, []
        lucks = [None, *range(seed, seed + ROLLED_TRIES)] if goals else [None]
        searching = 1 - TRIALS_SHARE if goals else 1
        for luck in lucks:
            self.analyses = []
            given = orders_given(
                battle.copy(seed=luck), self, request.within(request.limit.share(searching / len(lucks)))
            )
            orders = [each.order for each in rehearse(battle.copy(), given) if not each.refusal]
            tries.append((orders, self.analyses))
        if goals:
            seconds = request.limit.share(TRIALS_SHARE / len(tries)).time
            tries.sort(key=lambda each: -forecast(battle, each[0], goals, seed=seed, seconds=seconds).all_goals)
        orders, analyses = tries[0]
        orders[:1] = [replace(order, handover=handover) for order in orders[:1]]
        value = analyses[0].candidates[0].value if analyses else None
        plan = Plan(orders, "best-found", value, engine="mcts", handover=handover)
        return Solution(with_every_pin(plan, request.pins), analyses)

    def take_over(
        self, battle: Battle, limit: Limit, plan: Sequence[Order] | None = None, goals: Sequence[Goal] = ()
    ) -> None:
        trees = VOTING_TREES if self.settings.dice == "vote" else REPEATABLE_TREES if limit.iterations else self.workers
        seed, trees = self.seed + len(battle.score) * battle.round + battle.turn[1], self.settings.trees or trees
        self.search = TurnSearch(
            battle, self.settings, trees=trees, seed=seed, plan=plan, goals=goals, heuristic=self.evaluate
        )

    def next_order(self, battle: Battle, limit: Limit, share: float | None = None) -> Order:
        assert self.search
        limit = limit.or_usual()
        deadline = Deadline(None if limit.time is None else limit.time * (share or share_of_time(battle)))
        self.search.move_to(battle)
        self.search.run(None, 1, 1)
        if self.search.choices > 1 and limit.iterations != 1:
            self.search.run(deadline.left, limit.iterations and limit.iterations - 1, self.workers)
        analysis = self.search.choose(with_line=self.analyses is not None)
        if self.analyses is not None:
            self.analyses.append(analysis)
        return replace(analysis.best, engine="mcts", reason=_reason(battle, analysis))


def share_of_time(battle: Battle) -> float:
    if battle.decision.is_reaction:
        return REACTION_SHARES[battle.to_act == battle.turn[1]]
    board, state = battle.snapshot()
    thought, units = THOUGHT[Phase(state.phase)], [state.units[unit] for unit in army(board, battle.to_act)]
    later = sum(THOUGHT[each] * NEEDED[each] for each in later_phases(board, state))
    return float(
        STEP_SHARES.get(battle.decision.kind, 0.95)
        * thought
        / sum(thought * unit.ready + later * on_table(unit) for unit in units)
    )


def _reason(battle: Battle, analysis: Analysis[Order]) -> str:
    best, *others = analysis.candidates
    if not others:
        return "the only order worth giving"
    # The choice is the most visited. A higher mean from fewer visits is mostly luck, and is no lead.
    lead = 100 * (best.value - others[0].value)
    against = f"+{lead:.1f} over" if lead >= 0.05 else "with no lead on"
    verdict = f"the most played of {len(others) + 1} in playouts, {against} the next"
    if analysis.proven:
        verdict = f"proven the best of {len(others) + 1}, to the end of the battle"
    return "; ".join([*objectives_reached(battle, best.action), verdict])


def objectives_reached(battle: Battle, order: Order) -> list[str]:
    if order.to is None:
        return []
    touched = objectives_at(*battle.snapshot(), battle.names.unit(order.unit), *order.to)
    return [f"reaches {name}" for name in battle.names.objectives_in(touched)]
