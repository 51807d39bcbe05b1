"""Gets a comparison's games played: here or on a cluster, from the start or from where a results file left off."""

import logging
import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import islice
from pathlib import Path

from planner import arguments
from planner.arena.games import Fixture, Game
from planner.arena.journal import open_journal
from planner.arena.scripted import scripted_games
from planner.arena.settings import Settings
from planner.arena.workers.local import Pool, local_pool, play_here
from planner.cores import default_workers
from planner.errors import InputError

Progress = Callable[[int, int], None]
WAKE_SECONDS = 0.2  # some signals reach Python only between waits
log = logging.getLogger("warplan")


def play_games(
    settings: Settings,
    seeds: int,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    results: str | Path | None = None,
    progress: Progress | None = None,
    is_enough: Callable[[Sequence[Game]], bool] = lambda games: False,
) -> list[Game]:
    """Every seating on each of `seeds` sets of dice, in order.

    `is_enough` is given each set's games in order, so where it stops does not depend on which finished first.
    """
    if workers is not None and cluster is not None:
        raise InputError("a cluster has its own workers, so give either workers or a cluster.")
    workers = arguments.optional_count("workers", workers) or default_workers()
    arguments.optional_function("progress", progress)
    rotations = [settings.fixtures(number) for number in range(seeds)]
    fixtures = [fixture for rotation in rotations for fixture in rotation]
    games: list[Game] = []
    with open_journal(None if results is None else arguments.path("results", results), settings) as journal:
        journal.check_comparable(fixtures)
        missing = [fixture for fixture in fixtures if fixture not in journal.games]
        done = len(fixtures) - len(missing)
        if done:
            log.info("%d of %d games are already in %s.", done, len(fixtures), results)
        if settings.is_scripted and results is None and cluster is None:  # a file needs every order in words
            playing = scripted_games(settings, missing, workers)
        else:
            playing = _finishing(settings, missing, workers, cluster)
        with closing(playing):
            if progress:
                progress(done, len(fixtures))
            for rotation in rotations:
                for fixture in rotation:
                    while fixture not in journal.games:
                        journal.add(game := next(playing))
                        if game.forfeit:
                            log.warning("%s", describe_forfeit(settings, game))
                        done += 1
                        if progress:
                            progress(done, len(fixtures))
                    games.append(journal.games[fixture])
                if is_enough(games[-len(rotation) :]):
                    break
    return games


def _finishing(
    settings: Settings, fixtures: list[Fixture], workers: int, cluster: str | None
) -> Generator[Game, None, None]:
    """The games as they end. No worker starts until the first is asked for."""
    jobs = map(settings.job, fixtures)
    with _pool(settings, min(workers, len(fixtures)), cluster) as pool:
        running: set[Future[Game]] = set()
        while running := running | {pool.submit(job) for job in islice(jobs, pool.room - len(running))}:
            finished, running = wait(running, WAKE_SECONDS, FIRST_COMPLETED)
            for future in finished:
                yield future.result()


def _pool(settings: Settings, workers: int, cluster: str | None) -> AbstractContextManager[Pool]:
    if obstacle := settings.obstacle:
        remedy = "Define your classes in a module, with nothing in their objects that pickle refuses."
        if cluster is not None or settings.patience is not None:
            raise InputError(f"a cluster and patience need workers, which this cannot be sent to: {obstacle}. {remedy}")
        if workers > 1:
            log.warning("the games are played here, one by one, and not by workers: %s. %s", obstacle, remedy)
        return nullcontext(Pool(play_here, 1))
    if cluster is None:
        if settings.limit.time and workers > (os.cpu_count() or workers):
            log.warning("there are more workers than cores, so the agents will get less done in their time.")
        return local_pool(settings.warm_up, workers)
    from planner.arena.workers.cluster import cluster_pool

    return cluster_pool(settings.warm_up, cluster)


def describe_forfeit(settings: Settings, game: Game) -> str:
    assert game.forfeit
    name = settings.name(game.seats[game.forfeit.side])
    return f"{name} forfeits game {game_number(settings, game)}: {game.forfeit.reason}"


def game_number(settings: Settings, game: Game) -> int:
    """Its place in the whole comparison, from 1."""
    fixtures = settings.fixtures(game.number)
    return game.number * len(fixtures) + fixtures.index(game.fixture) + 1
