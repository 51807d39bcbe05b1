"""Putting a suite in a folder: whole or not at all, and in place of nothing but an earlier suite."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from planner.errors import InputError
from planner.pddl.suite.files import COSTS, MARK
from viewer.files import check_writable

OUR_NAMES = re.compile(r"domain\.pddl|costs\.json|p\d\d\.(pddl|plan)")
TASK_ENDINGS = (".pddl", ".sas")  # Downward Lab takes every such file for a problem


def check_folder(folder: Path) -> None:
    """Raise now what `write_suite` would raise later."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: this is not a folder. Write the suite to another name.")
    _earlier_suite(folder)
    check_writable(nearest / COSTS if nearest == folder else nearest / folder.relative_to(nearest).parts[0])


def write_suite(folder: Path, files: Mapping[str, str]) -> None:
    """The costs leave first and arrive last, so even after a crash a folder that has them has a whole suite."""
    earlier = _earlier_suite(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder) as scratch, ExitStack() as undo:
        new = [Path(scratch, name) for name in sorted(files, key=lambda name: name == COSTS)]
        for path in new:
            path.write_text(files[path.name], encoding="utf-8", newline="\n")
        moves = [(path, Path(scratch, f"old-{path.name}")) for path in earlier]
        for source, target in moves + [(path, folder / path.name) for path in new]:
            undo.callback(_move_back, source, target)
            source.rename(target)
        undo.pop_all()


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        target.rename(source)


def _earlier_suite(folder: Path) -> list[Path]:
    """Its files, with the costs first."""
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    in_the_way = [path for path in present if OUR_NAMES.fullmatch(path.name.lower()) or path.suffix in TASK_ENDINGS]
    for path in in_the_way:
        if not _is_ours(path):
            raise InputError(
                f"{path}: this is no file of an earlier suite, and would be lost or taken for a part of the new one. "
                "Move it, or write to another folder."
            )
    return sorted(in_the_way, key=lambda path: path.name != COSTS)


def _is_ours(path: Path) -> bool:
    if not (OUR_NAMES.fullmatch(path.name) and path.is_file()):
        return False
    text = path.read_text("utf-8", "replace")
    if path.name != COSTS:
        return text.startswith(MARK)
    try:
        return {"cost", "optimal", "lower_bound", "options"} <= set(json.loads(text)["p01.pddl"])
    except (ValueError, KeyError, TypeError):
        return False
