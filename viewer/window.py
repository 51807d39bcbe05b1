"""Watching a replay in a window."""

from viewer.display import has_screen, starting_opengl
from viewer.errors import NoScreenError
from viewer.replay import Replay
from viewer.timeline import Timeline


def watch(replay: Replay, *, at: float | None = None) -> None:
    """Play the replay in a window, from `at` seconds in, and return when the user closes it."""
    if not has_screen():
        raise NoScreenError("There is no display to open a window on.")
    timeline = Timeline(replay)
    with starting_opengl():
        from viewer.player import Player

        player = Player(timeline)
    player.playback.time = min(at or 0, timeline.duration)
    try:
        player.run()
    finally:
        player.close()
