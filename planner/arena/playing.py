"""Plays one game in this process, and keeps account of each agent."""

import re
from collections import Counter, defaultdict
from itertools import product
from typing import Any

from planner import clock
from planner.agents.agent import Agent, Limit
from planner.agents.registry import AGENTS, make_agent
from planner.agents.runner import play_battle
from planner.agents.scripted import StepwiseScript
from planner.arena.armies.ledger import play_with_ledger
from planner.arena.games import Announce, Forfeit, Game, Job, WarmUp, Work, running
from planner.arena.transcript import pack
from planner.errors import AgentFailed
from planner.rules.battle import Battle
from planner.rules.orders import Order
from planner.scenario.generation.generate import generate_scenario

WARM_UP_LIMIT = Limit(time=0.1, iterations=2)


class _Monitored(Agent):
    def __init__(self, job: Job, side: int, announce: Announce, transcript: list[Order]) -> None:
        self.name, self.side, self.announce, self.transcript = job.agents[side], side, announce, transcript
        self.given: Agent | str = job.entrants[side].open() if job.entrants else self.name
        self.seconds: dict[tuple[int, int], float] = defaultdict(float)
        self.fallbacks: set[tuple[int, int]] = set()
        self.orders: Counter[str] = Counter()

    def begin(self, seed: int) -> None:
        try:
            with running(self.side, self.announce):
                self.agent = make_agent(self.given) if isinstance(self.given, str) else self.given
                self.agent.begin(seed)
        except Exception as error:
            raise AgentFailed(f"{type(error).__name__}: {error}", self.side) from error

    def choose(self, battle: Battle, limit: Limit) -> Order:
        turn = battle.turn
        with running(self.side, self.announce):
            start = clock.now()
            order = self.agent.choose(battle, limit)
            self.seconds[turn] += clock.now() - start
        if isinstance(order, Order):  # the runner refuses anything else
            self.transcript.append(order)
            if order.handover is not None:
                self.fallbacks.add(turn)
            if order.phase:
                self.orders[str(order.engine or self.name)] += 1
        return order

    def work(self) -> Work:
        own = {turn: seconds for turn, seconds in self.seconds.items() if turn[1] == self.side}
        return Work(
            turns=len(own),
            fallback_turns=len(self.fallbacks & own.keys()),
            seconds=sum(self.seconds.values()),
            longest_turn=max(own.values(), default=0.0),
            orders=self.orders,
        )


def play(job: Job, announce: Announce = lambda side: None) -> Game:
    transcript: list[Order] = []
    agents = [_Monitored(job, side, announce, transcript) for side in range(len(job.agents))]
    ending: dict[str, Any]
    try:
        ending = play_out(job, [*agents])[1] | {"orders": pack(transcript)}
    except AgentFailed as failure:
        reason = re.sub(r"^agent '.*?', (?=playing )", "", str(failure))  # the runner may know only the monitor
        ending = {"forfeit": Forfeit.of(failure.side, reason)}
    return job.game(work=[agent.work() for agent in agents], **ending)


def play_out(job: Job, agents: list[Agent], *, record: bool = False) -> tuple[Battle, dict[str, Any]]:
    """The finished battle, and the fields of a `Game` that say how it ended."""
    if job.one_turn:
        from planner.arena.single_turn import play_single_turn  # which loads the planner

        battle, outcome = play_single_turn(job, agents, record=record)
        return battle, {"outcome": outcome}
    if job.army_sizes and not record:
        counted = play_with_ledger(job, agents)
        return counted, {"points": counted.score, "units": counted.unit_records()}
    battle = play_battle(job.scenario, agents, limit=job.limit, seed=job.seed, record=record).battle
    return battle, {"points": battle.score}


def warm_up(wanted: WarmUp) -> None:
    """Compile or load what the built-in agents need, with a small battle. Users' own are only imported."""
    scenarios = [generate_scenario(2, rules=rules).model_copy(update={"rounds": 2}) for rules in wanted.rulesets]
    for scenario, agent in product(scenarios, dict.fromkeys(("script", *wanted.agents))):
        try:
            player = make_agent(agent)
            if agent.partition(":")[0] in AGENTS:
                play_battle(scenario, [player, StepwiseScript()], limit=WARM_UP_LIMIT)
        except AgentFailed:
            continue  # its games will show it
