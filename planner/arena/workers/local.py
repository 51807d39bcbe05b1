"""Games on this machine's cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import Any, NamedTuple

from planner.arena import playing
from planner.arena.games import AnyJob, Game, Job, WarmUp
from planner.arena.workers.supervisor import Supervisor


class Pool(NamedTuple):
    """Somewhere to play. `room` is how many games it should be given at once."""

    submit: Callable[[AnyJob], Future[Game]]
    room: int


def play_here(job: Any) -> Future[Game]:
    """For a job that cannot be sent to a worker."""
    played: Future[Game] = Future()
    played.set_result(playing.play(job) if isinstance(job, Job) else job.play())
    return played


@contextmanager
def local_pool(warm_up: WarmUp, workers: int) -> Iterator[Pool]:
    free: SimpleQueue[Supervisor] = SimpleQueue()

    def play(job: AnyJob) -> Game:
        supervisor = free.get()
        try:
            return supervisor.play(job)
        finally:
            free.put(supervisor)

    with ThreadPoolExecutor(workers) as threads, ExitStack() as closing:
        supervisors = [Supervisor(warm_up) for _ in range(workers)]
        for supervisor in supervisors:
            closing.callback(supervisor.close)
            supervisor.start()
            free.put(supervisor)
        supervisors[0].warm_up()  # it compiles the engine, and the others find it in the cache
        yield Pool(lambda job: threads.submit(play, job), workers)
