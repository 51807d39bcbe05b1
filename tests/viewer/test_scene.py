"""What is in a frame. None of this needs OpenGL."""

import cmath
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from tests.viewer.looking import LAYOUT, models, on_screen, paused_on, stage_of, stamps, words
from tests.viewer.samples import Recorder, battle, empty_table, skirmish, tournament, unit
from viewer.board.formation import formation
from viewer.board.plan import planned_arrows, shown_arrows
from viewer.board.scenery import paint_terrain
from viewer.board.stage import Stage
from viewer.drawing.canvas import Canvas
from viewer.drawing.lettering import paint_text
from viewer.drawing.shapes import paint_die
from viewer.geometry import Box, Vec
from viewer.panels.score import points_by_round
from viewer.playback import Playback
from viewer.replay import Terrain
from viewer.theme import BLUE, NEUTRAL, RED, SIDES, side_colours
from viewer.timeline import Timeline
from viewer.wording import percent

PLAN, MOVE, SMITE, SHOOT, REFUSED, CHARGE, FAILED_CHARGE, FIGHT = 0, 1, 5, 6, 7, 8, 9, 10
# From linear RGB to what is seen at full severity, by Machado, Oliveira and Fernandes (2009).
COLOUR_BLINDNESS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def test_a_move_follows_its_path_round_the_corner():
    timeline = Timeline(skirmish())
    places = [timeline.at(time).position(0) for time in np.linspace(*timeline.starts[MOVE : MOVE + 2], 200)]
    assert (places[0], places[-1]) == (8 + 5j, 13 + 11j)
    assert min(abs(place - (12 + 7j)) for place in places) < 0.1


def test_a_refused_move_goes_nowhere():
    recorder = Recorder(skirmish())
    recorder.add("movement", "move", 0, path=[(8, 5), (40, 25)], succeeded=False, refusal="too far")
    playback = paused_on(recorder.finish(), 0)
    assert playback.moment.position(0) == 8 + 5j
    assert {"REFUSED", "Refused: too far"} <= set(words(playback))


def test_every_model_is_a_sprite_and_casualties_fade_away():
    assert len(models(paused_on(skirmish(), PLAN))) == 27
    assert sum(0 < model.colour[3] < 255 for model in models(paused_on(skirmish(), SHOOT))) == 2
    assert len(models(paused_on(skirmish(), SHOOT + 1))) == 25


def test_models_face_what_they_shoot_at():
    shooter, target = on_screen(skirmish(), (13, 11)), on_screen(skirmish(), (9, 24))
    angles = [model.angle for model in models(paused_on(skirmish(), SHOOT)) if abs(model.centre - shooter) < 40]
    assert angles == pytest.approx([cmath.phase(target - shooter)] * 5)


@pytest.mark.parametrize("kind", [0, 1, 2, 5, 7])
def test_a_formation_stays_in_its_footprint_with_its_bases_apart(kind):
    squad = unit(kind, 0, (0, 0))
    places = formation(squad)
    assert all(abs(place.offset) + place.radius <= squad.radius + 1e-6 for place in places)
    assert all(abs(a.offset - b.offset) > 0.9 * (a.radius + b.radius) for a, b in combinations(places, 2))


def test_the_plan_has_an_arrow_and_a_chance_for_each_order():
    playback = paused_on(skirmish(), PLAN)
    actions = [arrow.step.action for arrow in planned_arrows(stage_of(playback))]
    assert actions == ["move", "move", "advance", "smite", "shoot", "shoot", "charge", "charge"]
    assert words(playback).count("42%") == 2  # on the arrow and in the list


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        (SMITE, {"smite, needs 5", "7", "−2 wounds", "83% chance · fast-downward"}),
        (SHOOT, {"−5 wounds · 2 slain", "Rifle", "unsaved", "Why: It gains the most of this unit's options."}),
        (REFUSED, {"REFUSED", "Refused: the target is out of range"}),
        (FAILED_CHARGE, {"4 falls short", "charge, needs 8"}),
        (FIGHT, {"MCTS TAKES OVER", "because a failed charge left the plan behind", "−3 wounds · destroyed"}),
    ],
)
def test_a_step_says_what_happened(step, expected):
    assert expected <= set(words(paused_on(skirmish(), step)))


def test_the_handover_sign_waits_for_its_order():
    assert "MCTS TAKES OVER" not in words(paused_on(skirmish(), FIGHT - 1))


