"""Progress bars. They show on stderr when it is a terminal, and leave nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn, TimeElapsedColumn
from rich.progress_bar import ProgressBar

from planner.cli.terminal import stderr

BAR_WIDTH = 24


class _TimeUsedColumn(ProgressColumn):
    def render(self, task: Task) -> ProgressBar:
        return ProgressBar(task.total, task.elapsed or 0, BAR_WIDTH)


@contextmanager
def thinking(seconds: float | None, measure: str = "value") -> Iterator[Callable[[float], None]]:
    """A bar that fills as the time runs out. Yields a function to call with each better value, or cost."""
    with _progress(_TimeUsedColumn()) as progress:
        task = progress.add_task("Planning", total=seconds, note="")
        yield lambda value: progress.update(task, note=f"best {measure} {round(value, 1)}; Ctrl-C takes it")


@contextmanager
def counting(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the number done and the number in all."""
    with _progress(BarColumn(BAR_WIDTH)) as progress:
        task = progress.add_task(description, total=None, note="")
        yield lambda done, total: progress.update(task, completed=done, total=total, note=f"{done} of {total}")


def _progress(bar: ProgressColumn) -> Progress:
    columns = TextColumn("{task.description}"), bar, TimeElapsedColumn(), TextColumn("{task.fields[note]}")
    return Progress(*columns, console=stderr, transient=True, redirect_stdout=False, disable=not stderr.is_interactive)
