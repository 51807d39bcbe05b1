"""Results go to stdout; notices, warnings and errors to stderr."""

import io
import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich import box
from rich.console import Console, JustifyMethod, RenderableType
from rich.table import Table
from rich.text import Text

PIPED_WIDTH = 240  # a file has no edge to wrap at, and whole lines can be searched
LABEL_STYLES = {"warning": "bold yellow", "error": "bold red"}

# Markup is off, so a unit called `[bold]` or `:skull:` is shown as it is spelt.
stdout = Console(markup=False, emoji=False, highlight=False)
stderr = Console(markup=False, emoji=False, highlight=False, stderr=True)


class _LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        report(record.getMessage(), record.levelname.lower())


@contextmanager
def attached() -> Iterator[None]:
    """Show the library's log, and print names even where the terminal's encoding lacks their letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if not stdout.is_terminal and "COLUMNS" not in os.environ:
        stdout.width = PIPED_WIDTH
    log, handler = logging.getLogger("warplan"), _LogHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


def report(message: str, level: str = "info") -> None:
    label = (f"{level}: ", LABEL_STYLES[level]) if level in LABEL_STYLES else ""
    for line in message.splitlines():
        stderr.print(Text.assemble(label, line), soft_wrap=True)


def say(line: str, style: str | None = None) -> None:
    stdout.print(line, style=style, soft_wrap=True)


def show(renderable: RenderableType) -> None:
    stdout.line()
    stdout.print(renderable)


def show_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2, allow_nan=False))


def table(*headers: str, numbers: tuple[str, ...] = ()) -> Table:
    """An empty table in the house style. The columns named in `numbers` are set to the right."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        justify: JustifyMethod = "right" if header in numbers else "left"
        grid.add_column(header, justify=justify, overflow="fold", no_wrap=header in numbers)
    return grid
