"""Games on this machine's cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import NamedTuple

from planner.arena.booth import Booth
from planner.arena.games import Game, Job


class Venue(NamedTuple):
    """Somewhere to play. `room` is how many games it should be given at once."""

    submit: Callable[[Job], Future[Game]]
    room: int


@contextmanager
def local_venue(agents: tuple[str, ...], workers: int) -> Iterator[Venue]:
    free: SimpleQueue[Booth] = SimpleQueue()

    def play(job: Job) -> Game:
        booth = free.get()
        try:
            return booth.play(job)
        finally:
            free.put(booth)

    with ThreadPoolExecutor(workers) as threads, ExitStack() as closing:
        booths = [Booth(agents) for _ in range(workers)]
        for booth in booths:
            closing.callback(booth.close)
            booth.start()
            free.put(booth)
        booths[0].warm_up()  # it compiles the engine, and the others find it in the cache
        yield Venue(lambda job: threads.submit(play, job), workers)
