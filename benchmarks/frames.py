"""Frame times of a real window under software rendering, at 20 v 20 and on an empty board.

xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.frames
"""

import os
import sys
import time
from collections.abc import Iterator

import numpy as np

from planner import load_scenario, play_battle
from planner.cli import terminal
from viewer.display import has_screen, starting_opengl
from viewer.playback import Playback, Show, SideBySide
from viewer.replay import Replay

STRETCHES, FRAMES = 12, 30  # a second of play from each of twelve places
FIRST_SECONDS = 150  # of the battle, while most of both armies still stand


def scripted_battle(seed: int = 0) -> Replay:
    return play_battle(load_scenario("grand-assault"), ["script", "script"], seed=seed, record=True).battle.replay()


def emptied(replay: Replay) -> Replay:
    """The same mat, panels and clock, with no units, terrain or objectives."""
    nobody = {"unit": None, "target": None, "objective": None, "changes": {}, "control": [], "volleys": []}
    steps = [step.model_copy(update=nobody) for step in replay.steps]
    return replay.model_copy(update={"units": [], "terrain": [], "objectives": [], "control": [], "steps": steps})


def frame_times(show: Show, *, panning: bool) -> Iterator[tuple[float, float]]:
    """The wall and the CPU seconds of each frame, up to its arrival at the X server."""
    with starting_opengl():
        from viewer.player import Player

        window = Player(Playback.of(show))
    for start in np.linspace(0, FIRST_SECONDS, STRETCHES).tolist():
        window.playback.seek(start)
        window.on_draw()
        for frame in range(FRAMES):
            wall, cpu = time.perf_counter(), time.process_time()
            window.on_update(1 / FRAMES)
            window.playback.pan_by(panning * (0.05 if frame < FRAMES / 2 else -0.05))
            window.on_draw()
            window.flip()
            window.ctx.finish()
            yield time.perf_counter() - wall, time.process_time() - cpu
    window.close()


def main() -> None:
    if not has_screen():
        sys.exit(__doc__)
    os.environ["LIBGL_ALWAYS_SOFTWARE"] = "1"
    battle = scripted_battle()
    shows: dict[str, Show] = {
        "Empty board": emptied(battle),
        "20 v 20": battle,
        "Two of 20 v 20": SideBySide((battle, scripted_battle(seed=1)), ("One", "Other")),
    }
    headers = ("Mean ms", "p95 ms", "CPU ms", "Frames/s", "× empty")
    table = terminal.table("Scene", "View", *headers, numbers=headers)
    for view in ("still", "panning"):
        means = []
        for name, show in shows.items():
            wall, cpu = 1000 * np.array(list(frame_times(show, panning=view == "panning"))).T
            means.append(wall.mean())
            figures = wall.mean(), np.percentile(wall, 95), cpu.mean(), 1000 / wall.mean(), means[-1] / means[0]
            table.add_row(name, view, *(f"{figure:.1f}" for figure in figures))
    terminal.show(table)


if __name__ == "__main__":
    main()
