"""General heuristics, linear evaluations and their tuning."""

import math
import re
import sys
from pathlib import Path

import pytest

from planner import (
    Game,
    GameWithFeatures,
    GameWithPlayouts,
    InputError,
    Limit,
    LinearEvaluation,
    WarplanError,
    make_evaluation,
    make_player,
    play_game,
    tune_evaluation,
)
from planner.games.examples.kuhn_poker import KuhnPoker
from planner.games.examples.light_cycles import LightCycles
from planner.games.examples.nim import Nim
from planner.games.heuristics import action_counts
from planner.games.playouts import Playout
from tests.games.test_players import Doors, Hands

DOCS = Path(__file__).parents[2] / "docs"
HEADER = "kind: warplan evaluation\nformat: 1\n"


class Corridors(Game):
    """Team 0's first action sets how many replies team 1 has, and how many actions it then has itself."""

    def __init__(self):
        self.path = ()

    def to_act(self):
        return len(self.path) % 2 if len(self.path) < 3 else Game.OVER

    def legal_actions(self):
        return range(self.path[0][len(self.path) - 1]) if self.path else [(5, 4), (2, 1), (9, 7), (3, 3)]

    def apply(self, action):
        self.path += (action,)

    def scores(self):
        return [0.5, 0.5]


class Market(GameWithFeatures):
    """Each team takes three things. Gold counts most, paint is worthless, and the richer team wins."""

    def __init__(self):
        self.taken = ()

    def to_act(self):
        return len(self.taken) % 2 if len(self.taken) < 6 else Game.OVER

    def legal_actions(self):
        return ["paint", "silver", "gold", "debt"]

    def apply(self, action):
        self.taken += (action,)

    def features(self, team):
        own, other = self.taken[team::2], self.taken[1 - team :: 2]
        return {thing: own.count(thing) - other.count(thing) for thing in self.legal_actions()} | {"rules": 7}

    def scores(self):
        lead = sum(self.features(0)[thing] * worth for thing, worth in (("gold", 3), ("silver", 1), ("debt", -2)))
        first = (lead > 0) + (lead == 0) / 2
        return [first, 1 - first]


@pytest.mark.parametrize("player", ["alpha-beta:depth=1", "mcts:horizon=0,expand_after=999", "flat:horizon=0"])
@pytest.mark.parametrize(("heuristic", "choice"), [("opponent-mobility", (2, 1)), ("mobility", (9, 7))])
def test_one_ply_of_a_mobility_goes_by_the_next_choice(player, heuristic, choice):
    assert make_player(f"{player},evaluate={heuristic}").choose(Corridors(), 0, Limit(iterations=200)) == choice


def test_a_waiting_team_has_the_mean_of_its_next_actions():
    assert action_counts(Corridors(), seed=0) == [4, (5 + 2 + 9 + 3) / 4]
    assert action_counts(Hands(others=(0, 2)), seed=0) == [3, 2, 0]
    assert action_counts(KuhnPoker(), seed=0) == pytest.approx([2, 2])


def test_depth_charges_are_seeded_and_tend_to_the_result_of_random_play():
    values = [make_evaluation("depth-charges", seed=seed)(Doors())[0] for seed in (0, *range(60))]
    assert values[0] == values[1] != values[2]
    assert sum(values) / len(values) == pytest.approx((0.6 + 1 / 3) / 2, abs=0.04)


def test_depth_charges_use_the_games_own_playouts():
    class Quick(Doors, GameWithPlayouts):
        def random_playout(self, seed):
            return Playout([0.125], 1)

    assert make_evaluation("depth-charges")(Quick()) == [0.125]


def test_a_feature_of_any_range_is_an_evaluation():
    played = play_game(
        Market(), ["alpha-beta:depth=1,evaluate=silver", "flat:horizon=0,evaluate=debt"], limit=Limit(iterations=8)
    )
    assert played.actions[:4] == ["silver", "debt"] * 2


def test_weights_apply_to_features_and_heuristics_and_come_back_from_their_file(tmp_path):
    game, evaluation = Market(), LinearEvaluation({"gold": 2, "mobility": 1.4}, bias=-1)
    game.apply("gold")
    sums = [-1 + 2 * lead + 1.4 * 5 / 15 for lead in (1, -1)]
    assert evaluation(game) == pytest.approx([1 / (1 + math.exp(-each)) for each in sums])
    evaluation.save(path := tmp_path / "weights.yaml")
    assert make_evaluation(path) == evaluation
    assert make_player(f"alpha-beta:depth=1,evaluate={path}").choose(game, 1, Limit()) == "gold"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no file of weights"),
        ("format: 1\n", "not a file of weights"),
        ("kind: warplan evaluation\nformat: 2\n", "its format is 2"),
        (f"{HEADER}weights: {{a: 1", r"yaml:3: broken YAML"),
        (f"{HEADER}weights: {{a: .nan}}", "weights must be a finite number"),
        (f"{HEADER}weights: {{a: 1}}\nbias: much", "bias must be a finite number"),
        (f"{HEADER}weight: {{a: 1}}", "Did you mean 'weights'"),
    ],
)
def test_a_bad_file_of_weights_is_refused(text, message, tmp_path):
    if text:
        (tmp_path / "weights.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        make_player(f"alpha-beta:evaluate={tmp_path / 'weights.yaml'}")


def test_features_that_are_no_numbers_are_refused():
    class Vague(Market):
        def features(self, team):
            return {"gold": "some"}

        def scores(self):
            return [0.5, 0.5]

    with pytest.raises(InputError, match="what `features` returns must be finite numbers"):
        LinearEvaluation({"gold": 1})(Vague())


def test_tuning_finds_what_each_thing_is_worth():
    calls = []
    tuned = tune_evaluation(Market(), generations=2, games=60, progress=lambda *counts: calls.append(counts))
    weights = tuned.weights
    assert weights["gold"] > weights["silver"] > weights["paint"] > weights["debt"]
    assert weights["rules"] == 0
    assert calls[-1] == (120, 120)
    first, again, other = (tune_evaluation(Market(), generations=2, games=5, seed=seed) for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize("game", [Doors(), Hands(), KuhnPoker(), LightCycles(3, 4)], ids=type)
def test_a_game_with_no_features_is_tuned_on_the_mobilities(game):
    tuned = tune_evaluation(game, generations=2, games=15)
    assert [*tuned.weights] == ["mobility", "opponent-mobility"]
    assert not isinstance(game, LightCycles) or tuned.weights["mobility"] > 0


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (Corridors(), {"games": 2}, "nothing to fit"),
        (Nim([0]), {}, "game is over"),
        (Market(), {"features": ["glod"]}, "Did you mean 'gold'"),
        (Market(), {"features": "gold"}, "features must be a list"),
        (Market(), {"generations": 0}, "generations must be"),
    ],
)
def test_what_cannot_be_tuned_is_refused(game, options, message):
    with pytest.raises(InputError, match=message):
        tune_evaluation(game, **options)


def test_tuning_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.linear_model", None)
    with pytest.raises(WarplanError, match=r"\[learn\]"):
        tune_evaluation(Market())


def test_the_documented_examples_run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "any-game.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {"__name__": "__main__"})
    assert "Cautious" in capsys.readouterr().out
    assert LinearEvaluation.load("cycles.yaml").weights["mobility"] > 0
