"""The process in which games are played. Requests and replies are pickles on its stdin and stdout."""

import os
import pickle
import shutil
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, NoReturn

import psutil

from planner.arena.any_game.games import GameJob
from planner.arena.games import Job, WarmUp
from planner.arena.playing import play, warm_up
from planner.errors import WarplanError
from planner.jit.events import on_compiling

IDLE_SECONDS = 300  # a cluster's worker outlives a match that was killed


class Replies:
    def __init__(self, pipe: BinaryIO) -> None:
        self.pipe, self.lock = pipe, threading.Lock()

    def send(self, kind: str, value: object) -> None:
        with self.lock, suppress(BrokenPipeError):  # the listener is about to end this process
            self.pipe.write(pickle.dumps((kind, value)))
            self.pipe.flush()


def serve(scratch: str, answer: Callable[[Any, Replies], None]) -> NoReturn:
    source, replies = os.fdopen(os.dup(0), "rb"), Replies(os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what an agent prints goes to stderr
    on_compiling(lambda _, starts: replies.send("compiling", 1 if starts else -1))  # or it would be taken for a hang
    requests: SimpleQueue[object] = SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests, scratch), daemon=True).start()
    try:
        while True:
            answer(requests.get(timeout=IDLE_SECONDS), replies)
    except Empty:
        _leave(scratch, 0)
    except SystemExit as stop:  # an agent's
        _leave(scratch, stop.code if isinstance(stop.code, int) else 1)
    except BaseException:
        traceback.print_exc()
        _leave(scratch, 1)


def _answer(request: Job | GameJob | WarmUp, replies: Replies) -> None:
    announce = partial(replies.send, "running")
    try:
        if isinstance(request, Job):
            replies.send("done", play(request, announce))
        elif isinstance(request, GameJob):
            replies.send("done", request.play(announce))
        else:
            warm_up(request)
            replies.send("done", None)
    except WarplanError as error:
        replies.send("error", error)


def _listen(source: BinaryIO, requests: SimpleQueue[object], scratch: str) -> None:
    """The pipe closes when the match's process ends, however it ends. This one then follows, even in mid-game."""
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(source))
    finally:
        _leave(scratch, 0)


def _leave(scratch: str, exit_code: int) -> NoReturn:
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(exit_code)


if __name__ == "__main__":
    serve(sys.argv[1], _answer)
