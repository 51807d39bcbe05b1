"""`warplan import`"""

import sys
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from planner.cli import terminal
from planner.cli.options import YAML_ENDINGS, AsJson
from planner.cli.outputs import STDIN, check_output
from planner.errors import InputError
from viewer.files import write_text
from viewer.wording import counted

if TYPE_CHECKING:
    from planner.scenario.importing.audit import Audit, Totals

HEADINGS = {"differs": "Does not add up", "dropped": "Dropped", "guessed": "Guessed", "ignored": "Lines ignored"}


def import_list(
    source: Annotated[
        str,
        typer.Argument(metavar="LIST", help="A .ros, .rosz, New Recruit JSON or text list; - to paste or pipe one."),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="ARMY", show_default="stdout", help="The YAML file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn an army list into an army file, with an audit."""
    from planner.scenario.importing import import_army
    from planner.scenario.importing.army_file import army_text
    from planner.scenario.importing.keeping import earlier_army

    if output:
        check_output(output, [STDIN if source == "-" else Path(source)])
    name = "stdin" if source == "-" else source
    content = _read(source)
    earlier = earlier_army(output) if output else None
    try:
        army, audit = import_army(content, name, earlier)
    except InputError as error:
        if Path(source).suffix.lower() in YAML_ENDINGS:
            raise InputError(f"{error}\nAn army file or a scenario needs no import.") from None
        raise
    if output:
        write_text(output, army_text(army, audit))
    elif not as_json:
        typer.echo(army_text(army, audit).encode(), nl=False)
    if as_json:
        terminal.show_json(asdict(audit))
    else:
        _show(audit, terminal.stdout if output else terminal.stderr)
    for unit in audit.left_out:
        where = f"{name}:{unit.line}" if unit.line else name
        terminal.report(f"{where}: {unit.name} ({unit.points} points) is left out: {unit.reason}", "warning")
    if output:
        terminal.report(f"Wrote {output}")


def _read(source: str) -> bytes:
    from planner.scenario.importing.unpacking import LIST_BYTES
    from planner.scenario.reading.document import read_limited

    if source != "-":
        return read_limited(Path(source), LIST_BYTES)
    if sys.stdin.isatty():
        keys = "Enter, Ctrl-Z and Enter" if sys.platform == "win32" else "Enter and Ctrl-D"
        terminal.report(f"Paste the list, then press {keys}.")
    return sys.stdin.buffer.read(LIST_BYTES + 1)


def _show(audit: "Audit", console: Console) -> None:
    from planner.cli.printing.ability_output import show_abilities

    name, faction = audit.name or "", audit.faction or ""
    if title := name if faction in name else f"{name} ({faction})" if name else faction:
        console.print(title, style="bold")
    if audit.choices:
        console.print("; ".join(audit.choices))
    console.print(f"Read {_totals(audit.listed)}.")
    if audit.left_out:
        console.print(f"Imported {_totals(audit.imported)}.", style="bold yellow")
    table = terminal.table("Unit", "Led by", "Models", "Points", numbers=("Models", "Points"))
    for unit in audit.units:
        table.add_row(unit.name, ", ".join(unit.leaders), str(unit.models), str(unit.points))
    console.print("", table)
    for heading, lines in _sections(audit):
        if lines:
            console.print(f"\n{heading}", style="bold")
            for line in lines:
                console.print(textwrap.fill(line, console.width, initial_indent="- ", subsequent_indent="  "))
    if audit.abilities:
        console.line()
        show_abilities(audit.abilities, console)
    if audit.credit:
        console.print(f"\n{audit.credit}", style="dim")


def _totals(totals: "Totals") -> str:
    return f"{counted(totals.datasheets, 'datasheet')}, {counted(totals.models, 'model')} and {totals.points} points"


def _sections(audit: "Audit") -> Iterator[tuple[str, list[str]]]:
    yield (
        "Left out",
        [
            f"{each.name} ({counted(each.models, 'model')}, {each.points} points): {each.reason}"
            for each in audit.left_out
        ],
    )
    for kind, heading in HEADINGS.items():
        notes = [note for note in audit.notes if note.kind == kind]
        if kind == "ignored":
            yield heading, [f"{note.line}: {note.text}" for note in sorted(notes, key=lambda note: note.line or 0)]
        else:
            yield heading, _gathered([(note.unit or "The army", note.text) for note in notes])


def _gathered(remarks: list[tuple[str, str]]) -> list[str]:
    """Say each thing once, after all the units of which it is true."""
    units: dict[str, dict[str, None]] = {}
    for unit, text in remarks:
        units.setdefault(text, {})[unit] = None
    return [f"{', '.join(names)}: {text}" for text, names in units.items()]
