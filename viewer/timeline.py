"""A replay laid out in seconds: when each step plays, and how everything stands at any time."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from viewer.geometry import Vec, clamp, direction, ease, first_part, heading, length, lerp, ramp
from viewer.replay import Action, Replay, Step, UnitState
from viewer.theme import side_colours

SECONDS: dict[Action, float] = {"turn": 2.4, "move": 1.1, "advance": 1.3, "fall-back": 1.1, "hold": 0.7, "score": 1.0}
USUAL_SECONDS = 1.5
READING_SECONDS = 1.0  # more, for a step with a refusal or a handover to read
CLOSING_SECONDS = 1.5

# Shares of a step's time.
IMPACT = 0.55  # its changes take effect
TELLING = 0.7  # the move is over, the dice lie still and the casualties have not yet faded


class Pose(NamedTuple):
    since: int  # the first step that begins with the unit like this
    state: UnitState
    facing: Vec

    @property
    def at(self) -> Vec:
        return Vec(*self.state.at)

    @property
    def alive(self) -> bool:
        return any(self.state.models)


class Timeline:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.colours = side_colours(replay.sides)
        self.starts = [0.0, *accumulate(map(_seconds, replay.steps))]
        self.duration = self.starts[-1] + CLOSING_SECONDS
        self.turns = _runs([(step.round, step.side) for step in replay.steps])
        self.phases = _runs([(step.round, step.side, step.phase) for step in replay.steps])
        self.engines = {step.engine for step in replay.steps if step.engine}
        self.surprises = [index for index, step in enumerate(replay.steps) if step.refusal or step.handover]
        self._poses = [[Pose(0, unit.start, self._first_facing(unit.side))] for unit in replay.units]
        for index, step in enumerate(replay.steps):
            self._record(index, step)

    def at(self, time: float) -> "Moment":
        time = clamp(time, 0, self.duration)
        index = bisect_right(self.starts, time) - 1
        return Moment(self, index, ramp(time, self.starts[index], self._end_of(index)))

    def telling_time(self, index: int) -> float:
        """When a still picture best shows the step; past the last step, the very end."""
        if index >= len(self.replay.steps):
            return self.duration
        return self.starts[index] + TELLING * (self._end_of(index) - self.starts[index])

    def pose(self, unit: int, before: int) -> Pose:
        poses = self._poses[unit]
        return poses[bisect_right(poses, before, key=lambda pose: pose.since) - 1]

    def standing(self, before: int) -> Replay | Step:
        """What holds the score and the control of objectives as a step begins."""
        return self.replay.steps[before - 1] if before else self.replay

    def has_orders(self, turn: range) -> bool:
        """A replay of one turn may run on into the next, as far as its command phase."""
        return any(self.replay.steps[index].phase != "command" for index in turn)

    def _end_of(self, index: int) -> float:
        return self.starts[index + 1] if index < len(self.replay.steps) else self.duration

    def _first_facing(self, side: int) -> Vec:
        friends = [Vec(*unit.start.at) for unit in self.replay.units if unit.side == side]
        enemies = [Vec(*unit.start.at) for unit in self.replay.units if unit.side != side] or friends
        return direction(sum(friends) / len(friends), sum(enemies) / len(enemies))

    def _record(self, index: int, step: Step) -> None:
        facings = {} if step.refusal else self._facings(index, step)
        for unit in step.changes.keys() | facings.keys():
            last = self._poses[unit][-1]
            self._poses[unit].append(
                Pose(index + 1, step.changes.get(unit, last.state), facings.get(unit, last.facing))
            )

    def _facings(self, index: int, step: Step) -> dict[int, Vec]:
        if step.unit is None:
            return {}
        if step.target is None or step.target == step.unit:
            onward = heading([Vec(*point) for point in step.path])
            return {step.unit: onward} if onward else {}
        here = Vec(*step.path[-1]) if step.path else self.pose(step.unit, index).at
        aim = direction(here, self.pose(step.target, index).at)
        return {step.unit: aim, step.target: -aim} if step.action == "fight" else {step.unit: aim}


@dataclass(frozen=True)
class Moment:
    """An instant of the replay, `progress` of the way through step `index`."""

    timeline: Timeline
    index: int
    progress: float

    @property
    def replay(self) -> Replay:
        return self.timeline.replay

    @cached_property
    def step(self) -> Step | None:
        """None once the last step is over."""
        return self.replay.steps[self.index] if self.index < len(self.replay.steps) else None

    @property
    def turn(self) -> range:
        """The steps of the turn being played; at the end, of the last one."""
        return next((turn for turn in reversed(self.timeline.turns) if turn.start <= self.index), range(0))

    @property
    def steps_done(self) -> int:
        return self.index + (self.step is not None and self.progress >= IMPACT)

    @property
    def standing(self) -> Replay | Step:
        return self.timeline.standing(self.steps_done)

    @cached_property
    def travelled(self) -> float:
        """The share of its path that a moving unit has covered. It waits for its dice, if it rolls any."""
        return ease(ramp(self.progress, 0.3 if self.step and self.step.roll else 0.05, TELLING - 0.02))

    @cached_property
    def _poses(self) -> list[tuple[Pose, Pose]]:
        pose = self.timeline.pose
        return [(pose(unit, self.index), pose(unit, self.index + 1)) for unit in range(len(self.replay.units))]

    def before(self, unit: int) -> Pose:
        return self._poses[unit][0]

    def after(self, unit: int) -> Pose:
        return self._poses[unit][1]

    def now(self, unit: int) -> Pose:
        return self._poses[unit][self.progress >= IMPACT]

    def trail(self, unit: int) -> list[Vec]:
        """Where the unit has been during this step, ending where it is."""
        start, end = self.before(unit).at, self.after(unit).at
        if start == end or self.step is None:
            return [start]
        path = [Vec(*point) for point in self.step.path] if unit == self.step.unit else []
        path = path or [start, end]
        return first_part(path, length(path) * self.travelled)

    def position(self, unit: int) -> Vec:
        return self.trail(unit)[-1]

    def facing(self, unit: int) -> Vec:
        before, after = self.before(unit).facing, self.after(unit).facing
        if self.travelled < 1 and (onward := heading(self.trail(unit))):
            after = onward
        return direction(0, lerp(before, after, ramp(self.progress, 0, 0.18)))


def _seconds(step: Step) -> float:
    return SECONDS.get(step.action, USUAL_SECONDS) + (READING_SECONDS if step.refusal or step.handover else 0)


def _runs(keys: list[object]) -> list[range]:
    """The index ranges over which the key stays the same."""
    runs = (list(run) for _, run in groupby(range(len(keys)), key=keys.__getitem__))
    return [range(run[0], run[-1] + 1) for run in runs]
