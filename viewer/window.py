"""Watching a replay in a window."""

from viewer.display import has_screen, starting_opengl
from viewer.errors import NoDisplayError
from viewer.replay import Replay
from viewer.timeline import Timeline


def watch(replay: Replay) -> None:
    """Play the replay in a window, and return when the user closes it."""
    if not has_screen():
        raise NoDisplayError(
            "There is no display to open a window on. "
            "A saved replay can be exported instead: warplan watch REPLAY --export battle.gif"
        )
    timeline = Timeline(replay)
    with starting_opengl():
        from viewer.player import Player

        player = Player(timeline)
    try:
        player.run()
    finally:
        player.close()
