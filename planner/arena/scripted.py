"""A match in which the script plays every side. Nothing in it can hang or cheat, so it needs no worker process."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from planner.agents.scripted import ScriptedResult, orders_by_engine, play_scripted
from planner.arena.games import Fixture, Game, Work
from planner.arena.playing import play
from planner.arena.settings import Settings
from planner.policies.script_battle import SideTally
from planner.rules.prepared import prepared

BATCH = 48  # games that are played together


def scripted_games(settings: Settings, fixtures: list[Fixture], workers: int) -> Generator[Game, None, None]:
    """In order. The engine does not hold the interpreter's lock, so the workers are threads."""
    size = max(min(BATCH, len(fixtures) // workers), 1)
    batches = (fixtures[first : first + size] for first in range(0, len(fixtures), size))
    if workers == 1:
        for batch in batches:
            yield from _play(settings, batch)
        return
    with ThreadPoolExecutor(workers) as threads:
        ahead: deque[Future[list[Game]]] = deque()
        try:
            for batch in batches:
                ahead.append(threads.submit(_play, settings, batch))
                if len(ahead) > 2 * workers:
                    yield from ahead.popleft().result()
            while ahead:
                yield from ahead.popleft().result()
        finally:
            threads.shutdown(cancel_futures=True)


def _play(settings: Settings, fixtures: list[Fixture]) -> list[Game]:
    """The games of a rotation have the same dice and the same script in each seat, so they are one battle.

    Each step is taken for them all, since the engine and the interpreter push each other out of the core's cache.
    """
    jobs = [*map(settings.job, fixtures)]
    battles = {job.fixture.number: job for job in jobs}
    results = {number: play_scripted(prepared(job.scenario), job.seed) for number, job in battles.items()}
    endings = {number: _ending(result) for number, result in results.items()}
    return [job.game(orders=_Orders(settings, job.fixture), **endings[job.fixture.number]) for job in jobs]


def _ending(result: ScriptedResult) -> dict[str, object]:
    points, sides, each = result.battle.score, result.tally.sides, result.seconds_a_choice
    return {"points": points, "work": tuple(_work(sides[side], each) for side in range(len(points)))}


def _work(side: SideTally, seconds_a_choice: float) -> Work:
    return Work(
        turns=int(side.turns),
        seconds=int(side.choices) * seconds_a_choice,
        longest_turn=int(side.most_choices) * seconds_a_choice,
        orders=orders_by_engine(side),
    )


class _Orders(NamedTuple):
    """Putting them into words takes far longer than the battle, so it is played again when they are wanted."""

    settings: Settings
    fixture: Fixture

    def __call__(self) -> str:
        return play(self.settings.job(self.fixture)).orders
