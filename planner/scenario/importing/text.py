"""The layout of a text list: the official app's and New Recruit's, with or without indentation.

Nothing here knows a datasheet. Whether `• 3x Flamer` is three models or three guns is settled later.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from planner.scenario.importing.drafts import as_name, one_line

LONGEST_LINE = 1_000
POINTS = r"[(\[]\+?(?P<points>\d{1,2}[,.' ]\d{3}|\d{1,5}) ?(?:points?|pts?)[)\]]"
HEADER = re.compile(
    rf"(?:[a-z]+\d+: )?(?:(?P<size>\d{{1,3}}) ?[x×] )?(?P<name>.+?) ?{POINTS}(?: ?:(?P<gear>.*))?", re.I
)
BULLET = re.compile(r"([•◦·▪○*-]) ?")
COUNTED = re.compile(r"(\d{1,3}) ?[x×] (.+)", re.I)
EACH_WITH = re.compile(r"(\d{1,3}) with (.+)", re.I)
ENHANCEMENT = re.compile(r"(?:enhancements?|e|daemonic allegiance|mark of chaos) ?: ?(.+)", re.I)
ATTACHED_AS = re.compile(r"attached as ?: ?(\w+).*", re.I)
LINK = re.compile(r"(leading|supporting|attached to):? (.+?)(?: ?\[(\d{1,3})\])?", re.I)
PARTY = re.compile(r"attached unit \d+", re.I)
SECTION = re.compile(
    r"#.*|(attached units?|characters?|epic hero(es)?|battleline|dedicated transports?|other datasheets|allied units"
    r"|fortifications?|infantry|mounted|beasts?|monsters?|vehicles?|swarms?):?",
    re.I,
)
FURNITURE = re.compile(r"[-+=_*]+|(exported|created) with .*|show/hide options.*|warlord|end of roster", re.I)


class Remark(NamedTuple):
    """A line that belongs to no unit."""

    line: int
    text: str


class Link(NamedTuple):
    """New Recruit's `Leading Hormagaunts[2]`, or its `Attached to Captain` under the unit that is led."""

    name: str
    number: int | None  # among the units of that name
    remark: Remark


@dataclass
class Item:
    """A model or a piece of gear. Its number is the total, not that for each model above it."""

    name: str
    number: int
    line: int | None
    below: list["Item"] = field(default_factory=list)
    model: bool = False  # the layout suggests one
    bare: bool = False  # with no bullet or number, it may just be a note


@dataclass
class Entry:
    name: str
    points: int
    line: int | None
    size: int | None = None
    items: list[Item] = field(default_factory=list)
    enhancements: list[str] = field(default_factory=list)
    party: int | None = None  # the line of the `Attached unit` heading above it
    role: str | None = None
    leads: Link | None = None
    attached_to: list[Link] = field(default_factory=list)


class _Placed(NamedTuple):
    item: Item
    depth: tuple[bool, int] | None  # of its bullet, if it has one
    siblings: list[Item]


