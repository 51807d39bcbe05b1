"""The process that thinks for the window. It solves as `warplan solve` would, and plays the engine's side."""

import sys

from planner.agents.agent import Agent
from planner.agents.built_in.script_agent import script_order
from planner.agents.registry import HUMAN, make_agent
from planner.agents.runner import SHARE_IN_ENEMY_TURN, play_turn
from planner.agents.solving import TurnRequest
from planner.agents.what_if import WhatIf, what_if
from planner.analysis.table_orders.instructions import instructions
from planner.arena.workers.worker import Replies, serve
from planner.cli.commands.solve import first_turn
from planner.cli.printing.plan_output import verdict
from planner.cli.printing.what_if_output import cost_in_words
from planner.companion.offers import plain_offer, planned_offer
from planner.companion.solver import Advice, EnginesPlay
from planner.errors import WarplanError
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle
from planner.rules.dice import dice_state
from planner.rules.secrets import as_seen
from viewer.editor.callbacks import Answer, Failure, Offer
from viewer.replay import Replay
from viewer.wording import percent, win_chance_in_words

_agents: list[Agent | None] = []  # they keep their plans while a person answers an order


def _answer(request: Advice | EnginesPlay, replies: Replies) -> None:
    try:
        replies.send("done", _advise(request, replies) if isinstance(request, Advice) else _play(request, replies))
    except WarplanError as error:
        replies.send("done", Failure(str(error)))


def _play(request: EnginesPlay, replies: Replies) -> Replay:
    if not (request.goes_on and _agents):
        _agents[:] = [None if name == HUMAN else make_agent(name) for name in request.players]
        for side, agent in enumerate(_agents):
            if agent:
                agent.begin(dice_state(request.seed, side + 1))
    battle = Battle(request.scenario, seed=request.seed, record=True)
    while not battle.over and _agents[battle.to_act]:
        replies.send("thinking", None)
        play_turn(battle, _agents, request.limit, seed=request.seed, names=request.players)
    return battle.replay()


def _advise(advice: Advice, replies: Replies) -> Answer | Offer:
    battle = Battle(advice.scenario, record=True)
    replies.send("thinking", None)
    if advice.in_game and not _can_plan(battle):
        return _one_order(battle, advice)
    request = TurnRequest(advice.agent, advice.limit, advice.seed, progress=lambda value: replies.send("value", value))
    answer = what_if(battle, request, advice.pins)
    plan = answer.solution.plan
    worded = instructions(battle, plan.orders, plan.contingent)
    offers = [planned_offer(battle, each) for each in worded if each.order.action != "hold"]  # that only says where
    rehearse(battle, plan.orders)
    return Answer(first_turn(battle.replay(), answer.solution.win_chance), verdict(plan), (*offers,), _chances(answer))


def _can_plan(battle: Battle) -> bool:
    is_interrupted = battle.decision.is_reaction or battle.decision.roll
    return battle.phase != "deployment" and battle.to_act == battle.turn[1] and not is_interrupted


def _one_order(battle: Battle, advice: Advice) -> Offer:
    agent = make_agent(advice.agent)
    agent.begin(advice.seed)
    order = agent.choose(as_seen(battle, seed=advice.seed), advice.limit.share(SHARE_IN_ENEMY_TURN))
    order = script_order(battle) if battle.refusal(order) else order
    return plain_offer(battle, order)._replace(words=f"Why: {order.reason}" if order.reason else "")


def _chances(answer: WhatIf) -> tuple[str, ...]:
    if not (chance := answer.solution.win_chance):
        return ()
    ours = win_chance_in_words(chance.mean, chance.interval)
    if not (own := answer.own):
        return (ours,)
    return ours, f"The engine’s own plan: {percent(own.win_chance.mean)}", cost_in_words(own.difference)


if __name__ == "__main__":
    serve(sys.argv[1], _answer)
