"""A worker process under watch, so that an agent that crashes or hangs costs only its own game."""

import logging
import math
import threading
import time
from queue import Empty
from typing import Any

from planner import cores
from planner.arena.games import AnyJob, Forfeit, Game, WarmUp
from planner.arena.workers.process import WorkerProcess
from planner.errors import WarplanError
from planner.jit.decorators import COMPILING_NOTICE

ONE_CORE = dict.fromkeys((cores.VARIABLE, "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
POLL_SECONDS = 0.2


class _Lost(Exception):
    """The process ended or hung, while `side` was running, if any was."""

    def __init__(self, reason: str, side: int | None, *, hung: bool = False) -> None:
        self.reason, self.side, self.hung = reason, side, hung


class _Process(WorkerProcess):
    def __init__(self) -> None:
        super().__init__("planner.arena.workers.worker", ONE_CORE)
        self.warm = False

    def ask(self, request: object, patience: float = math.inf) -> Any:
        self.send(request)
        side, compiling, waited, told = None, 0, 0.0, False
        while True:
            start = time.monotonic()
            try:
                kind, value = self.replies.get(timeout=POLL_SECONDS)
            except Empty:
                if self.has_ended():
                    raise _Lost(f"its process ended with {self.ending}", side) from None
                if side is not None and not compiling:  # the cap leaves out time for which the match was suspended
                    waited += min(time.monotonic() - start, 2 * POLL_SECONDS)
                if waited > patience:
                    raise _Lost(f"it gave no order in {patience:g} s", side, hung=True) from None
                continue
            if kind == "done":
                return value
            if kind == "error":
                raise value
            if kind == "running":
                side, waited = value, 0.0
                continue
            compiling += value
            if not (told or self.warm):
                told = True
                logging.getLogger("warplan").info(COMPILING_NOTICE)


class Supervisor:
    """Plays one game at a time, and replaces its process when that is lost. Any thread may close it."""

    def __init__(self, wanted: WarmUp) -> None:
        self._wanted, self._lock = wanted, threading.Lock()
        self._process: _Process | None = None
        self._closed = False

    def start(self) -> _Process:
        with self._lock:
            if self._closed:
                raise WarplanError("the match has been stopped.")
            self._process = self._process or _Process()
            return self._process

    def warm_up(self, *, retry: bool = True) -> _Process:
        process = self.start()
        if not process.warm:
            try:
                process.ask(self._wanted)
            except _Lost as lost:
                self._discard()
                if retry:
                    return self.warm_up(retry=False)
                raise WarplanError(f"a worker could not start: {lost.reason}.") from None
            process.warm = True
        return process

    def play(self, job: AnyJob, *, retry: bool = True) -> Game:
        """A process may be killed from outside, so only its second ending in one game is held against an agent."""
        try:
            game: Game = self.warm_up().ask(job, job.patience)
        except _Lost as lost:
            self._discard()
            if retry and not (lost.hung or self._closed):
                logging.getLogger("warplan").warning("a game is played again, since %s.", lost.reason)
                return self.play(job, retry=False)
            if self._closed or lost.side is None:
                raise WarplanError(f"a worker failed, through no agent's fault: {lost.reason}.") from None
            return job.game(forfeit=Forfeit(side=lost.side, reason=lost.reason))
        return game

    def close(self) -> None:
        self._closed = True
        self._discard()

    def _discard(self) -> None:
        with self._lock:
            if self._process:
                self._process.end()
            self._process = None
