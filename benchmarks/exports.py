"""The speed of exports, and their memory as the film grows: `python -m benchmarks.exports`."""

import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.frames import scripted_battle
from planner.cli import terminal
from viewer.export import export
from viewer.replay import Replay

SHARES = (0.1, 0.25, 0.5, 1)
SPEEDS = {".gif": 4, ".mp4": 8}  # some two thousand frames each


def measured(replay: Replay, path: Path) -> list[str]:
    """Memory is that of this process and of ffmpeg, at its highest so far."""
    process, peaks, start = psutil.Process(), [0], time.perf_counter()

    def note_memory(done: int, total: int) -> None:
        peaks.append(max(peaks[-1], sum(each.memory_info().rss for each in (process, *process.children()))))

    export(replay, path, speed=SPEEDS[path.suffix], progress=note_memory)
    frames, seconds = len(peaks) - 1, time.perf_counter() - start
    memory = (f"{peaks[round(share * frames)] / 1e6:.0f}" for share in SHARES)
    return [str(frames), f"{frames / seconds:.0f}", f"{path.stat().st_size / 1e6:.1f}", *memory]


def main() -> None:
    headers = ("Frames", "Frames/s", "File MB", *(f"MB by {share:.0%}" for share in SHARES))
    table, replay = terminal.table("Export", *headers, numbers=headers), scripted_battle()
    with tempfile.TemporaryDirectory() as folder:
        for suffix in SPEEDS:
            table.add_row(suffix, *measured(replay, Path(folder, f"battle{suffix}")))
    terminal.show(table)


if __name__ == "__main__":
    main()
