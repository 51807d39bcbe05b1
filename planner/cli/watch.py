"""`warplan watch`, and the `--watch` option of the commands that make a replay."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli import terminal
from planner.cli.options import check_output
from planner.cli.progress import counting
from planner.errors import InputError
from viewer.errors import NoDisplayError, NoScreenError

if TYPE_CHECKING:
    from viewer.replay import Replay


def watch(
    path: Annotated[Path, typer.Argument(metavar="REPLAY", help="A file written by `solve -o` or `play -o`.")],
    picture: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Write a .png or .gif, with no window.")
    ] = None,
    at: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="The moment that a .png shows; a .gif or the window starts there."),
    ] = None,
) -> None:
    """Play a replay in a window, or export it as a picture or a film."""
    from viewer.export import export
    from viewer.storage import load_replay

    if at is not None and not at >= 0:
        raise InputError(f"--at takes seconds from 0 up, not {at:g}.")
    replay = load_replay(path)
    if picture is None:
        _open_window(replay, path, at)
        return
    check_output(picture, path)
    with counting("Drawing") as progress:
        export(replay, picture, at=at, progress=progress)
    terminal.report(f"Wrote {picture}")


def watch_if_possible(replay: "Replay", saved_as: Path | None) -> None:
    """The command's main work is done, so the lack of a window is only a warning."""
    try:
        _open_window(replay, saved_as)
    except NoDisplayError as error:
        terminal.report(str(error), "warning")


def _open_window(replay: "Replay", saved_as: Path | None, at: float | None = None) -> None:
    from viewer import window

    try:
        window.watch(replay, at=at)
    except NoScreenError as error:
        advice = "Export it instead" if saved_as else "Save the replay with `-o turn.json`, then export it"
        command = shlex.join(["warplan", "watch", str(saved_as or "turn.json"), "--export", "turn.gif"])
        raise NoScreenError(f"{error} {advice}: {command}") from None
