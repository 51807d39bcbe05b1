"""A scenario file while it is edited: where it is saved, and with what text."""

from contextlib import suppress
from pathlib import Path

from ruamel.yaml.error import YAMLError

from planner.errors import InputError
from planner.scenario.editing.backup import Backup
from planner.scenario.editing.positions import at_position, position_of
from planner.scenario.editing.rewriting import rewritten
from planner.scenario.editing.saved_file import SavedFile, content_of
from planner.scenario.files import find_scenario, load_scenario, scenario_text
from planner.scenario.reading.document import parse_document, read_limited
from planner.scenario.schema import Scenario
from viewer.editor.callbacks import NotSaved
from viewer.editor.position import Position
from viewer.files import free_name


class OpenFile(SavedFile):
    """Every save starts from the text as it was opened, so undoing everything gives back the very same bytes.

    Bundled scenarios and army files are never written, since other work relies on them.
    """

    def __init__(self, source: str, output: Path | None = None) -> None:
        self._source = find_scenario(Path(source))
        if not self._source.is_file():
            raise InputError(f"{source}: not a regular file. Give a scenario file, or a name from `warplan list`.")
        self.scenario = load_scenario(self._source)
        self._original = read_limited(self._source)
        self._armies = {
            number: read_limited(self._source.parent / side.army)
            for number, side in enumerate(self.scenario.sides)
            if side.army
        }
        bundled = self._source != Path(source)
        super().__init__(output or (free_name(Path(self._source.name)) if bundled else self._source))
        if self.path.exists() and any(self.path.samefile(self._army_path(side)) for side in self._armies):
            raise InputError(f"{self.path}: this is one of the scenario's army files. Write to another name.")
        self.backup = Backup(self.path, self.scenario)

    @property
    def is_in_place(self) -> bool:
        return self.path.exists() and self.path.samefile(self._source)

    def _content_for(self, path: Path, position: Position) -> tuple[bytes, str]:
        scenario = at_position(self.scenario, position)
        if path.suffix.lower() == ".json" != self._source.suffix.lower():
            return scenario.model_dump_json(indent=2, exclude_defaults=True).encode() + b"\n", ""
        armies = {side: army for side, army in self._armies.items() if not self._army_serves(side, path, scenario)}
        with suppress(YAMLError, ValueError):
            content = rewritten(self._original, self.scenario, scenario, armies)
            if _holds(content, scenario, armies):
                copied = " and ".join(str(scenario.sides[side].army) for side in armies)
                return content, copied and f"It now has its own copy of the units. {copied} stayed unchanged."
        if path.exists() and path.samefile(self._source):
            raise NotSaved(f"The layout of {path} cannot be kept. A copy will have the position, but no comments.")
        return scenario_text(scenario).encode(), "The layout and comments of the original could not be kept."

    def _army_path(self, side: int) -> Path:
        return self._source.parent / str(self.scenario.sides[side].army)

    def _army_serves(self, side: int, path: Path, scenario: Scenario) -> bool:
        """Whether a scenario at `path` would find these very units in the army file that it names."""
        found = content_of(path.parent / str(scenario.sides[side].army))
        return found == self._armies[side] and scenario.sides[side].units == self.scenario.sides[side].units


def _holds(content: bytes, scenario: Scenario, copied: dict[int, bytes]) -> bool:
    """Whether the text loads as the scenario, down to the last weapon."""
    data = parse_document(Path(), content).data
    for number, side in enumerate(scenario.sides):
        if side.army and number not in copied:
            data["sides"][number] |= {"units": side.units, "effects": side.effects}
    found = Scenario.model_validate(data)
    return at_position(found, position_of(found)).model_dump() == scenario.model_dump()
