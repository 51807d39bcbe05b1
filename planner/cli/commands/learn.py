"""`warplan learn`"""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli import terminal
from planner.cli.progress import counting
from viewer.files import check_writable, write_text

MOST_SCENARIOS = 50_000


def learn(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The YAML file.")],
    scenarios: Annotated[
        int, typer.Option(metavar="N", min=2, max=MOST_SCENARIOS, help="Generated scenarios to learn from.")
    ] = 4000,
    tournament: Annotated[
        int, typer.Option(metavar="N", min=0, max=MOST_SCENARIOS, help="And so many under the tournament rules.")
    ] = 0,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**30, help="Of the first scenario.")] = 0,
) -> None:
    """Fit the search's evaluations, and a tree that picks orders in playouts, to self-play."""
    check_writable(output)
    from planner.learning.fitting import learn_lessons, lessons_text

    with counting("Playing") as progress:
        made_by = (
            f"warplan learn --scenarios {scenarios}{f' --tournament {tournament}' * bool(tournament)} --seed {seed}"
        )
        lessons = learn_lessons(range(seed, seed + scenarios), range(seed, seed + tournament), made_by, progress)
    write_text(output, lessons_text(lessons))
    terminal.report(f"Wrote {output}. An agent uses it as mcts:lessons={output}")
