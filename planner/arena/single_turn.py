"""One turn from a scenario's position, and what came of it."""

from collections.abc import Sequence

from planner.agents.agent import Agent
from planner.agents.runner import play_turn
from planner.arena.games import Job, Outcome
from planner.heuristics.threat import points_left
from planner.pddl.model.goals import goals_now, is_met
from planner.rules.battle import Battle
from planner.rules.board import army
from planner.rules.dice import dice_state
from planner.rules.orders import Order


class _Trial(Battle):
    """Keeps the position at the turn's end, since the enemy's command phase follows at once and can change control."""

    ending: Battle | None = None

    def apply(self, order: Order) -> None:
        self.ending = self.copy() if order.action == "end-phase" and self.phase == "fight" else None
        super().apply(order)


def play_single_turn(job: Job, agents: Sequence[Agent], *, record: bool = False) -> tuple[Battle, Outcome]:
    battle = _Trial(job.scenario, record=record)  # the opening shock tests get average dice: one position for all
    start, side = battle.copy(), battle.turn[1]
    battle.use_dice(job.seed)
    for each, agent in enumerate(agents):
        agent.begin(dice_state(job.seed, each + 1))
    play_turn(battle, agents, job.limit, seed=job.seed, names=job.agents)
    end = battle.ending or battle
    enemies = job.scenario.opponents(side)
    allies = [each for each in range(len(agents)) if each not in enemies]
    losses = [_army_points(start, each) - _army_points(end, each) for each in range(len(agents))]
    return battle, Outcome(
        points_on_offer=sum(map(end.points_on_offer, allies)),
        enemy_points_lost=sum(losses[each] for each in enemies),
        own_points_lost=sum(losses[each] for each in allies),
        goals={str(goal): is_met(goal, end, side) for goal in goals_now(start)},
    )


def _army_points(battle: Battle, side: int) -> float:
    board, state = battle.snapshot()
    return sum(float(points_left(board, state, unit)) for unit in army(board, side))
