"""From self-play to lessons: weights by ridge regression, and a regression tree of what each macro gains."""

import io
from collections.abc import Callable, Sequence

import numpy as np
from ruamel.yaml import YAML

from planner.errors import WarplanError
from planner.evaluation.cards import CARD_FEATURES
from planner.evaluation.evaluator import FITTED_TURNS
from planner.evaluation.features import FEATURES, MOVE
from planner.learning.self_play import Decision, Trajectory, decisions, tournament_battle, training_battle, trajectories
from planner.policies.decision_tree import UnitFeature
from planner.policies.macros import Macro
from planner.search.lessons import (
    EVALUATIONS,
    SCORINGS,
    Evaluation,
    Evaluations,
    Lessons,
    Split,
    Weights,
    load_weights,
    spoken,
)
from planner.search.playouts import Playouts

try:
    from sklearn.linear_model import Ridge
    from sklearn.tree import DecisionTreeRegressor
except ImportError:
    raise WarplanError('learning needs scikit-learn. In warplan\'s folder: pip install ".[learn]"') from None

SHRINKAGE = 0.1
LEAST_SCALE = 0.01
LOGISTIC_SCALE = np.sqrt(3) / np.pi  # of the logistic curve whose standard deviation is 1
LEAVES, SMALLEST_LEAF = 24, 0.01  # the latter is a share of the decisions
OUTLIER = 0.03  # a gain or loss that counts no further in placing the nodes
STANDARD_ERRORS = 2
TIME_SAVED = 0.003  # the score that it is worth to stay without a thought
MACRO_HORIZON = 3
HEADING = """\
# A position's margin to come is the sum of weight times feature. Each list is for 1 turn left, then 2, and so on.
# `rollout_policy` picks a unit's move or charge under playouts=tree. docs/learning.md has the method.
"""


def learn_lessons(seeds: range, tournament_seeds: range, made_by: str, progress: Callable[[int, int], None]) -> Lessons:
    """The macro-actions are scored by the evaluation, so the scenarios are gone through twice."""
    played: list[list[Trajectory]] = [[], [], []]
    steps = 2 * len(seeds) + len(tournament_seeds)
    for done, seed in enumerate(seeds):
        battle = training_battle(seed)
        played[SCORINGS.index(battle.scenario.score_at)] += trajectories(battle, seed)
        progress(done + 1, steps)
    evaluations = {
        name: Evaluation(command=fit_weights(played[0], features), end_of_turn=fit_weights(played[1], features))
        for name, features in EVALUATIONS.items()
    }
    playouts, tried = Playouts.blank(), list[Decision]()
    playouts.horizon = MACRO_HORIZON
    load_weights(playouts.evaluator, evaluations["learned"])
    for done, seed in enumerate(seeds, len(seeds)):
        tried += decisions(training_battle(seed), playouts, seed)
        progress(done + 1, steps)
    for done, seed in enumerate(tournament_seeds, 2 * len(seeds)):
        played[2] += trajectories(tournament_battle(seed), seed)
        progress(done + 1, steps)
    if tournament_seeds:
        cards = fit_weights(played[2], FEATURES, FEATURES.index(CARD_FEATURES[0]))
        evaluations["learned"] = evaluations["learned"].model_copy(update={"cards": cards})
    return Lessons(format=1, made_by=made_by, rollout_policy=fit_tree(tried), evaluations=Evaluations(**evaluations))


def fit_weights(played: Sequence[Trajectory], names: Sequence[str], stake: int = MOVE) -> Weights:
    """`stake` is the feature that says what a round is worth."""
    features, margins = np.array([each.features for each in played]), np.array([each.margin_to_come for each in played])
    weights, scales = [], []
    for turn in range(FITTED_TURNS):
        stakes = features[:, turn, stake].astype(float)
        known, wanted = features[:, turn, list(map(FEATURES.index, names))] / stakes[:, None], margins[:, turn] / stakes
        weights.append(Ridge(SHRINKAGE, fit_intercept=False).fit(known, wanted).coef_.round(2) + 0.0)  # no -0.0
        scales.append(max(LOGISTIC_SCALE * np.std(wanted - known @ weights[-1]), LEAST_SCALE))
    return Weights(
        scale=np.round(scales, 3).tolist(), features=dict(zip(names, np.transpose(weights).tolist(), strict=True))
    )


def fit_tree(tried: Sequence[Decision]) -> Split | str:
    """The script is hard to beat and luck is easy to fit, so a leaf leaves the script only on good evidence."""
    features, gains = np.array([each.features for each in tried]), np.array([each.gains for each in tried])
    fitted = DecisionTreeRegressor(max_leaf_nodes=LEAVES, min_samples_leaf=SMALLEST_LEAF, random_state=0)
    tree, leaves = fitted.fit(features, gains.clip(-OUTLIER, OUTLIER)).tree_, fitted.apply(features)

    def branch(node: int) -> Split | str:
        if tree.children_left[node] < 0:
            return _surest_macro(gains[leaves == node])
        then, otherwise = branch(tree.children_left[node]), branch(tree.children_right[node])
        feature, below = spoken(UnitFeature)[tree.feature[node]], round(tree.threshold[node], 3)
        return then if then == otherwise else Split(feature=feature, below=below, then=then, otherwise=otherwise)

    return branch(0)


def _surest_macro(gains: np.ndarray) -> str:
    sure = gains.mean(axis=0) - STANDARD_ERRORS * gains.std(axis=0) / np.sqrt(len(gains))
    sure[Macro.STAY] += TIME_SAVED
    return spoken(Macro)[np.argmax(sure)]


def lessons_text(lessons: Lessons) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = None, 200
    yaml.dump(lessons.model_dump(), text)
    return HEADING + text.getvalue()
