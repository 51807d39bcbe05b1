"""A worker process under watch, so that an agent that crashes or hangs costs only its own game."""

import logging
import math
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from planner import cores
from planner.arena.games import Forfeit, Game, Job
from planner.errors import WarplanError

ONE_CORE = dict.fromkeys((cores.VARIABLE, "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
POLL_SECONDS = 0.2
LAST_WORDS_SECONDS = 2.0


class _Lost(Exception):
    """The process ended or hung, while `side` was running, if any was."""

    def __init__(self, reason: str, side: int | None) -> None:
        self.reason, self.side = reason, side


class _Process:
    def __init__(self) -> None:
        self.scratch = tempfile.mkdtemp(prefix="warplan-")  # a killed solver cannot remove its own files
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": self.scratch, "PYTHONHASHSEED": "0"}
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "planner.arena.worker", self.scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_CORE | environment,
            start_new_session=True,  # Ctrl-C is for the match, and must not look like an agent's crash
        )
        self.warm = False
        self.replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(pipe))

    def ask(self, request: object, patience: float = math.inf) -> Any:
        assert self.popen.stdin
        with suppress(OSError, ValueError):  # it has ended, as the loop will find
            self.popen.stdin.write(pickle.dumps(request))
            self.popen.stdin.flush()
        side, compiling, waited, told = None, 0, 0.0, False
        while True:
            start = time.monotonic()
            try:
                kind, value = self.replies.get(timeout=POLL_SECONDS)
            except Empty:
                if self._has_ended():
                    raise _Lost(f"its process ended with {_ending(self.popen.returncode)}", side) from None
                if side is not None and not compiling:  # the cap leaves out time for which the match was suspended
                    waited += min(time.monotonic() - start, 2 * POLL_SECONDS)
                if waited > patience:
                    raise _Lost(f"it gave no order in {patience:g} s", side) from None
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
                logging.getLogger("warplan").info("Compiling the rules engine. This happens once, and is then cached.")

    def _has_ended(self) -> bool:
        """And all that it sent has been read, since its last words say who was running."""
        if self.popen.poll() is None:
            return False
        self.listener.join(LAST_WORDS_SECONDS)  # a child that it forked may keep the pipe open
        return self.replies.empty()

    def end(self) -> None:
        family = []
        with suppress(psutil.Error):
            if self.popen.returncode is None:
                psutil.Process(self.popen.pid).suspend()  # or it could start a solver that is not on the list
                family = psutil.Process(self.popen.pid).children(recursive=True)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        self.popen.wait()
        with suppress(OSError):
            assert self.popen.stdin
            self.popen.stdin.close()
        shutil.rmtree(self.scratch, ignore_errors=True)


def _ending(exit_code: int) -> str:
    return f"signal {-exit_code} ({signal.strsignal(-exit_code)})" if exit_code < 0 else f"exit code {exit_code}"


class Booth:
    """Plays one game at a time, and replaces its process when that is lost. Any thread may close it."""

    def __init__(self, agents: tuple[str, ...]) -> None:
        self._agents, self._lock = agents, threading.Lock()
        self._process: _Process | None = None
        self._closed = False

    def start(self) -> _Process:
        with self._lock:
            if self._closed:
                raise WarplanError("the match has been stopped.")
            self._process = self._process or _Process()
            return self._process

    def warm_up(self) -> _Process:
        process = self.start()
        if not process.warm:
            try:
                process.ask(self._agents)
            except _Lost as lost:
                raise WarplanError(f"a worker could not start: {lost.reason}.") from None
            process.warm = True
        return process

    def play(self, job: Job, *, retry: bool = True) -> Game:
        try:
            game: Game = self.warm_up().ask(job, job.patience)
        except _Lost as lost:
            self._discard()
            if self._closed or (lost.side is None and not retry):
                raise WarplanError(f"a worker failed, through no agent's fault: {lost.reason}.") from None
            if lost.side is None:
                return self.play(job, retry=False)
            return Game(**job.fixture._asdict(), seed=job.seed, forfeit=Forfeit(side=lost.side, reason=lost.reason))
        return game

    def close(self) -> None:
        self._closed = True
        self._discard()

    def _discard(self) -> None:
        with self._lock:
            if self._process:
                self._process.end()
            self._process = None
