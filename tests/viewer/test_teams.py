"""Replays of three and four sides."""

import json

import pytest
from PIL import Image

from tests.viewer.looking import SIZE, count_pixels, paused_on, words
from tests.viewer.samples import Recorder, empty_table, skirmish, unit
from viewer.export import PNG_SIZES, export, photographing
from viewer.geometry import Box, Vec
from viewer.panels.layout import layouts_for
from viewer.playback import SideBySide
from viewer.storage import ReplayError, load_replay, save_replay
from viewer.theme import BLUE, GREEN, PINK, RED, side_colours
from viewer.timeline import Timeline

SIDES, TEAMS = ["Ants", "Bees", "Cats", "Dogs"], ["South", "North", "South", "North"]


def four_sided(teams, result):
    """Bees score most, but Ants and Cats have more together."""
    units = [unit(0, side, at) for side, at in enumerate([(10, 5), (10, 25), (34, 5), (34, 25)])]
    table = empty_table((44, 30), [], [], [])
    recorder = Recorder(table.model_copy(update={"sides": SIDES, "teams": teams, "units": units, "score": [0] * 4}))
    for side, points in enumerate([20, 30, 21, 7]):
        recorder.turn(1, side)
        recorder.score[side] = points
        recorder.add("command", "score")
    return recorder.finish(result)


DOUBLES, FREE_FOR_ALL = four_sided(TEAMS, "South wins 41 to 37"), four_sided([], "Bees wins 30 to 21, 20 and 7")


@pytest.mark.parametrize(
    ("names", "teams", "colours"),
    [
        (SIDES, [], [RED, BLUE, GREEN, PINK]),
        (SIDES, TEAMS, [RED, BLUE, PINK, GREEN]),
        (SIDES, ["A", "A", "B", "B"], [RED, PINK, BLUE, GREEN]),
        (["Pink", "Orks", "Red guard"], [], [PINK, BLUE, RED]),
        (["Green", "Pink"], [], [RED, BLUE]),
    ],
)
def test_colours_follow_names_and_then_teams(names, teams, colours):
    assert side_colours(names, teams) == colours


def test_the_score_lists_each_team_with_its_total_and_then_its_sides():
    shown = words(paused_on(DOUBLES, 99))
    assert [word for word in shown if word in (*TEAMS, "41", "37")] == ["41", "South", "37", "North"]
    assert [word for word in shown if word in SIDES][:4] == ["Ants", "Cats", "Bees", "Dogs"]


def test_units_face_their_enemies_and_not_their_allies():
    assert Timeline(DOUBLES).pose(0, 0).facing == pytest.approx(1j)


@pytest.mark.parametrize(("replay", "winner", "loser"), [(DOUBLES, RED, BLUE), (FREE_FOR_ALL, BLUE, RED)])
def test_the_result_has_the_colour_of_the_team_that_won(opengl, replay, winner, loser):
    playback = paused_on(replay, 99)
    (layout,) = layouts_for(Box(0, 0, *SIZE), playback.timelines)
    with photographing(playback, SIZE) as photograph:
        picture = photograph(playback.time)
    banner = Box.around(Vec(layout.board.centre.real, layout.board.top + 28), 200, 50)
    assert count_pixels(picture, winner, banner) > 500 and count_pixels(picture, loser, banner) == 0
    assert all(count_pixels(picture, colour, layout.score) > 30 for colour in (RED, BLUE, GREEN, PINK))


def test_doubles_can_be_exported_beside_a_duel(opengl, tmp_path):
    pair = SideBySide((skirmish(), DOUBLES), ("duel", "doubles"))
    export(pair, tmp_path / "pair.png")
    left, right = layouts_for(Box(0, 0, *PNG_SIZES[2]), list(map(Timeline, pair.replays)))
    with Image.open(tmp_path / "pair.png") as picture:
        assert count_pixels(picture, GREEN, left.score) == 0 < count_pixels(picture, GREEN, right.score)


def test_teams_are_saved_only_if_there_are_any_and_one_for_each_side(tmp_path):
    path = tmp_path / "replay.json"
    save_replay(FREE_FOR_ALL, path)
    assert "teams" not in json.loads(path.read_text())
    save_replay(DOUBLES.model_copy(update={"teams": TEAMS[:3]}), path)
    with pytest.raises(ReplayError, match="teams: needs an entry for each of the 4 sides"):
        load_replay(path)
