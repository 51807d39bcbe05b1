"""What a datasheet says, whether it comes from a roster or from the dataset, and how its names are matched."""

import difflib
import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

Stats = dict[str, Any]  # a stat line or a weapon profile, under the keys of an army file, and not yet validated
Found = TypeVar("Found")


@dataclass(frozen=True)
class Gear:
    """A weapon or other wargear, and what it does for its bearer."""

    name: str
    profiles: tuple[Stats, ...] = ()
    stats: Stats = field(default_factory=dict)  # those of its bearer that it sets
    extra_wounds: int = 0
    ability: str | None = None  # which it gives to the unit
    caveat: str | None = None  # what the audit should say of it
    comes_with: tuple[str, ...] = ()  # the weapons that an option gives together with it

    @property
    def melee(self) -> bool:
        return any(map(is_melee, self.profiles))

    @property
    def changes_bearer(self) -> bool:
        return bool(self.stats or self.extra_wounds)


@dataclass(frozen=True)
class ModelKind:
    name: str
    stats: Stats
    fewest: int = 0
    most: int = 0
    usual_gear: tuple[Gear, ...] = ()
    fixed_gear: tuple[Gear, ...] = ()  # that of the usual gear which no option replaces
    caveats: tuple[str, ...] = ()


@dataclass(frozen=True)
class Datasheet:
    name: str
    faction: str
    keywords: list[str]
    abilities: list[str]
    models: list[ModelKind]
    gear: dict[str, Gear]  # by `match_key`
    sizes: range
    size_by_points: dict[int, int]
    caveats: list[str]  # where the stats above only come near the real ones
    transport: Stats | None = None


def is_melee(profile: Stats) -> bool:
    return str(profile["range"]).lower() == "melee"


def match_key(name: str) -> str:
    """Lists and datasheets differ in letter case, accents, punctuation, plurals and tags such as `[Legends]`."""
    plain = re.sub(r"\[[^\[\]]*\]|['`\u2018\u2019\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    return "".join(word.rstrip("sz") or word for word in re.findall(r"[^\W_]+", plain))


def ability_key(name: str) -> str:
    """Lists also differ in the tags after an ability's name."""
    return match_key(re.sub(r"(?i)\((?:aura|psychic|upgrade|once per)[^()]*\)", "", name))


BARE_HANDS = match_key("Close combat weapon")


def closest(name: str, choices: Mapping[str, Found], likeness: float) -> Found | None:
    """Of choices held by their `match_key`, the one spelt most like `name`, if it is alike enough."""
    keys = difflib.get_close_matches(match_key(name), choices, n=1, cutoff=likeness)
    return choices[keys[0]] if keys else None


def model_name(name: str) -> str:
    """List builders name a model after its weapon, as in `Trooper w/ flamer` or `Trooper (Flamer)`."""
    return re.split(r" w/| \(", name)[0]


def named_after(model: str, choices: Mapping[str, Found]) -> Found | None:
    """Of stat lines or models held by their `match_key`, the one meant by `Nob` or by `Veteran with hammer`."""
    key = match_key(model_name(model))
    related = {each: choice for each, choice in choices.items() if each in key or key in each}
    return closest(model_name(model), related or choices, 0 if related else 0.85)


def round_base(length: float, width: float) -> int:
    """The diameter of the circle with an oval's area."""
    return round(math.sqrt(length * width))