def test_the_plan_says_when_another_engine_made_or_changed_it():
    assert "Red: the whole turn, as mcts later changed it" in words(paused_on(skirmish(), PLAN))
    recorder = Recorder(skirmish())
    recorder.turn(1, 0)
    recorder.move(0, (9, 9), engine="mcts", handover="there is no plan")
    assert {"MCTS TAKES OVER", "because there is no plan"} <= set(words(paused_on(recorder.finish(), PLAN)))


def test_a_long_plan_unfolds_a_phase_at_a_time():
    playback, shown = Playback(Timeline(battle(20))), []
    for share in (0.2, 0.5, 0.8):
        playback.seek(share * playback.timeline.starts[1])
        arrows, _ = shown_arrows(stage_of(playback), None)
        shown.append({arrow.step.phase for arrow in arrows if not arrow.faint})
    assert shown == [{"movement"}, {"shooting"}, {"movement", "shooting"}]
    arrows, _ = shown_arrows(stage_of(playback), hovered=7)
    assert [arrow.step.unit for arrow in arrows if not arrow.faint] == [7, 7]


def test_a_long_plan_names_its_units_once_it_is_whole():
    playback = Playback(Timeline(battle(20)))
    playback.seek(0.2 * playback.timeline.starts[1])
    unnamed = len(words(playback))
    playback.seek(playback.timeline.keyframe_time(0))
    assert len(words(playback)) >= unnamed + len(playback.timeline.replay.units)


def test_an_attack_keeps_its_result_until_it_lands():
    recorder = Recorder(skirmish())
    recorder.hurt("shooting", "shoot", 0, 3, 0)
    playback = paused_on(recorder.finish(), 0)
    assert "no damage" in words(playback)
    playback.seek(0.1)
    assert "no damage" not in words(playback)


@pytest.mark.parametrize("step", [SMITE, SHOOT, CHARGE, FAILED_CHARGE, FIGHT])
def test_callouts_hide_no_name_of_a_unit_in_the_action(step):
    playback = paused_on(skirmish(), step)
    texts = [stamp for stamp in stamps(playback) if stamp.picture.paint is paint_text]
    boxes = [Box.around(text.centre, text.width, text.height).inset(2) for text in texts]
    on_board = [box for box in boxes if LAYOUT.board.contains(box.centre)]
    assert not any(one.overlaps(other) for one, other in combinations(on_board, 2))


def test_what_is_remembered_is_what_would_be_drawn(monkeypatch):
    playback = Playback(Timeline(skirmish()))
    playbacks = [replace(playback, time=time) for time in np.linspace(0, playback.timeline.duration, 60).tolist()]
    remembered = list(map(stamps, playbacks))
    monkeypatch.setattr(Stage, "still", lambda stage, draw, *arguments: draw(stage, *arguments))
    monkeypatch.setattr(Canvas, "remembered", lambda canvas, draw, *arguments: draw(canvas, *arguments))
    for kept, fresh in zip(remembered, map(stamps, playbacks), strict=True):
        assert [stamp[:5] for stamp in kept] == [stamp[:5] for stamp in fresh]


def test_real_walls_stand_on_plain_floors():
    def patterns(replay):
        return [s.picture.arguments[0] for s in stamps(paused_on(replay, 1)) if s.picture.paint is paint_terrain]

    assert patterns(tournament()) == ["floor"] * 18 + ["wall"] * 18
    assert "ruin" in patterns(skirmish())


@pytest.mark.parametrize("polygon", [[(0, 0), (9, 9), (9, 0), (0, 9)], [(3, 3)] * 3, [(0, 0), (4, 4), (8, 8)]])
def test_crossed_and_flat_terrain_still_draws(polygon):
    terrain = [Terrain(name="Odd", kind=kind, polygon=polygon) for kind in ("ruin", "wall")]
    drawn = stamps(paused_on(empty_table((44, 30), [], terrain, []), 0))
    pictures = [stamp.picture for stamp in drawn if stamp.picture.paint is paint_terrain]
    assert [min(picture.paint(*picture.arguments).size) > 0 for picture in pictures] == [True, True]


def test_the_dice_come_to_rest_as_they_were_rolled():
    dice = [stamp for stamp in stamps(paused_on(skirmish(), CHARGE)) if stamp.picture.paint is paint_die]
    assert [die.picture.arguments[0] for die in dice] == [5, 3]


