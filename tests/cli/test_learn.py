"""`learn`, and the file that it writes."""

from pathlib import Path

import numpy as np
import pytest

from planner import Battle, InputError, MctsAgent, load_scenario
from planner.evaluation.evaluator import FITTED_TURNS
from planner.evaluation.features import FEATURE_COUNT, MATERIAL, MOVE
from planner.learning.fitting import fit_tree, fit_weights, lessons_text
from planner.learning.self_play import Decision, Trajectory
from planner.policies.decision_tree import UnitFeature
from planner.policies.macros import Macro
from planner.search.lessons import SHIPPED, load_lessons
from planner.search.settings import FOR_BATTLES
from planner.search.turn_search import playout_score


def score_under(lessons):
    return playout_score(Battle(load_scenario("crossroads")), None, FOR_BATTLES.changed(lessons=lessons), 3, 0)


def test_it_writes_lessons_that_name_their_command_and_that_an_agent_can_use(warplan):
    assert warplan("learn", "--scenarios", 4, "--seed", 7, "-o", "mine.yaml").code == 0
    assert warplan(*load_lessons(Path("mine.yaml")).made_by.split()[1:], "-o", "again.yaml").code == 0
    assert Path("mine.yaml").read_text() == Path("again.yaml").read_text()
    assert score_under("mine.yaml") != score_under(None)
    agents = "mcts:lessons=mine.yaml,playouts=tree,script"
    assert warplan("play", "first-contact", "--agents", agents, "--iterations", 5).code == 0


def test_the_shipped_file_is_as_the_command_writes_it():
    assert SHIPPED.read_text() == lessons_text(load_lessons(SHIPPED))


def test_the_fit_finds_the_weights_and_the_noise_that_made_the_data():
    rng = np.random.default_rng(0)
    features = rng.normal(0, 10, (2000, FITTED_TURNS, FEATURE_COUNT))
    features[..., MOVE] = 25
    turns = np.arange(1, FITTED_TURNS + 1)
    margins = 0.5 * turns * features[..., MATERIAL] + 2 + rng.logistic(0, 2.5, features.shape[:2])
    fitted = fit_weights(list(map(Trajectory, features, margins)), ["move", "material", "nearness"])
    assert fitted.features["material"] == pytest.approx(0.5 * turns, abs=0.05)
    assert fitted.features["move"] == pytest.approx([2 / 25] * FITTED_TURNS, abs=0.02)
    assert fitted.features["nearness"] == pytest.approx([0] * FITTED_TURNS, abs=0.05)
    assert fitted.scale == pytest.approx([2.5 / 25] * FITTED_TURNS, rel=0.1)


def test_the_tree_finds_the_rule_that_made_the_data():
    rng = np.random.default_rng(0)
    features, gains = rng.random((3000, len(UnitFeature))), rng.normal(-0.03, 0.02, (3000, len(Macro)))
    gains[:, Macro.SCRIPT] = 0
    gains[:, Macro.BACK_AWAY] += 0.08 * (features[:, UnitFeature.STRENGTH] < 0.3)
    tree = fit_tree(list(map(Decision, features, gains)))
    assert (tree.feature, tree.then, tree.otherwise) == ("strength", "back away", "script")
    assert tree.below == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", r"mine.yaml:3: format: .*upgrade"),
        ("lead in firepower", "lead in firpower", r"mine.yaml:\d+: .*lead in firepower"),
        ("feature: charging", "feature: chargin", r"mine.yaml:6: .*charging"),
        ("scale: [", "scale: [1, ", r"mine.yaml:\d+: scale: .*limit is 9"),
    ],
)
def test_a_fault_in_the_file_is_named_before_the_battle(old, new, message):
    Path("mine.yaml").write_text(SHIPPED.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        MctsAgent(lessons="mine.yaml")


def test_a_missing_file_gets_the_remedy(warplan):
    result = warplan("play", "first-contact", "--agents", "flat:lessons=none.yaml,script")
    assert result.code == 2
    assert "warplan learn" in result.err


def test_an_edit_to_the_file_is_seen_and_line_endings_are_not():
    Path("mine.yaml").write_bytes(b"\xef\xbb\xbf" + SHIPPED.read_bytes().replace(b"\n", b"\r\n"))
    assert score_under("mine.yaml") == score_under(None)
    Path("mine.yaml").write_text(SHIPPED.read_text().replace("  lead in points drawn", "  # lead in points drawn"))
    assert score_under("mine.yaml") != score_under(None)


def test_tournament_battles_give_weights_for_cards_that_see_command_points(warplan):
    warplan("learn", "--scenarios", "2", "--tournament", "3", "-o", "cards.yaml")
    lessons = load_lessons(Path("cards.yaml"))
    assert lessons.made_by == "warplan learn --scenarios 2 --tournament 3 --seed 0"
    assert any(lessons.evaluations.learned.cards.features["our command points"])
    assert lessons.evaluations.material.cards is None
