"""A state for a person to read: facts with two coordinates and a content are drawn as a board."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from planner.gdl.rules.kif import term_of, text_of

EMPTY = "."
Boards = dict[str, tuple[list[str], list[str]]]  # each one's columns and rows, by the name of its facts
WIDEST = 30


def boards_among(facts: Iterable[str]) -> Boards:
    """From all the facts that may ever hold. In a board the first two arguments fill most of a grid."""
    cells = defaultdict[str, set[tuple[str, str]]](set)
    for name, column, row, _ in filter(None, map(_cell, facts)):
        cells[name].add((column, row))
    boards = {}
    for name, found in cells.items():
        columns, rows = (sorted(set(each), key=_natural) for each in zip(*found, strict=True))
        are_short = all(len(each) <= 3 for each in columns + rows)  # `(at knight 3 4)` is no cell
        if (
            are_short
            and 1 < len(columns) <= WIDEST
            and 1 < len(rows) <= WIDEST
            and 2 * len(found) >= len(columns) * len(rows)
        ):
            boards[name] = columns, rows
    return boards


def picture(facts: Sequence[str], boards: Boards) -> str:
    contents, others = defaultdict[tuple[str, ...], list[str]](list), []
    for fact in facts:
        if (cell := _cell(fact)) and cell[0] in boards:
            contents[cell[:3]].append(cell[3])
        else:
            others.append(fact)
    drawn = []
    for name, (columns, rows) in boards.items():
        lines = [[row, *("+".join(contents[name, column, row]) or EMPTY for column in columns)] for row in rows[::-1]]
        lines.append(["", *columns])
        width = max(len(text) for line in lines for text in line[1:])
        margin = max(map(len, rows))
        drawn += [
            f"{name}:",
            *(" ".join([line[0].rjust(margin), *(each.center(width) for each in line[1:])]).rstrip() for line in lines),
        ]
    return "\n".join([*drawn, " ".join(others)]).rstrip()


def _cell(fact: str) -> tuple[str, ...] | None:
    term = term_of(fact)
    return tuple(map(text_of, term)) if isinstance(term, tuple) and len(term) == 4 else None


def _natural(name: str) -> list[str]:
    return [part.zfill(3) for part in re.split(r"(\d+)", name)]
