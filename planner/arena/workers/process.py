"""A worker process that can be ended at any moment, together with its solvers and their files."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import psutil

LAST_WORDS_SECONDS = 2.0


class WorkerProcess:
    """Runs a module that calls `worker.serve`."""

    def __init__(self, module: str, variables: dict[str, str]) -> None:
        self.scratch = tempfile.mkdtemp(prefix="warplan-")  # a killed solver cannot remove its own files
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": self.scratch, "PYTHONHASHSEED": "0"}
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", module, self.scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | variables | environment,
            start_new_session=True,  # Ctrl-C is for the match, and must not look like an agent's crash
        )
        self.replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(pipe))

    def send(self, request: object) -> None:
        assert self.popen.stdin
        with suppress(OSError, ValueError):  # it has ended, as `has_ended` will tell
            self.popen.stdin.write(pickle.dumps(request))
            self.popen.stdin.flush()

    def has_ended(self) -> bool:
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

    @property
    def ending(self) -> str:
        code = self.popen.returncode
        return f"signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit code {code}"
