"""From a file in GDL to a `Game`."""

import logging
import os
from importlib import resources
from importlib.util import find_spec
from pathlib import Path

from planner import arguments
from planner.errors import InputError, WarplanError
from planner.gdl.game import GdlGame, game_of
from planner.gdl.reasoners.compiled import NetworkReasoner
from planner.gdl.reasoners.reasoner import Reasoner
from planner.gdl.reasoners.wiring import wire
from planner.gdl.rules.checks import check
from planner.gdl.rules.description import Description, description_of
from planner.gdl.rules.kif import read_sentences
from planner.spelling import did_you_mean

EXTRA = ("clingo", "igraph")


def load_gdl(source: str | Path, *, simultaneous: bool = False, interpret: bool = False) -> GdlGame:
    """The first position of a game in a KIF file, or of a bundled one by its name."""
    path = _find(arguments.path("source", source))
    if missing := [name for name in EXTRA if not find_spec(name)]:
        raise WarplanError(f'GDL needs {" and ".join(missing)}. In warplan\'s folder: pip install ".[gdl]"')
    return game_of(_reasoner(read_description(path), interpret), simultaneous)


def bundled_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(str(resources.files("planner.gdl"))).glob("*.kif"))}


def read_description(path: Path) -> Description:
    description = description_of(read_sentences(path), path)
    check(description)
    return description.without_unused()


def _find(source: Path) -> Path:
    if os.path.isfile(source):  # noqa: PTH113 (Path's own test raises if the name is too long)
        return source
    if bundled := bundled_games().get(str(source).lower()):
        return bundled
    hint = did_you_mean(str(source), bundled_games()) or " Give the path of a .kif file."
    raise InputError(f"{source}: no such file or bundled game.{hint}")


def _reasoner(description: Description, interpret: bool) -> Reasoner:
    """Even a game that is to be interpreted is ground, since that is what keeps it within the limits."""
    from planner.gdl.reasoners.interpreter import Interpreter  # these need the extra
    from planner.gdl.rules.grounding import TooLargeToGround, ground

    try:
        rules = ground(description)
    except TooLargeToGround as error:
        interpreter = Interpreter(description, guarded=True)
        next(interpreter.successors(interpreter.initial), None)  # which may be too large as well
        logging.getLogger("warplan").warning("%s The rules are interpreted, which is far slower.", error)
        return interpreter
    return Interpreter(description) if interpret else NetworkReasoner(description, wire(rules, description.roles))
