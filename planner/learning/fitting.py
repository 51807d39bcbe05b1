"""From self-play to lessons: weights by ridge regression, and a regression tree of what each ploy gains."""

import io
from collections.abc import Callable, Sequence

import numpy as np
from ruamel.yaml import YAML

from planner.errors import WarplanError
from planner.learning.self_play import Course, Decision, courses, decisions, training_battle
from planner.search.cues import Cue
from planner.search.evaluation import FITTED_TURNS
from planner.search.lessons import (
    EVALUATIONS,
    Evaluation,
    Evaluations,
    Lessons,
    Question,
    Weights,
    brief_judge,
    spoken,
)
from planner.search.playouts import Playbook
from planner.search.ploys import Ploy
from planner.search.signs import MOVE, SIGNS

try:
    from sklearn.linear_model import Ridge
    from sklearn.tree import DecisionTreeRegressor
except ImportError:
    raise WarplanError("learning needs scikit-learn. In warplan's folder: pip install '.[learn]'") from None

SHRINKAGE = 0.1
LEAST_DOUBT = 0.01
LOGISTIC_SCALE = np.sqrt(3) / np.pi  # of the logistic curve whose standard deviation is 1
LEAVES, SMALLEST_LEAF = 24, 0.01  # the latter is a share of the decisions
OUTLIER = 0.03  # a gain or loss that counts no further in placing the forks
STANDARD_ERRORS = 2
TIME_SAVED = 0.003  # the score that it is worth to stay without a thought
PLOY_HORIZON = 3
HEADING = """\
# A position's margin to come is the sum of weight times sign. Each list is for 1 turn left, then 2, and so on.
# `ploys` picks a unit's move or charge under playouts=tree. docs/learning.md has the method.
"""


def learn_lessons(seeds: range, made_by: str, progress: Callable[[int, int], None]) -> Lessons:
    """The ploys are judged by the evaluation, so the scenarios are gone through twice."""
    played: list[list[Course]] = [[], []]
    for done, seed in enumerate(seeds):
        battle = training_battle(seed)
        played[bool(battle.board.scores_at_end_of_turn)] += courses(battle, seed)
        progress(done + 1, 2 * len(seeds))
    evaluations = {
        name: Evaluation(command=fit_weights(played[0], signs), end_of_turn=fit_weights(played[1], signs))
        for name, signs in EVALUATIONS.items()
    }
    playbook, tried = Playbook.blank(), list[Decision]()
    playbook.horizon = PLOY_HORIZON
    brief_judge(playbook.judge, evaluations["learned"])
    for done, seed in enumerate(seeds, len(seeds)):
        tried += decisions(training_battle(seed), playbook, seed)
        progress(done + 1, 2 * len(seeds))
    return Lessons(format=1, made_by=made_by, ploys=fit_tree(tried), evaluations=Evaluations(**evaluations))


def fit_weights(played: Sequence[Course], names: Sequence[str]) -> Weights:
    signs, margins = np.array([each.signs for each in played]), np.array([each.margin_to_come for each in played])
    weights, doubts = [], []
    for turn in range(FITTED_TURNS):
        stakes = signs[:, turn, MOVE]
        known, wanted = signs[:, turn, list(map(SIGNS.index, names))] / stakes[:, None], margins[:, turn] / stakes
        weights.append(Ridge(SHRINKAGE, fit_intercept=False).fit(known, wanted).coef_.round(2) + 0.0)  # no -0.0
        doubts.append(max(LOGISTIC_SCALE * np.std(wanted - known @ weights[-1]), LEAST_DOUBT))
    return Weights(
        doubt=np.round(doubts, 3).tolist(), signs=dict(zip(names, np.transpose(weights).tolist(), strict=True))
    )


def fit_tree(tried: Sequence[Decision]) -> Question | str:
    """The script is hard to beat and luck is easy to fit, so a leaf leaves the script only on good evidence."""
    cues, gains = np.array([each.cues for each in tried]), np.array([each.gains for each in tried])
    fitted = DecisionTreeRegressor(max_leaf_nodes=LEAVES, min_samples_leaf=SMALLEST_LEAF, random_state=0)
    tree, leaves = fitted.fit(cues, gains.clip(-OUTLIER, OUTLIER)).tree_, fitted.apply(cues)

    def branch(node: int) -> Question | str:
        if tree.children_left[node] < 0:
            return _surest_ploy(gains[leaves == node])
        then, otherwise = branch(tree.children_left[node]), branch(tree.children_right[node])
        cue, below = spoken(Cue)[tree.feature[node]], round(tree.threshold[node], 3)
        return then if then == otherwise else Question(cue=cue, below=below, then=then, otherwise=otherwise)

    return branch(0)


def _surest_ploy(gains: np.ndarray) -> str:
    sure = gains.mean(axis=0) - STANDARD_ERRORS * gains.std(axis=0) / np.sqrt(len(gains))
    sure[Ploy.STAY] += TIME_SAVED
    return spoken(Ploy)[np.argmax(sure)]


def lessons_text(lessons: Lessons) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = None, 200
    yaml.dump(lessons.model_dump(), text)
    return HEADING + text.getvalue()
