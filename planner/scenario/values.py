"""The values on a datasheet, read as people type them: `3+` or `3`, `24"`, `d6`."""

import re
import unicodedata
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema

from planner.scenario import limits


class Dice(NamedTuple):
    """`number` dice of `sides` sides, plus `bonus`. A fixed value has no dice."""

    number: int = 0
    sides: int = 0
    bonus: int = 0

    @property
    def most(self) -> int:
        return self.number * self.sides + self.bonus

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        return f"{self.number if self.number > 1 else ''}D{self.sides}{f'+{self.bonus}' if self.bonus else ''}"


def parse_dice(value: object) -> Dice:
    text = re.sub(r"\s*\+\s*", "+", str(value).strip().lower())
    if match := re.fullmatch(r"([1-9]\d?)?d([36])(?:\+(\d{1,3}))?", text):
        dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    elif match := re.fullmatch(r"(\d{1,6})(?:\.0+)?", text):
        dice = Dice(bonus=int(match[1]))
    else:
        raise ValueError("write a number or dice, such as 2, D3 or 2D6+1")
    if not 1 <= dice.most <= limits.ROLL:
        raise ValueError(f"must be from 1 to {limits.ROLL}")
    return dice


def name_key(name: str) -> str:
    """Names match whatever their letter case and spacing, and however their accents are composed."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _without(suffix: str) -> BeforeValidator:
    def strip(value: object) -> object:
        return re.sub(rf"\s*({suffix})$", "", value.strip().lower()) if isinstance(value, str) else value

    return BeforeValidator(strip)


def _also_text(kind: str, pattern: str) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": kind}, {"type": "string", "pattern": pattern}]})


def _printable(name: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise ValueError("a name must be one line, with no control characters")
    return unicodedata.normalize("NFC", name)


def _armour_penetration(value: Any) -> Any:
    text = re.sub("[−–]", "-", str(value).strip())
    if re.fullmatch(r"\+?[1-9]", text):
        raise ValueError(f"armour penetration is 0 or negative; write -{text[-1]}")
    return 0 if text == "-" else text


def _melee_as_zero(value: object) -> object:
    return 0 if lowered(value) == "melee" else value


def _dash_as_none(value: object) -> object:
    return None if lowered(value) in ("-", "n/a", "none") else value


_INCH_MARK = _without("\"|”|″|''|in|inch|inches")

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), AfterValidator(_printable)]
Keyword = Annotated[Name, AfterValidator(str.lower)]
Inches = Annotated[float, Field(ge=0, le=limits.TABLE_INCHES), _INCH_MARK, _also_text("number", r"^\d")]
Point = tuple[Inches, Inches]
Millimetres = Annotated[float, Field(ge=10, le=500), _without("mm"), _also_text("number", r"^\d")]
Range = Annotated[
    float,
    Field(ge=0, le=1000),
    _INCH_MARK,
    BeforeValidator(_melee_as_zero),
    PlainSerializer(lambda inches: inches or "melee"),
    _also_text("number", r"^(\d|[Mm]elee$)"),
]
Penetration = Annotated[int, Field(ge=-9, le=0), BeforeValidator(_armour_penetration)]
DiceValue = Annotated[
    Dice,
    PlainValidator(parse_dice),
    PlainSerializer(lambda dice: str(dice) if dice.number else dice.bonus),
    _also_text("integer", r"^\d*([Dd][36])?( ?\+ ?\d+)?$"),
]
_Needed = Annotated[
    int, _without(r"\+{1,2}"), PlainSerializer(lambda roll: f"{roll}+"), _also_text("integer", r"^\d+\+?$")
]
Save = Annotated[_Needed, Field(ge=2, le=7)]
Leadership = Annotated[_Needed, Field(ge=2, le=12)]
OptionalRoll = Annotated[Save | None, BeforeValidator(_dash_as_none)]
