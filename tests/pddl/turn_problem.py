from planner.pddl.encoding.problem import problem_text
from planner.pddl.model.build import model_turn
from planner.pddl.model.goals import goals_now
from planner.pddl.turn import whole_task


def turn_problem(battle):
    """The whole turn as a PDDL problem, as `warplan compile` writes it by default."""
    return problem_text(whole_task(model_turn(battle, goals_now(battle))))
