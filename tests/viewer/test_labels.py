"""Names: where they go, and how they are written. None of this needs OpenGL."""

from itertools import combinations

import pytest

from tests.viewer.looking import LAYOUT, paused_on, stage_of, words
from tests.viewer.samples import battle, skirmish, tournament
from viewer.board.labels import draw_labels, label_places
from viewer.drawing.lettering import paint_text, shortened, width_of, wrapped
from viewer.geometry import Vec

PLAN, MOVE = 0, 1


def test_long_names_all_find_room_on_a_tournament_table():
    boxes = draw_labels(stage_of(paused_on(tournament(), 30)))
    assert len(boxes) == 44 + 5
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("step", [0, 30, 70])
def test_labels_keep_clear_of_each_other_at_twenty_a_side(step):
    boxes = draw_labels(stage_of(paused_on(battle(20), step)))
    assert len(boxes) == 45
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_move_leaves_distant_labels_where_they_were():
    playback = paused_on(tournament(), 0)
    camera, timeline = playback.camera(LAYOUT.board), playback.timeline
    for index in range(1, 23):
        landing = camera.to_screen(Vec(*timeline.replay.steps[index].path[-1]))
        before, after = (label_places(camera, timeline, step, True) for step in (index, index + 1))
        moved = [n for n, box in enumerate(before) if box != after[n] and n != timeline.replay.steps[index].unit]
        assert all(abs(before[n].nearest(landing) - landing) < 50 for n in moved)
        assert not any(one.overlaps(other) for one, other in combinations(after, 2))


def test_a_crowded_table_names_its_units_only_once_zoomed_in():
    playback = paused_on(battle(100, rounds=1), MOVE)
    assert len(draw_labels(stage_of(playback))) == len(playback.timeline.replay.objectives)
    playback.zoom_by(2)
    assert len(draw_labels(stage_of(playback))) > 30


def test_names_are_text_and_never_markup():
    names = ("{color (1,2,3)}", "<b>x</b>", "[bold]%s", "two\nlines\0", "先锋小队", "Ωμέγα")
    assert {*names[:3], "two lines", *names[4:]} <= set(words(paused_on(skirmish(names), PLAN)))


@pytest.mark.parametrize("text", ["W" * 80, "先锋" * 40, "a few short words " * 9])
def test_long_text_fits_its_room(text):
    lines = [shortened(text, 120, 12), *wrapped(text, 120, 12, 3)]
    assert len(lines) == 4
    assert all(0 < width_of(line, 12) <= 122 for line in lines)


def test_a_shortened_name_keeps_the_number_that_tells_it_apart():
    assert shortened("Assault Intercessor Squad 12", 90, 10).endswith("… 12")
    assert shortened("Assault Intercessor Squad B", 90, 10).endswith("… B")


def test_letters_of_other_scripts_are_not_all_the_same_empty_box():
    assert len({paint_text(letter, 14, False).tobytes() for letter in "ЖΩשé"}) == 4
