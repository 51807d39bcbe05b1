"""Runs a solver in a directory of its own, within limits, and leaves none of its processes behind."""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

STOP_CHECK_SECONDS = 0.02
MEMORY_CHECK_SECONDS = 0.1
ORPHAN_GRACE_SECONDS = 5


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()


@dataclass(frozen=True)
class Run:
    """How a process ended. `limit` is the one that we ended it for, if any."""

    exit_code: int
    limit: Limit | None
    stdout: str
    stderr: str


@contextmanager
def private_directory() -> Iterator[Path]:
    with TemporaryDirectory(prefix="warplan-", ignore_cleanup_errors=True) as directory:
        yield Path(directory)


def run_limited(
    command: Sequence[str | Path],
    directory: Path,
    *,
    seconds: float,
    memory_mb: int,
    stdin: Path | None = None,
    stop: threading.Event | None = None,
    cpu_seconds: float | None = None,
) -> Run:
    """Run until the process ends, reaches a limit, or `stop` is set, which counts as the time limit.

    `cpu_seconds` is the most that it can properly use, if that is more than `seconds`.
    """
    deadline = time.monotonic() + seconds
    log = directory / "solver.log"  # a pipe would wake this thread for every line
    with (
        (stdin or Path(os.devnull)).open("rb") as source,
        log.open("wb") as sink,
        subprocess.Popen(
            command,
            cwd=directory,
            stdin=source,
            stdout=sink,
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as process,
    ):
        try:
            _limit_cpu_time(process.pid, cpu_seconds or seconds)
            limit = _watch(process, deadline, memory_mb, stop)
        finally:
            _end(process)
            _, errors = process.communicate()
    return Run(process.returncode, limit, log.read_text("utf-8", "replace"), errors.decode("utf-8", "replace"))


def _watch(
    process: subprocess.Popen[bytes], deadline: float, memory_mb: int, stop: threading.Event | None
) -> Limit | None:
    next_weighing = time.monotonic() + MEMORY_CHECK_SECONDS
    while (now := time.monotonic()) < deadline and not (stop and stop.is_set()):
        if now >= next_weighing:
            if _resident_mb(process.pid) > memory_mb:
                return Limit.MEMORY
            next_weighing = now + MEMORY_CHECK_SECONDS
        with suppress(subprocess.TimeoutExpired):
            # Unlike `wait`, which polls, this wakes as soon as the process closes its stderr.
            process.communicate(timeout=min(STOP_CHECK_SECONDS, deadline - now))
            return None
    return Limit.TIME


def _limit_cpu_time(pid: int, seconds: float) -> None:
    """If warplan is killed outright, the kernel still ends the solver."""
    if sys.platform == "linux":
        with suppress(psutil.Error, OSError, OverflowError, ValueError):
            limit = math.ceil(max(seconds, 0)) + ORPHAN_GRACE_SECONDS
            psutil.Process(pid).rlimit(psutil.RLIMIT_CPU, (limit, limit))


def _family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _resident_mb(pid: int) -> float:
    resident = 0
    for member in _family(pid):
        with suppress(psutil.Error):
            resident += member.memory_info().rss
    return resident / 2**20


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is not None:
        return
    family = _family(process.pid)  # some may have left the process group, and Windows has no groups
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
