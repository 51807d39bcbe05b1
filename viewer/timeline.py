"""A replay laid out in seconds: when each step plays, and how everything stands at any time."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from viewer.geometry import Vec, clamp, direction, ease, first_part, heading, length, lerp, ramp
from viewer.replay import Missions, Replay, Step, UnitState
from viewer.schedule import CLOSING_SECONDS, Schedule, schedule_together
from viewer.theme import side_colours

# Shares of a step's time.
IMPACT = 0.55  # its changes take effect
KEYFRAME = 0.7  # the move is over, the dice lie still and the casualties have not yet faded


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

    @property
    def on_table(self) -> bool:
        return self.alive and self.state.location == "table"


class Timeline:
    def __init__(self, replay: Replay, schedule: Schedule | None = None, title: str = "") -> None:
        self.replay, self.title = replay, title
        self.colours = side_colours(replay.sides, replay.teams)
        spans, self.duration = schedule or schedule_together([replay])[0]
        closing = spans[-1][1] if spans else 0
        self.starts = [*(start for start, _ in spans), closing]
        self.ends = [*(end for _, end in spans), closing + CLOSING_SECONDS]
        self.turns = _runs([(step.round, step.side) for step in replay.steps])
        self.phases = _runs([(step.round, step.side, step.phase) for step in replay.steps])
        self.engines = {step.engine for step in replay.steps if step.engine}
        self.refusals = [index for index, step in enumerate(replay.steps) if step.refusal]
        self.win_chances = {index: step.win_chance for index, step in enumerate(replay.steps) if step.win_chance}
        self.takeovers = [
            range(index, turn.stop) for turn in self.turns for index in turn if replay.steps[index].handover
        ]
        self._missions = [(0, replay.missions)]
        self._missions += [(index + 1, step.missions) for index, step in enumerate(replay.steps) if step.missions]
        self._poses = [[Pose(0, unit.start, self._first_facing(unit.side))] for unit in replay.units]
        for index, step in enumerate(replay.steps):
            self._record(index, step)

    def at(self, time: float) -> "Moment":
        time = clamp(time, 0, self.duration)
        index = min(bisect_right(self.ends, time), len(self.replay.steps))
        return Moment(self, index, ramp(time, self.starts[index], self.ends[index]), time < self.starts[index])

    def keyframe_time(self, index: int) -> float:
        """When a still picture best shows the step; past the last step, the very end."""
        if index >= len(self.replay.steps):
            return self.duration
        return self.starts[index] + KEYFRAME * (self.ends[index] - self.starts[index])

    def pose(self, unit: int, before: int) -> Pose:
        poses = self._poses[unit]
        return poses[bisect_right(poses, before, key=lambda pose: pose.since) - 1]

    def standing(self, before: int) -> Replay | Step:
        """What holds the score and the control of objectives as a step begins."""
        return self.replay.steps[before - 1] if before else self.replay

    def missions(self, before: int) -> Missions | None:
        return self._missions[bisect_right(self._missions, before, key=lambda change: change[0]) - 1][1]

    def scorer(self, index: int) -> int:
        """Some cards score in the enemy's turn."""
        step, before = self.replay.steps[index], self.standing(index).score
        gainers = (side for side, points in enumerate(step.score) if points > before[side])
        return next(gainers, step.side) if step.action == "score" else step.side

    def has_orders(self, turn: range) -> bool:
        """A replay of one turn may run on into the next, as far as its command phase."""
        steps = (self.replay.steps[index] for index in turn)
        return any(step.phase != "command" and step.action != "turn" for step in steps)

    def _first_facing(self, side: int) -> Vec:
        replay = self.replay
        places = [(unit.side, unit.start.at) for unit in replay.units if unit.start.location == "table"]
        places += [(owner, corner) for owner, zone in enumerate(replay.zones) for corner in zone or ()]
        friends = [Vec(*at) for owner, at in places if replay.allied(owner, side)] or [Vec(*replay.table) / 2]
        enemies = [Vec(*at) for owner, at in places if not replay.allied(owner, side)] or friends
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
    waiting: bool = False  # the step has yet to begin, as the replay beside this one has more orders

    @property
    def replay(self) -> Replay:
        return self.timeline.replay

    @cached_property
    def step(self) -> Step | None:
        """None while waiting, and once the last step is over."""
        return None if self.waiting or self.over else self.replay.steps[self.index]

    @property
    def over(self) -> bool:
        return self.index == len(self.replay.steps)

    @property
    def latest(self) -> int:
        """The last step to have begun."""
        return self.index - self.waiting

    @cached_property
    def turn_number(self) -> int:
        """How many turns have begun."""
        return bisect_right(self.timeline.turns, self.latest, key=lambda turn: turn.start)

    @property
    def turn(self) -> range:
        """The steps of the turn being played; at the end, of the last one."""
        return self.timeline.turns[self.turn_number - 1] if self.turn_number else range(0)

    @property
    def settled(self) -> "Moment":
        """The start or the end of the step, whichever has the same `now`."""
        return replace(self, progress=float(self.progress >= IMPACT))

    @property
    def steps_done(self) -> int:
        return self.index + (self.step is not None and self.progress >= IMPACT)

    @property
    def standing(self) -> Replay | Step:
        return self.timeline.standing(self.steps_done)

    @cached_property
    def travelled(self) -> float:
        """The share of its path that a moving unit has covered. It waits for its dice, if it rolls any."""
        return ease(ramp(self.progress, 0.3 if self.step and self.step.roll else 0.05, KEYFRAME - 0.02))

    @cached_property
    def _poses(self) -> list[tuple[Pose, Pose]]:
        return _poses_around(self.timeline, self.index)

    def before(self, unit: int) -> Pose:
        return self._poses[unit][0]

    def after(self, unit: int) -> Pose:
        return self._poses[unit][1]

    def now(self, unit: int) -> Pose:
        return self._poses[unit][self.progress >= IMPACT]

    def in_view(self, unit: int) -> bool:
        """On the table, or on its way on or off it in this step."""
        before, after = self._poses[unit]
        stays = after.state.location == "table" or self.progress < KEYFRAME
        return stays if before.on_table else after.on_table and self.progress > 0

    def trail(self, unit: int) -> list[Vec]:
        """Where the unit has been during this step, ending where it is."""
        start, end = self.before(unit).at, self.after(unit).at
        if start == end or self.step is None:
            return [start]
        path = [Vec(*point) for point in self.step.path] if unit == self.step.unit else []
        path = path or [start if self.before(unit).state.location in ("table", "embarked") else end, end]
        if self.after(unit).state.location == "reserve":
            return [start]
        return first_part(path, length(path) * self.travelled)

    def position(self, unit: int) -> Vec:
        return self.trail(unit)[-1]

    def facing(self, unit: int) -> Vec:
        before, after = self.before(unit).facing, self.after(unit).facing
        if self.travelled < 1 and (onward := heading(self.trail(unit))):
            after = onward
        return direction(0, lerp(before, after, ramp(self.progress, 0, 0.18)))


@lru_cache(maxsize=4)
def _poses_around(timeline: Timeline, index: int) -> list[tuple[Pose, Pose]]:
    return [(timeline.pose(unit, index), timeline.pose(unit, index + 1)) for unit in range(len(timeline.replay.units))]


def _runs(keys: list[object]) -> list[range]:
    """The index ranges over which the key stays the same."""
    runs = (list(run) for _, run in groupby(range(len(keys)), key=keys.__getitem__))
    return [range(run[0], run[-1] + 1) for run in runs]
