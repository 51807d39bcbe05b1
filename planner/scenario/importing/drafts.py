"""What the readers of rosters and of text lists both hand on: datasheets as listed, before leaders join units."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from planner.scenario import limits
from planner.scenario.datasheets import Gear, Stats

MOST_DATASHEETS = 2 * limits.UNITS_A_SIDE
NAME_LENGTH = limits.NAME_LENGTH - 10  # with room for a number, or for `(melee)`

Kind = Literal["differs", "guessed", "dropped", "ignored"]


class Note(NamedTuple):
    kind: Kind
    text: str
    unit: str | None = None
    line: int | None = None


class Carried(NamedTuple):
    gear: Gear
    number: int  # in the whole group


@dataclass
class Models:
    name: str
    count: int
    stats: Stats
    gear: list[Carried] = field(default_factory=list)


@dataclass(eq=False)
class Draft:
    name: str
    points: int
    line: int | None = None
    models: list[Models] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)
    transport: Stats | None = None
    faction: str | None = None  # the dataset's id for it, if the datasheet is the dataset's
    bodyguard: "Draft | None" = None  # the unit that it leads
    fault: str | None = None  # why it cannot be imported
    notes: list[Note] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(models.count for models in self.models)

    def note(self, kind: Kind, text: str, line: int | None = None) -> None:
        self.notes.append(Note(kind, text, self.name, line or self.line))


@dataclass
class Reading:
    kind: Literal["roster", "text"]
    name: str | None = None
    faction: str | None = None
    stated_points: int | None = None
    drafts: list[Draft] = field(default_factory=list)
    dataset_faction: str | None = None  # the id under which the dataset has the army's rules
    choices: list[str] = field(default_factory=list)  # the lines that name its detachments and the like
    army_rules: list[str] = field(default_factory=list)  # those lines, and the names of its rules
    notes: list[Note] = field(default_factory=list)
    used_dataset: bool = False


def one_line(text: str) -> str:
    """Without the control characters, unseen marks and odd spaces that pasted text brings along."""
    return " ".join(filter(None, ("".join(filter(str.isprintable, word)) for word in text.split())))


def as_name(text: str) -> str:
    name = one_line(text)
    return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"
