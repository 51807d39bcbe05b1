"""The `warplan` command. Each command imports what it needs when it runs, so that the others start quickly."""

from planner.cli.signals import stopping_cleanly


def main(arguments: list[str] | None = None) -> None:
    with stopping_cleanly():
        from planner.cli.app import run

        run(arguments)
