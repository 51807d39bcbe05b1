"""Evaluations of any game: a heuristic or a feature by its name, and a weighted sum of them with its file."""

import io
import math
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from planner import arguments
from planner.errors import InputError
from planner.games.features import GameWithFeatures
from planner.games.game import Game
from planner.games.heuristics import HEURISTICS, heuristics
from planner.games.simulator import Evaluation, team_count
from planner.spelling import did_you_mean
from viewer.files import write_text

KIND, FORMAT = "warplan evaluation", 1
LARGEST_FILE, LARGEST_WEIGHT = 2**20, 1e100


@dataclass(frozen=True)
class LinearEvaluation:
    """A team's score is the logistic function of `bias` plus the weighted sum of the features as it sees them."""

    weights: Mapping[str, float]
    bias: float = 0.0

    def __post_init__(self) -> None:
        weights = self.weights
        named = isinstance(weights, Mapping) and all(isinstance(name, str) for name in weights)
        if not (named and all(map(_is_number, weights.values()))):
            arguments.refuse("weights", "a finite number for each feature's name", weights)
        if not _is_number(self.bias):
            arguments.refuse("bias", "a finite number", self.bias)
        object.__setattr__(self, "weights", {name: float(weight) for name, weight in weights.items()})
        object.__setattr__(self, "bias", float(self.bias))

    def __call__(self, game: Game) -> list[float]:
        weights = self.weights.values()
        sums = (sum(w * x for w, x in zip(weights, row, strict=True)) for row in feature_rows(game, self.weights))
        return [0.5 + math.tanh((self.bias + each) / 2) / 2 for each in sums]  # the logistic, with no overflow

    def save(self, path: str | os.PathLike[str]) -> None:
        text = io.StringIO()
        YAML().dump({"kind": KIND, "format": FORMAT, "bias": self.bias, "weights": self.weights}, text)
        write_text(arguments.path("path", path), text.getvalue())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "LinearEvaluation":
        found = _read(arguments.path("path", path))
        if not isinstance(found, dict) or found.get("kind") != KIND:
            raise InputError(f"{path}: this is not a file of weights. The result of `tune_evaluation` saves one.")
        if found.get("format") != FORMAT:
            raise InputError(f"{path}: its format is {found.get('format')}, and this warplan reads {FORMAT}. Upgrade.")
        for key in sorted(map(str, found.keys() - {"kind", "format", "bias", "weights"})):
            raise InputError(f"{path}: there is no key '{key}'.{did_you_mean(key, ('bias', 'weights'))}")
        try:
            return cls(found.get("weights"), found.get("bias", 0.0))  # type: ignore[arg-type]
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def make_evaluation(name: str | os.PathLike[str], *, seed: int = 0) -> Evaluation:
    """A general heuristic, a file of weights, or else one of the game's own features."""
    if not isinstance(name, str | os.PathLike):
        arguments.refuse("an evaluation's name", f"{', '.join(HEURISTICS)}, a feature or a file of weights", name)
    if name in HEURISTICS:
        return partial(_by_heuristic, name, arguments.whole_number("seed", seed))
    if not isinstance(name, str) or name.lower().endswith((".yaml", ".yml")) or os.path.isfile(name):  # noqa: PTH113
        return LinearEvaluation.load(name)
    return partial(_by_feature, name)


def feature_rows(game: Game, names: Collection[str]) -> list[list[float]]:
    """For each team, the value of each name: the game's own feature if it has one, or else the general heuristic."""
    own = [game.features(team) if isinstance(game, GameWithFeatures) else {} for team in range(team_count(game))]
    general = heuristics(game, _general_names(names, own[0]))
    try:
        rows = [
            [general[name][team] if name in general else float(seen[name]) for name in names]
            for team, seen in enumerate(own)
        ]
    except (KeyError, TypeError, ValueError):
        rows = [[math.nan]]
    if not math.isfinite(sum(map(sum, rows))):
        arguments.refuse("what `features` returns", "finite numbers, under the same names for every team", own)
    return rows


def _general_names(names: Collection[str], own: Mapping[str, float]) -> list[str]:
    general = [name for name in names if name not in own]
    for name in (name for name in general if name not in HEURISTICS):
        known = [*dict.fromkeys((*own, *HEURISTICS))]
        hint = did_you_mean(name, known) or f" It has: {', '.join(known)}."
        raise InputError(f"this game has no feature or heuristic '{name}'.{hint}")
    return general


def _by_heuristic(name: str, seed: int, game: Game) -> list[float]:
    return heuristics(game, [name], seed)[name]


def _by_feature(name: str, game: Game) -> list[float]:
    """A feature may have any range. This keeps its order, and takes a half to a draw."""
    return [0.5 + (value - 0.5) / (1 + 2 * abs(value - 0.5)) for (value,) in feature_rows(game, [name])]


def _is_number(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and bool(abs(value) < LARGEST_WEIGHT)


def _read(path: Path) -> object:
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path}: there is no file of weights here. The result of `tune_evaluation` saves one.")
        return YAML(typ="safe", pure=True).load(path.read_text(encoding="utf-8"))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except (YAMLError, ValueError, TypeError, AssertionError, RecursionError) as error:
        line = f":{mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"{path}{line}: broken YAML. Mend it, or tune the weights again.") from None
