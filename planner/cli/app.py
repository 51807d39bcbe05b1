"""The list of commands, and the one place where a failure becomes a message and an exit code."""

import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from planner.cli import terminal
from planner.cli.commands import (
    check,
    compare,
    compile,
    edit,
    effects,
    game,
    generate,
    importing,
    learn,
    listing,
    matrix,
    odds,
    play,
    position,
    review,
    solve,
    suite,
    watch,
)
from planner.errors import InputError, WarplanError
from viewer.errors import NoDisplayError, NoEncoderError, ReplayError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Start with: warplan solve first-contact --watch",
)
app.command()(solve.solve)
app.command()(compare.compare)
app.command()(play.play)
app.command()(watch.watch)
app.command()(edit.edit)
app.command()(position.position)
app.command()(review.review)
app.command()(odds.odds)
app.command()(matrix.matrix)
app.command("list")(listing.list_scenarios)
app.command()(check.check)
app.command("import")(importing.import_list)
app.command()(effects.effects)
app.command(context_settings=generate.SETTINGS)(generate.generate)
app.command()(learn.learn)
app.command("compile")(compile.compile_pddl)
app.command()(suite.suite)
app.command()(game.game)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"warplan {version('warplan')}")
        raise typer.Exit


@app.callback()
def _warplan(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """Plan a wargame turn with PDDL and Fast Downward, and watch it play."""


def run(arguments: list[str] | None) -> None:
    with terminal.attached():
        try:
            app(arguments, prog_name="warplan")
        except WarplanError as error:
            _fail(str(error), error.exit_code)
        except ReplayError as error:
            _fail(str(error), InputError.exit_code)
        except (NoDisplayError, NoEncoderError) as error:
            _fail(str(error), WarplanError.exit_code)
        except OSError as error:
            if error.filename:
                _fail(f"{error.filename}: {error.strerror}. Check the path.", InputError.exit_code)
            _fail(error.strerror or str(error), WarplanError.exit_code)


def _fail(message: str, exit_code: int) -> NoReturn:
    terminal.report(message, "error")
    sys.exit(exit_code)
