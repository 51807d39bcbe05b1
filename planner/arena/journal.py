"""The results file: a line of settings, then a line for each game as it finishes."""

import hashlib
import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import ValidationError

from planner.arena.armies.settings import ArmySettings
from planner.arena.games import Fixture, Game
from planner.arena.settings import Settings
from planner.errors import InputError
from planner.scenario.schema import Army, Scenario
from viewer.files import check_writable

FORMAT = 1
KIND = "warplan results"
LONGEST_HEADER = 2**24
log = logging.getLogger("warplan")


class Journal:
    """The games played so far. With no file they are only remembered."""

    def __init__(
        self, games: dict[Fixture, Game], file: BinaryIO | None = None, begun_by: str = "", edited: bool = False
    ) -> None:
        self.games, self._file = games, file
        self._version = version("warplan")
        self._begun_by, self._edited = begun_by or self._version, edited

    def add(self, game: Game) -> None:
        if self._begun_by != self._version:
            game = game.model_copy(update={"warplan": self._version})
        if self._file:
            _append(self._file, game.model_dump_json(exclude_none=True).encode())
        self.games[game.fixture] = game

    def check_comparable(self, fixtures: list[Fixture]) -> None:
        """Agents change from one version to the next, and so may the reading of a scenario."""
        saved = [self.games[fixture] for fixture in fixtures if fixture in self.games]
        versions, name = {game.warplan or self._begun_by for game in saved}, self._file and self._file.name
        edit = f"{name}: the scenarios have changed, or warplan {self._begun_by} read them otherwise"
        if len(saved) < len(fixtures):
            versions.add(self._version)
            if self._edited:
                raise InputError(f"{edit}, so new games would not be comparable. Lower --games, or name another file.")
        if self._edited:
            log.warning("%s. These are the games as they were played.", edit)
        if len(versions) > 1:
            log.warning(
                "%s: this match has games by warplan %s, whose agents may differ, so they may not be comparable. "
                "Name another file to play them all anew.",
                *(name, " and ".join(sorted(versions))),
            )


@contextmanager
def open_journal(path: Path | None, settings: Settings) -> Iterator[Journal]:
    if path is None:
        yield Journal({})
        return
    found = header = _header(settings)
    check_writable(path)
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: results need an ordinary file. Name another.")
    with path.open("a+b") as file:
        _lock(file, path)
        file.seek(0)
        first = file.readline(LONGEST_HEADER)
        if json.dumps(header).encode().startswith(first):  # new, or killed within its first line
            file.truncate(0)
            _append(file, json.dumps(header).encode())
        else:
            found = _read_header(first, header, path)
        edited = found[_inputs(header)] != header[_inputs(header)]
        yield Journal(_read_games(file, path, settings), file, str(found.get("warplan")), edited)


def _header(settings: Settings) -> dict[str, Any]:
    """All that decides a game. The number of games does not, so a finished match can be made longer."""
    return {
        "kind": KIND,
        "format": FORMAT,
        "warplan": version("warplan"),
        "turn": settings.one_turn,
        "agents": [_agent_mark(settings, agent) for agent in range(len(settings.agents))],
        "time": settings.limit.time and float(settings.limit.time),
        "iterations": settings.limit.iterations and int(settings.limit.iterations),
        "seed": settings.seed,
        **(_army_header(settings) if isinstance(settings, ArmySettings) else {"scenarios": _marks(settings.scenarios)}),
    }


def _agent_mark(settings: Settings, agent: int) -> str:
    """A name says all about an agent that is made from it. An object is known by what it holds."""
    name = settings.agents[agent]
    if not settings.entrants or isinstance(settings.entrants[agent], str):
        return name
    if digest := settings.parcels[agent].digest():
        return f"{name} {digest}"
    raise InputError(
        f"a results file could not tell if agent '{name}' had changed, since it cannot be pickled: "
        f"{settings.parcels[agent].obstacle}. Give it by name, as module:Class, or leave out `results`."
    )


def _army_header(settings: ArmySettings) -> dict[str, Any]:
    schedule = settings.schedule
    return {
        "armies": _marks(settings.armies),
        "layouts": list(schedule.layouts),
        "missions": list(schedule.missions),
        "rules": schedule.terms.rules,
        "secondaries": schedule.terms.secondaries,
        "undeployed": not schedule.terms.deployed,
    }


def _marks(inputs: Iterable[Scenario | Army]) -> list[str]:
    return [f"{each.name} {hashlib.sha256(each.model_dump_json().encode()).hexdigest()[:16]}" for each in inputs]


def _inputs(header: dict[str, Any]) -> str:
    """The key of its marks."""
    return "armies" if "armies" in header else "scenarios"


def _read_header(line: bytes, wanted: dict[str, Any], path: Path) -> dict[str, Any]:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("kind") != KIND or not line.endswith(b"\n"):
        raise InputError(f"{path}: this is not a results file, so it is left as it is. Name another file.")
    if found.get("format") != FORMAT:
        raise InputError(f"{path}: its format is {found.get('format')}, and this warplan reads {FORMAT}. Upgrade.")
    excused, inputs = {"warplan"}, _inputs(wanted)
    if _inputs(found) != inputs:
        raise InputError(f"{path}: it was played with{'out' * (inputs == 'armies')} --armies. Name another file.")
    if found.get("warplan") != wanted["warplan"] and _names(found.get(inputs)) == _names(wanted[inputs]):
        excused.add(inputs)  # a digest depends on how a version reads the file
    changes = [
        f"{key} {json.dumps(found.get(key), ensure_ascii=False)}, not {json.dumps(value, ensure_ascii=False)}"
        for key, value in wanted.items()
        if found.get(key) != value and key not in excused
    ]
    if changes:
        raise InputError(f"{path}: it was played with {'; '.join(changes)}. Use those settings, or name another file.")
    return found


def _names(scenarios: object) -> list[str]:
    return [str(each).rpartition(" ")[0] for each in scenarios] if isinstance(scenarios, list) else []


def _read_games(file: BinaryIO, path: Path, settings: Settings) -> dict[Fixture, Game]:
    games: dict[Fixture, Game] = {}
    for number, line in enumerate(file, start=2):
        if not line.endswith(b"\n"):  # torn by a kill, so that game is played again
            file.truncate(file.tell() - len(line))
        elif game := _game(line, settings):
            games.setdefault(game.fixture, game)
        elif line.strip():
            raise InputError(f"{path}:{number}: this line is damaged. Delete it, and its game will be played again.")
    return games


def _game(line: bytes, settings: Settings) -> Game | None:
    try:
        game = Game.model_validate_json(line)
    except ValidationError:
        return None
    ending = game.outcome if settings.one_turn else game.points
    if game.fixture not in settings.fixtures(game.number) or (ending is None) == (game.forfeit is None):
        return None
    job, sides = settings.job(game.fixture), len(game.seats)
    due, sizes = job.game(), [] if game.forfeit else job.army_sizes
    complete = len(game.work) == sides and (game.points is None or len(game.points) == sides)
    complete &= [len(army) for army in game.units or ()] == sizes
    belongs = (game.seed, game.teams) == (due.seed, due.teams) and (not game.forfeit or game.forfeit.side < sides)
    return game if complete and belongs else None


def _append(file: BinaryIO, line: bytes) -> None:
    file.write(line + b"\n")
    file.flush()
    os.fsync(file.fileno())


def _lock(file: BinaryIO, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{path}: another run is writing to it. Wait for that, or name another file.") from None
