"""What simplifying the tournament layouts saves and loses: `python -m benchmarks.layouts`."""

from typing import NamedTuple

import numpy as np
import shapely

from planner.cli import terminal
from planner.scenario.dataset import CREDIT
from planner.scenario.dataset.layouts import exact_terrain, layout_names, load_layout
from planner.scenario.generation.ground import clear_lines

LINES = 10_000


class Fidelity(NamedTuple):
    exact_corners: int
    corners: int
    clear: float  # the share of lines that are clear among the exact outlines
    opened: float  # clear only among the simplified ones
    closed: float

    @property
    def agreement(self) -> float:
        return 1 - self.opened - self.closed


def fidelity(name: str, lines: int = LINES) -> Fidelity:
    """Compare sight between random pairs of points, among a layout's exact outlines and its simplified ones."""
    ground, pieces = load_layout(name), exact_terrain(name)
    starts, ends = np.random.default_rng(0).random((2, lines, 2)) * (ground.table.width, ground.table.depth)
    walls = [shape for kind, shape in pieces if kind != "ruin"]
    exact = clear_lines(starts, ends, walls=walls, ruins=[shape for kind, shape in pieces if kind == "ruin"])
    simple = clear_lines(starts, ends, walls=ground.shapes("wall", "impassable"), ruins=ground.shapes("ruin"))
    return Fidelity(
        exact_corners=sum(shapely.get_num_coordinates(shape) - 1 for _, shape in pieces),
        corners=sum(len(piece.polygon) for piece in ground.terrain),
        clear=exact.mean(),
        opened=(simple & ~exact).mean(),
        closed=(exact & ~simple).mean(),
    )


def main() -> None:
    layouts = [fidelity(name) for name in layout_names()]
    headers = ("Corners before", "Corners after", "Lines clear", "Wrongly clear", "Wrongly blocked", "Agreement")
    table = terminal.table("Layouts", *headers, numbers=headers)
    figures = np.array([(*layout, layout.agreement) for layout in layouts])
    for label, row in (("mean", figures.mean(axis=0)), ("least", figures.min(axis=0)), ("most", figures.max(axis=0))):
        table.add_row(label, *(f"{number:,.0f}" for number in row[:2]), *(f"{share:.2%}" for share in row[2:]))
    terminal.show(table)
    terminal.say(CREDIT)


if __name__ == "__main__":
    main()
