"""Two replays on one clock. None of this needs OpenGL."""

from itertools import pairwise

import numpy as np
import pytest

from tests.viewer.looking import stamps, words
from tests.viewer.samples import Recorder, battle, empty_table, other_skirmish, pair, skirmish
from viewer.playback import Playback, SideBySide
from viewer.timeline import Timeline


def beside(one, other):
    return Playback.of(SideBySide((one, other), ("One", "Other")))


def indices(playback):
    return [moment.index if moment.step else None for moment in playback.moments]


@pytest.mark.parametrize("replays", [(skirmish(), other_skirmish()), (battle(3), battle(5)), (skirmish(), battle(3))])
def test_both_are_always_in_the_same_turn_and_phase_and_neither_skips_a_step(replays):
    playback, seen = beside(*replays), [set(), set()]
    for time in np.arange(0, playback.timeline.duration, 0.2):
        playback.seek(time)
        playing = [moment for moment in playback.moments if moment.step]
        assert len({(moment.turn_number, moment.step.phase, moment.progress) for moment in playing}) <= 1
        for steps, index in zip(seen, indices(playback), strict=True):
            steps.add(index)
    assert [steps - {None} for steps in seen] == [set(range(len(replay.steps))) for replay in replays]


def test_the_replay_with_fewer_orders_waits_as_it_stands():
    playback = Playback.of(pair())
    playback.pause_at(playback.timeline.keyframe_time(5))
    waiting = playback.moments[1]
    assert indices(playback) == [5, None]
    assert (waiting.position(2), waiting.now(3).state.wounds) == (30 + 5j, 10)
    assert {"Waiting for the other replay", "planner", "its median turn", "mcts"} <= set(words(playback))


def test_stepping_visits_the_orders_of_both_and_comes_back_the_same_way():
    playback, visited = beside(other_skirmish(), skirmish()), []
    playback.pause_at(playback.timeline.keyframe_time(0))
    for _ in range(7):
        visited.append(indices(playback))
        playback.skip("order")
    assert visited == [[0, 0], [1, 1], [None, 2], [None, 3], [None, 4], [None, 5], [2, 6]]
    for expected in reversed(visited):
        playback.skip("order", back=True)
        assert indices(playback) == expected


def test_a_replay_beside_itself_keeps_its_own_pace():
    assert beside(skirmish(), skirmish()).rival.starts == Timeline(skirmish()).starts


def test_phases_out_of_order_still_play_in_the_order_written():
    recorder = Recorder(skirmish())
    for phase in ("fight", "movement", "fight", "command"):
        recorder.add(phase, "hold", 0)
    assert all(early < late for early, late in pairwise(beside(recorder.finish(), skirmish()).timeline.starts))


@pytest.mark.parametrize("other", [empty_table((10, 90), [], [], []), battle(3)])
def test_unlike_replays_can_be_stepped_through_together(other):
    playback = beside(other, skirmish())
    while playback.time < playback.timeline.duration:
        assert "Other" in words(playback)
        playback.skip("phase")
    assert all(moment.over for moment in playback.moments)
    assert stamps(playback, (1080, 620))
