"""A match in which the script plays every side. Nothing in it can hang or cheat, so it needs no worker process."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from planner.agents.scripted import ScriptedResult, orders_by_engine, play_scripted
from planner.arena.games import Fixture, Game, Job, Work
from planner.arena.playing import play
from planner.arena.settings import Settings
from planner.policies.script_battle import SideTally
from planner.rules.prepared import prepared

BATCH = 32  # games that are played together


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
    """One step at a time for them all, since the engine and the interpreter push each other out of the core's cache."""
    jobs = [*map(settings.job, fixtures)]
    starts = [prepared(job.scenario) for job in jobs]
    results = [play_scripted(start, job.seed) for start, job in zip(starts, jobs, strict=True)]
    return [_game(settings, job, result) for job, result in zip(jobs, results, strict=True)]


def _game(settings: Settings, job: Job, result: ScriptedResult) -> Game:
    points, sides, each = result.battle.score, result.tally.sides, result.seconds_a_choice
    work = [_work(sides[side], each) for side in range(len(points))]
    return job.game(points=points, work=work, orders=partial(_orders, settings, job.fixture))


def _work(side: SideTally, seconds_a_choice: float) -> Work:
    return Work(
        turns=int(side.turns),
        seconds=int(side.choices) * seconds_a_choice,
        longest_turn=int(side.most_choices) * seconds_a_choice,
        orders=orders_by_engine(side),
    )


def _orders(settings: Settings, fixture: Fixture) -> str:
    """Putting them into words takes far longer than the battle, so it is played again when they are wanted."""
    return play(settings.job(fixture)).orders
