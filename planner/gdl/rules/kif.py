"""KIF, the prefix notation of GDL, read into terms."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeAlias

from planner.errors import InputError

Term: TypeAlias = "str | tuple[Term, ...]"  # a constant, a `?variable`, or a name and its arguments
MOST_BYTES = 2_000_000
DEEPEST = 100
_TOKEN = re.compile(r"[()]|[^\s()]+")
_LINE_END = re.compile(r"\r\n?|\n")


class Sentence(NamedTuple):
    term: Term
    line: int


def refuse(path: Path, line: int, message: str) -> NoReturn:
    raise InputError(f"{path}:{line}: {message}")


def text_of(term: Term) -> str:
    return term if isinstance(term, str) else f"({' '.join(map(text_of, term))})"


def term_of(text: str) -> Term:
    """The reverse of `text_of`."""
    return next(parse(text, Path())).term


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables(term: Term) -> list[str]:
    if isinstance(term, str):
        return [term] if is_variable(term) else []
    return [name for part in term for name in variables(part)]


def read_sentences(path: Path) -> list[Sentence]:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        refuse(path, 1, f"over the limit of {MOST_BYTES:,} bytes. Replace long lists of facts by rules.")
    return list(parse(data.decode("utf-8-sig", errors="replace"), path))


def parse(text: str, path: Path) -> Iterator[Sentence]:
    """KIF ignores letter case, so all comes back in lower case."""
    unclosed: list[tuple[int, list[Term]]] = []
    for line, token in _tokens(text, path):
        if token == "(":
            unclosed.append((line, []))
            if len(unclosed) > DEEPEST:
                refuse(path, unclosed[0][0], f"brackets nest over {DEEPEST} deep. Check that each is closed.")
            continue
        if token == ")" and not unclosed:
            refuse(path, line, "this ')' closes nothing. Remove it, or one before it in the same rule.")
        if token == "<=" and len(unclosed) > 1:
            refuse(path, unclosed[0][0], f"a '(' here is still open at the rule on line {line}. Add the missing ')'.")
        line, term = (line, token) if token != ")" else _closed(*unclosed.pop(), path)
        if unclosed:
            unclosed[-1][1].append(term)
        else:
            yield Sentence(term, line)
    if unclosed:
        refuse(path, unclosed[0][0], "a '(' here is never closed. Add the missing ')'.")


def _tokens(text: str, path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE_END.split(text.lower()), 1):
        for token in _TOKEN.findall(line.partition(";")[0]):
            if "\N{REPLACEMENT CHARACTER}" in token or not token.isprintable():
                refuse(path, number, "this is not plain text in UTF-8. Save the file as that.")
            yield number, token


def _closed(line: int, parts: list[Term], path: Path) -> tuple[int, Term]:
    """People write both `(open)` and `open`, and mean the same."""
    if not parts or not isinstance(parts[0], str) or is_variable(parts[0]):
        refuse(path, line, "a '(' must be followed by a name, as in (cell 1 1 x). Check the brackets.")
    return line, parts[0] if len(parts) == 1 else tuple(parts)