class TextList:
    def __init__(self, lines: list[str]) -> None:
        self.entries: list[Entry] = []
        self.remarks: list[Remark] = []
        self._party: int | None = None
        self._entry: Entry | None = None
        self._placed: list[_Placed] = []
        self._after_gap = False
        for number, line in enumerate(lines, 1):
            self._read(number, one_line(line[:LONGEST_LINE]), indent=len(line) - len(line.lstrip()))

    def _read(self, line: int, text: str, indent: int) -> None:
        bullet = BULLET.match(text)
        body = text[bullet.end() :] if bullet else text
        if not text:
            self._after_gap = True
        elif FURNITURE.fullmatch(body or text):
            pass
        elif PARTY.fullmatch(text) or SECTION.fullmatch(text):
            self._party, self._entry = line if PARTY.fullmatch(text) else None, None
        elif self._entry and (found := ENHANCEMENT.fullmatch(body)):
            self._entry.enhancements.append(as_name(re.sub(rf"{POINTS}|\(upgrade\)", "", found[1], flags=re.I)))
        elif self._entry and (found := ATTACHED_AS.fullmatch(body)):
            self._entry.role = found[1].lower()
        elif self._entry and not self._after_gap and (found := LINK.fullmatch(body)):
            link = Link(found[2], int(found[3]) if found[3] else None, Remark(line, text))
            if found[1].lower() == "attached to":
                self._entry.attached_to.append(link)
            else:
                self._entry.leads = link
        elif not bullet and not text.startswith(("+", "&")) and (found := _header(text)):
            self._begin(found, line)
        elif self._entry and self._is_item(body, bullet[1] if bullet else None):
            self._add(self._entry, body, line, (bullet[1] in "◦○", indent) if bullet else None)
        else:
            self.remarks.append(Remark(line, text))

    def _is_item(self, body: str, bullet: str | None) -> bool:
        plainly = bullet not in (None, "-", "*") or COUNTED.fullmatch(body) or EACH_WITH.fullmatch(body)
        return bool(plainly) or not self._after_gap

    def _begin(self, header: re.Match[str], line: int) -> None:
        size = int(header["size"]) if header["size"] else None
        name = as_name(header["name"].strip(" -"))
        self._entry = Entry(name, int(re.sub(r"\D", "", header["points"])), line, size, party=self._party)
        self._entry.items = _inline_gear(header["gear"] or "", size or 1, line)
        self.entries.append(self._entry)
        self._placed, self._after_gap = [], False

    def _add(self, entry: Entry, body: str, line: int, depth: tuple[bool, int] | None) -> None:
        if EACH_WITH.fullmatch(body):
            owner = self._placed[-1].item if self._placed else None
            (owner.below if owner else entry.items).extend(_inline_gear(body, 1, line))
            if owner:
                owner.model = True
            return
        counted = COUNTED.fullmatch(body)
        if depth and not counted and (found := re.fullmatch(r"(.+) \(\+\d+ ?pts\)", body)):
            entry.enhancements.append(as_name(found[1]))
            return
        if depth and not counted and "," in body and ":" not in body:
            self._siblings(entry, depth).extend(_inline_gear(body, 1, line))
            return
        name, _, gear = counted[2].partition(":") if counted else (body, "", "")
        item = Item(one_line(re.sub(POINTS, "", name, flags=re.I)), int(counted[1]) if counted else 1, line)
        item.below, item.bare = _inline_gear(gear, item.number, line), not (counted or depth)
        item.model = bool(item.below)
        siblings = self._siblings(entry, depth)
        siblings.append(item)
        if item.bare:
            return
        # The app bullets a model and its first weapon only, which shows even once the indentation is lost.
        last = self._placed[-2:]
        if depth is None and len(last) == 2 and last[0].depth is not None and last[0].depth == last[1].depth:
            last[0].item.model = True
        self._placed.append(_Placed(item, depth, siblings))

    def _siblings(self, entry: Entry, depth: tuple[bool, int] | None) -> list[Item]:
        """The list in which an item belongs: the unit's own, or that below an item further out."""
        if depth is None:
            return self._placed[-1].siblings if self._placed else entry.items
        for parent in reversed(self._placed):
            if parent.depth is not None and parent.depth < depth:
                parent.item.model = True
                return parent.item.below
        return entry.items


def _header(text: str) -> re.Match[str] | None:
    return HEADER.fullmatch(text) if re.search(POINTS, text, re.I) else None


def _inline_gear(text: str, bearers: int, line: int) -> list[Item]:
    """Gear between commas, counted for each bearer: `2 with Rifle, 2x Drone (Gun, Shield), 1 with Flamer`."""
    items = []
    for part in map(str.strip, re.findall(r"(?:\([^()]*\)|[^,])+", text)):
        if found := EACH_WITH.fullmatch(part):
            bearers, part = int(found[1]), found[2]
        counted = COUNTED.fullmatch(part)
        name = as_name(re.sub(POINTS, "", counted[2] if counted else part, flags=re.I))
        if name and name.lower() != "warlord":
            items.append(Item(name, bearers * (int(counted[1]) if counted else 1), line))
    return items
