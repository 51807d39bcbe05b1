"""Watching a replay in a window."""

from viewer.display import has_screen, starting_opengl
from viewer.errors import NoScreenError
from viewer.playback import Playback, Show


def watch(show: Show, *, at: float | None = None, speed: float = 1) -> None:
    """Play a replay, or two, in a window from `at` seconds in, and return when the user closes it."""
    if not has_screen():
        raise NoScreenError("There is no display to open a window on.")
    playback = Playback.of(show, at=at, speed=speed)
    with starting_opengl():
        from viewer.player import Player

        player = Player(playback)
    try:
        player.run()
    finally:
        player.close()
