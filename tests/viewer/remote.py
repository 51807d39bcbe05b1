"""A real window in a process of its own, since Arcade may already be headless in the tests' process."""

import multiprocessing
import os
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from operator import attrgetter
from typing import Any, Self

from PIL import Image, ImageGrab

from viewer.geometry import Vec
from viewer.playback import Playback, Show

PATIENCE = 120  # seconds; only a hang takes this long


class RemotePlayer:
    """Input goes through the X server, and pictures come back from it. The replay's clock moves only when told to."""

    def __init__(self, display: str) -> None:
        self._display = display
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _use_display, (display,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.shutdown()

    def __getitem__(self, attribute: str) -> Any:
        return self._call(_read, attribute)

    def open(self, show: Show) -> None:
        self._call(_open, show)
        self.point_at(Vec(5, 5))

    def wait(self, seconds: float) -> None:
        self._call(_run_for, seconds)

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def point_at(self, point: Vec) -> None:
        self.xdotool("mousemove", round(point.real), round(point.imag))

    def click(self, point: Vec, button: int = 1) -> None:
        self.point_at(point)
        self.xdotool("click", button)

    def click_button(self, name: str) -> None:
        self.click(self._call(_button_centre, name))

    def drag(self, start: Vec, end: Vec) -> None:
        self.point_at(start)
        self.xdotool("mousedown", 1)
        self.point_at(end)
        self.xdotool("mouseup", 1)

    def resize(self, width: int, height: int) -> None:
        self.xdotool("search", "--onlyvisible", "--name", "warplan", "windowsize", "--sync", width, height)

    def xdotool(self, *words: object) -> None:
        environment = os.environ | {"DISPLAY": self._display}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=PATIENCE)
        self.wait(0)

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab((0, 0, *self["size"]), xdisplay=self._display)

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self._process.submit(function, *arguments).result(PATIENCE)


# The rest runs in the window's process.

_windows: list[Any] = []


def _use_display(display: str) -> None:
    os.environ["DISPLAY"] = display
    os.environ.pop("ARCADE_HEADLESS", None)


def _open(show: Show) -> None:
    from viewer.player import Player

    Player._enable_event_queue = False  # as pyglet's own loop does; otherwise drawing lags a frame behind
    while _windows:
        _windows.pop().close()
    _windows.append(Player(Playback.of(show)))
    _windows[0].set_location(0, 0)


def _run_for(seconds: float) -> None:
    (window,) = _windows
    if not window.closed:
        window.get_location()  # a round trip to the X server, after which every event sent so far has arrived
        window.dispatch_events()
    if not window.closed:
        window.on_update(seconds)
    if not window.closed:
        window.draw(seconds)
        window.get_location()


def _read(attribute: str) -> Any:
    return attrgetter(attribute)(_windows[0])


def _button_centre(name: str) -> Vec:
    return next(button.box.centre for button in _windows[0].buttons if button.name == name)
