"""The `warplan` command. Each command imports what it needs when it runs, so that the others start quickly."""

import sys

INTERRUPTED = 130  # as shells report Ctrl-C


def main(arguments: list[str] | None = None) -> None:
    try:
        from planner.cli.app import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
