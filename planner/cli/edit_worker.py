"""The process in which the editor's positions are solved, as `warplan solve` would solve them."""

import sys

from planner.agents.agent import Limit
from planner.agents.registry import make_agent
from planner.agents.solving import TurnRequest, solve_turn, with_win_chance
from planner.arena.workers.worker import Replies, serve
from planner.cli.commands.solve import first_turn
from planner.cli.plan_output import verdict
from planner.errors import WarplanError
from planner.policies.rehearsal import rehearse
from planner.rules.battle import Battle
from planner.scenario.schema import Scenario
from viewer.editor.callbacks import Answer, Failure


def _answer(question: tuple[Scenario, str, Limit, int], replies: Replies) -> None:
    scenario, spec, limit, seed = question
    try:
        agent, battle = make_agent(spec), Battle(scenario, record=True)
        replies.send("thinking", None)
        request = TurnRequest(spec, limit, seed, progress=lambda value: replies.send("value", value))
        solution = with_win_chance(battle, solve_turn(battle.copy(), agent, request), request)
        rehearse(battle, solution.plan.orders)
    except WarplanError as error:
        replies.send("done", Failure(str(error)))
    else:
        replies.send("done", Answer(first_turn(battle.replay(), solution.win_chance), verdict(solution.plan)))


if __name__ == "__main__":
    serve(sys.argv[1], _answer)