def test_the_score_is_split_by_round_and_gives_nothing_away():
    timeline = Timeline(battle(3))
    assert points_by_round(timeline.at(0)) == {1: [0, 0]}
    assert points_by_round(timeline.at(timeline.duration)) == {1: [10, 5], 2: [10, 5]}


def test_a_wiped_out_army_leaves_no_models():
    ending = paused_on(battle(3), 999)
    assert {model.picture.arguments[1] for model in models(ending)} == {RED}
    assert {"Red wins 20 to 10", "Wiped out"} <= set(words(ending))


@pytest.mark.parametrize("replay", [skirmish().model_copy(update={"steps": []}), empty_table((1, 200), [], [], [])])
def test_a_replay_with_no_steps_says_so(replay):
    playback = Playback(Timeline(replay))
    playback.skip("turn")
    playback.skip("order", back=True)
    assert "Nothing happens in this replay" in words(playback)


@pytest.mark.parametrize("action", ["move", "hold", "smite", "shoot", "charge", "fight", "mortal-wounds", "score"])
def test_a_step_with_parts_missing_or_aimed_at_itself_still_draws(action):
    recorder = Recorder(skirmish())
    recorder.turn(1, 0)
    for fields in ({}, {"unit": 0}, {"target": 0}, {"unit": 0, "target": 0, "path": [(8, 5)]}):
        for outcome in ({}, {"succeeded": False}, {"succeeded": False, "refusal": "no"}):
            recorder.add("fight", action, **fields, **outcome)
    replay = recorder.finish()
    assert all(len(models(paused_on(replay, step))) == 27 for step in range(len(replay.steps)))


def test_hovering_gives_a_units_details_and_names_the_ground():
    playback = paused_on(skirmish(), PLAN)
    playback.pointer = on_screen(skirmish(), (8, 5))
    assert {'Moves 6" (solid ring)', "Sees Line squad", 'Rifle 24" A 2 3+ S 4 AP -1 D 1'} <= set(words(playback))
    playback.pointer = on_screen(skirmish(), (16, 22))
    assert "Terrain · ruin" in words(playback)
    playback.pointer = on_screen(skirmish(), (28, 25))
    assert "Objective · 5 points · held by nobody" in words(playback)


def test_sides_keep_the_colour_they_are_named_for():
    assert side_colours(["Red", "Blue"])[:2] == side_colours(["Orks", "Elves"])[:2] == [RED, BLUE]
    assert side_colours(["Blue", "Red"])[:2] == [BLUE, RED]


@pytest.mark.parametrize("deficiency", COLOUR_BLINDNESS)
def test_the_sides_differ_plainly_for_colour_blind_users(deficiency):
    def seen(colour):
        linear = np.array(COLOUR_BLINDNESS[deficiency]) @ (np.array(colour[:3]) / 255) ** 2.2
        return 255 * linear.clip(0, 1) ** (1 / 2.2)

    assert min(np.linalg.norm(seen(one) - seen(other)) for one, other in combinations((*SIDES, NEUTRAL), 2)) > 60


def test_only_a_certainty_reads_as_one():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_the_table_cannot_be_panned_out_of_sight():
    playback = paused_on(skirmish(), PLAN)
    playback.pan_by(Vec(1000, -1000))
    assert playback.pan == Vec(22, -15)


@pytest.mark.parametrize(("chance", "marks"), [(0.64, ["64% kill"] * 2), (0.001, [])])
def test_an_attack_is_marked_only_with_a_real_chance_to_kill(chance, marks):
    recorder = Recorder(skirmish())
    recorder.add("command", "turn")
    recorder.hurt("shooting", "shoot", 0, 3, 1, chance=chance)
    assert [word for word in words(paused_on(recorder.finish(), 0)) if "%" in word] == marks
    assert f"{percent(chance)} to destroy" in " ".join(words(paused_on(recorder.finish(), 1)))


def test_a_narrow_score_panel_keeps_the_sides_names():
    replay = skirmish().model_copy(update={"sides": ["Death Guard", "Space Marines"]})
    pictures = [stamp.picture for stamp in stamps(paused_on(replay, MOVE), (1024, 640))]
    assert "Space Marines" in [picture.arguments[0] for picture in pictures if picture.paint is paint_text]
