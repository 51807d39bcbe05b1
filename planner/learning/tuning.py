"""An evaluation for any `Game`, tuned by self-play: each generation's results are fitted by logistic regression."""

import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from planner import arguments
from planner.errors import InputError, WarplanError
from planner.games.evaluation import LinearEvaluation, feature_rows
from planner.games.features import GameWithFeatures
from planner.games.game import Game
from planner.games.players.built_in import AlphaBetaPlayer, RandomPlayer
from planner.games.players.playing import play_game
from planner.games.simulator import team_count
from planner.games.stepping import checked_game
from planner.limit import Limit

USUAL_HEURISTICS = ("mobility", "opponent-mobility")
EXPLORATION = 0.15  # the share of actions played at random, or a generation's games would be much alike
POSITIONS_A_GAME = 24  # more would add little, as they share one result
DISCOUNT = 0.5  # what a generation leaves of the weight of earlier games
DIGITS = 4
NEGLIGIBLE = 1e-9  # a weight this small is rounding error, which would still break ties


class Sample(NamedTuple):
    features: list[float]
    score: float  # that the team had in the end
    generation: int


class _Explorer(RandomPlayer):
    def __init__(self, evaluation: LinearEvaluation | None, depth: int) -> None:
        self.searcher = evaluation and AlphaBetaPlayer(depth=depth, evaluate=evaluation)
        super().__init__()

    def begin(self, seed: int) -> None:
        super().begin(seed)
        if self.searcher:
            self.searcher.begin(self.rng.getrandbits(31))

    def choose(self, game: Game, team: int, limit: Limit) -> Hashable:
        if self.searcher and self.rng.random() >= EXPLORATION:
            return self.searcher.choose(game, team, limit)
        return super().choose(game, team, limit)


def tune_evaluation(
    game: Game,
    *,
    features: Sequence[str] | None = None,
    generations: int = 3,
    games: int = 100,
    depth: int = 1,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> LinearEvaluation:
    """The first generation plays at random, and each later one by alpha-beta to `depth` on the weights so far.

    `features` names the game's own and general heuristics. By default they are all its own, or else the mobilities.
    """
    game, seed, depth = checked_game(game), arguments.whole_number("seed", seed), arguments.count("depth", depth)
    generations, games = arguments.count("generations", generations), arguments.count("games", games)
    arguments.optional_function("progress", progress)
    names, fit = _feature_names(game, features), _regression()
    rng, samples, evaluation = random.Random(f"{seed} tuning"), list[Sample](), None
    for generation in range(generations):
        players = [_Explorer(evaluation, depth) for _ in range(team_count(game))]
        for number in range(games):
            samples += _self_play(game, players, names, generation, rng)
            if progress:
                progress(generation * games + number + 1, generations * games)
        evaluation = _fitted(fit, samples, names)
    assert evaluation
    return evaluation


def _feature_names(game: Game, features: object) -> list[str]:
    if game.to_act() == Game.OVER:
        raise InputError("this game is over, so there is nothing to play. Give its first position.")
    if features is None:
        features = (isinstance(game, GameWithFeatures) and game.features(0)) or USUAL_HEURISTICS
    wanted = 'a list of names, such as ["mobility"]'
    names = [*dict.fromkeys(arguments.several("features", features, str, wanted))]
    if not names:
        arguments.refuse("features", wanted, features)
    feature_rows(game, names)  # which refuses an unknown name before any game is played
    return names


def _regression() -> Any:
    try:
        from sklearn.linear_model import LogisticRegression
    except ImportError:
        raise WarplanError('tuning needs scikit-learn. In warplan\'s folder: pip install ".[learn]"') from None
    return LogisticRegression(max_iter=1000)


def _self_play(
    game: Game, players: list[_Explorer], names: list[str], generation: int, rng: random.Random
) -> list[Sample]:
    positions: list[Game] = []
    played = play_game(
        game, players, limit=Limit(), seed=rng.getrandbits(48), watch=lambda now, _: positions.append(now.copy())
    )
    return [
        Sample(row, score, generation)
        for position in rng.sample(positions, min(POSITIONS_A_GAME, len(positions)))
        for row, score in zip(feature_rows(position, names), played.scores, strict=True)
    ]


def _fitted(regression: Any, samples: list[Sample], names: list[str]) -> LinearEvaluation:
    """A score between 0 and 1 counts as so much of a win, and the rest of a loss."""
    features, scores, generations = (np.array(column) for column in zip(*samples, strict=True))
    scores, recency = scores.clip(0, 1), DISCOUNT ** (generations.max() - generations)
    if np.ptp(scores) == 0:
        raise InputError(
            f"every game of self-play ended with a score of {scores[0]:g}, so there is nothing to fit. "
            "Play more `games`, or have `scores` give credit for a part of the goal."
        )
    centre, spread = features.mean(axis=0), np.where(np.ptp(features, axis=0) > 0, features.std(axis=0), np.inf)
    standard = (features - centre) / spread  # so that the penalty on a weight does not depend on its feature's unit
    outcomes, shares = np.repeat([1, 0], len(scores)), np.concatenate([scores * recency, (1 - scores) * recency])
    regression.fit(np.vstack([standard, standard]), outcomes, sample_weight=shares)
    fitted = np.where(abs(regression.coef_[0]) < NEGLIGIBLE, 0, regression.coef_[0])
    weights = [_rounded(weight) for weight in fitted / spread]
    bias = round(regression.intercept_[0] - centre @ weights, DIGITS) + 0.0
    return LinearEvaluation(dict(zip(names, weights, strict=True)), bias)


def _rounded(weight: float) -> float:
    return float(f"{weight:.{DIGITS}g}") + 0.0  # no -0.0
