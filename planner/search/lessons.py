"""The file that `warplan learn` writes: the evaluations' weights, and the tree that picks ploys."""

import math
import os
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from planner.errors import InputError
from planner.scenario.document import read_document
from planner.scenario.files import validated
from planner.scenario.schema import Format, Part
from planner.scenario.values import did_you_mean
from planner.search.cues import LEAF, MOST_FORKS, Cue, PloyTree
from planner.search.evaluation import FITTED_TURNS, Judge
from planner.search.ploys import Ploy
from planner.search.signs import SIGNS

SHIPPED = Path(__file__).with_name("lessons.yaml")
SCORINGS = ("command", "end-of-turn")
# The signs that each fitted evaluation may use.
EVALUATIONS = {
    "material": ("move", "material"),
    "nearness": ("move", "nearness"),
    "mobility": ("move", "mobility"),
    "learned": SIGNS,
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
PLOY_NAME: TypeAdapter[str] = TypeAdapter(Annotated[str, _one_of(spoken(Ploy))])


def _branch(value: object) -> "Question | str":
    """A plain union would report each fault once for each of its members."""
    return Question.model_validate(value) if isinstance(value, dict | Question) else PLOY_NAME.validate_python(value)


Branch = Annotated["Question | str", BeforeValidator(_branch)]


class Weights(Part):
    """Each list is for 1 turn left, then 2, and so on."""

    doubt: Annotated[list[Annotated[float, Field(gt=0)]], ByTurnsLeft]
    signs: dict[Annotated[str, _one_of(SIGNS)], Annotated[list[float], ByTurnsLeft]]


class Evaluation(Part):
    command: Weights
    end_of_turn: Weights


class Question(Part):
    cue: Annotated[str, _one_of(spoken(Cue))]
    below: float
    then: Branch
    otherwise: Branch


class Evaluations(Part):
    material: Evaluation
    nearness: Evaluation
    mobility: Evaluation
    learned: Evaluation


class Lessons(Part):
    format: Format
    made_by: str
    ploys: Branch
    evaluations: Evaluations


def _balance() -> Evaluation:
    """Two signs and the move, each with one weight whatever the turn: the yardstick for what is learned."""
    turns = range(1, FITTED_TURNS + 1)
    signs = {"material": [0.12 * left for left in turns], "nearness": [0.113 * left for left in turns]}
    weights = Weights(doubt=[0.124 * math.sqrt(left) for left in turns], signs=signs | {"move": [0.046] * len(turns)})
    return Evaluation(command=weights, end_of_turn=weights)


def load_lessons(path: Path) -> Lessons:
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own test raises if the name is too long)
        raise InputError(f"{path}: no such file of lessons. `warplan learn -o FILE` makes one.")
    return validated(Lessons, read_document(path))


def brief_judge(judge: Judge, evaluation: Evaluation) -> None:
    for scoring, weights in enumerate((evaluation.command, evaluation.end_of_turn)):
        columns = [SIGNS.index(name) for name in weights.signs]
        judge.signs_used = max(judge.signs_used, 1 + max(columns, default=0))
        for turn, doubt in enumerate(weights.doubt):
            stage = judge.stages[scoring * FITTED_TURNS + turn]
            stage.doubt = doubt
            stage.weights[:] = [weights.signs[name][turn] if name in weights.signs else 0.0 for name in SIGNS]


def evaluation_named(lessons: Lessons, name: str) -> Evaluation:
    return _balance() if name == "balance" else getattr(lessons.evaluations, name)


def plant(tree: PloyTree, root: Question | str) -> None:
    nodes = [root]
    for index, node in enumerate(nodes):
        if index == MOST_FORKS:
            raise InputError(f"the tree of ploys has more than {MOST_FORKS} questions and answers. Prune it.")
        fork = tree.forks[index]
        if isinstance(node, str):
            fork.cue, fork.then = LEAF, spoken(Ploy).index(node)
        else:
            fork.cue, fork.below = spoken(Cue).index(node.cue), node.below
            fork.then, fork.otherwise = len(nodes), len(nodes) + 1
            nodes += [node.then, node.otherwise]
