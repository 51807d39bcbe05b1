from planner.evaluation.evaluator import evaluate
from planner.search.playouts import new_playouts
from planner.search.settings import FOR_BATTLES


def team_scores(battle, **settings):
    evaluator = new_playouts(FOR_BATTLES.changed(**settings)).evaluator
    evaluate(evaluator, *battle.snapshot())
    return evaluator.scores[: len(battle.scenario.teams)].tolist()
