"""The file that `warplan learn` writes: the evaluations' weights, and the rollout policy."""

import math
import os
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from planner.errors import InputError
from planner.evaluation.evaluator import FITTED_TURNS, Evaluator
from planner.evaluation.features import CLASSIC_FEATURES, FEATURES
from planner.policies.decision_tree import LEAF, MOST_NODES, DecisionTree, UnitFeature
from planner.policies.macros import Macro
from planner.scenario.files import validated
from planner.scenario.parts import Part, optional
from planner.scenario.reading.document import read_document
from planner.scenario.schema import Format
from planner.spelling import did_you_mean

SHIPPED = Path(__file__).with_name("lessons.yaml")
FORMER_KEYS = {"ploys": "rollout_policy", "cue": "feature", "signs": "features", "doubt": "scale"}
SCORINGS = ("command", "end-of-turn")
# The features that each fitted evaluation may use.
EVALUATIONS = {
    "material": ("move", "material"),
    "nearness": ("move", "nearness"),
    "mobility": ("move", "mobility"),
    "learned": CLASSIC_FEATURES,
}


def spoken(members: Iterable[Enum]) -> list[str]:
    return [member.name.lower().replace("_", " ") for member in members]


def _one_of(names: Iterable[str]) -> Any:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"unknown name.{did_you_mean(name, names) or f' Choose from: {listed}.'}")
        return name

    listed = ", ".join(names)
    return AfterValidator(check)


ByTurnsLeft = Field(min_length=FITTED_TURNS, max_length=FITTED_TURNS)
MACRO_NAME: TypeAdapter[str] = TypeAdapter(Annotated[str, _one_of(spoken(Macro))])


def _branch(value: object) -> "Split | str":
    """A plain union would report each fault once for each of its members."""
    return Split.model_validate(value) if isinstance(value, dict | Split) else MACRO_NAME.validate_python(value)


Branch = Annotated["Split | str", BeforeValidator(_branch)]


class LessonsPart(Part):
    former_keys = FORMER_KEYS


class Weights(LessonsPart):
    """Each list is for 1 turn left, then 2, and so on."""

    scale: Annotated[list[Annotated[float, Field(gt=0)]], ByTurnsLeft]
    features: dict[Annotated[str, _one_of(FEATURES)], Annotated[list[float], ByTurnsLeft]]


class Evaluation(Part):
    command: Weights
    end_of_turn: Weights
    cards: Weights | None = optional(None, "For the tournament missions, which otherwise use those above")


class Split(LessonsPart):
    feature: Annotated[str, _one_of(spoken(UnitFeature))]
    below: float
    then: Branch
    otherwise: Branch


class Evaluations(Part):
    material: Evaluation
    nearness: Evaluation
    mobility: Evaluation
    learned: Evaluation


class Lessons(LessonsPart):
    format: Format
    made_by: str
    rollout_policy: Branch
    evaluations: Evaluations


def _balance() -> Evaluation:
    """Two features and the move, each with one weight whatever the turn: the yardstick for what is learned."""
    turns = range(1, FITTED_TURNS + 1)
    features = {"material": [0.12 * left for left in turns], "nearness": [0.113 * left for left in turns]}
    weights = Weights(
        scale=[0.124 * math.sqrt(left) for left in turns], features=features | {"move": [0.046] * len(turns)}
    )
    return Evaluation(command=weights, end_of_turn=weights)


def load_lessons(path: Path) -> Lessons:
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own test raises if the name is too long)
        raise InputError(f"{path}: no such file of lessons. `warplan learn -o FILE` makes one.")
    return validated(Lessons, read_document(path))


def load_weights(evaluator: Evaluator, evaluation: Evaluation) -> None:
    for scoring, weights in enumerate(filter(None, (evaluation.command, evaluation.end_of_turn, evaluation.cards))):
        columns = [FEATURES.index(name) for name in weights.features]
        for turn, scale in enumerate(weights.scale):
            stage = evaluator.stages[scoring * FITTED_TURNS + turn]
            stage.scale, stage.features_used = scale, 1 + max(columns, default=0)
            stage.weights[:] = [weights.features[name][turn] if name in weights.features else 0.0 for name in FEATURES]


def evaluation_named(lessons: Lessons, name: str) -> Evaluation:
    return _balance() if name == "balance" else getattr(lessons.evaluations, name)


def load_tree(tree: DecisionTree, root: Split | str) -> None:
    nodes = [root]
    for index, node in enumerate(nodes):
        if index == MOST_NODES:
            raise InputError(f"the rollout policy has more than {MOST_NODES} splits and leaves. Prune it.")
        record = tree.nodes[index]
        if isinstance(node, str):
            record.feature, record.then = LEAF, spoken(Macro).index(node)
        else:
            record.feature, record.below = spoken(UnitFeature).index(node.feature), node.below
            record.then, record.otherwise = len(nodes), len(nodes) + 1
            nodes += [node.then, node.otherwise]
