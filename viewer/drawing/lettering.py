"""Text in any script: choosing fonts, measuring, shortening, wrapping and painting it."""

import math
import subprocess
import textwrap
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

LINE_HEIGHT = 1.5
BASELINE = 1.1

# Found without importing Arcade, which would settle too early whether it runs headless.
BUNDLED = distribution("arcade").locate_file("arcade/resources/system/fonts/ttf/Liberation")
# Pillow finds these by name on macOS and Windows, which have no fontconfig to ask.
SYSTEM_FONTS = ("Arial Unicode.ttf", "segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "seguisym.ttf")
NOT_A_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, size, bold))


@lru_cache(maxsize=4096)
def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    """The text on one line no wider than `width`. A closing number or letter, which tells names apart, is kept."""
    text = _printable(text)
    if width_of(text, size, bold) <= width:
        return text
    last_word = text.rpartition(" ")[2]
    ending = f"… {last_word}" if (last_word.isdigit() or last_word.isupper()) and len(last_word) <= 3 else "…"
    return text[: _fitting(text, width - width_of(ending, size, bold), size, bold)].rstrip() + ending


@lru_cache(maxsize=256)
def wrapped(text: str, width: float, size: float, lines: int) -> tuple[str, ...]:
    text = _printable(text)
    if lines == 1 or width_of(text, size) <= width:
        return (shortened(text, width, size),)
    first = textwrap.wrap(text, max(1, _fitting(text, width, size, False)))[0]
    return (first, *wrapped(text[len(first) :], width, size, lines - 1))


def paint_text(text: str, size: float, bold: bool) -> Image.Image:
    mask = Image.new("L", (math.ceil(width_of(text, size, bold)) + 2, round(size * LINE_HEIGHT)))
    left = 1.0
    for run, font in _runs(text, size, bold):
        ImageDraw.Draw(mask).text((left, round(size * BASELINE)), run, fill=255, font=font, anchor="ls")
        left += font.getlength(run)
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


def _printable(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many characters from the start fit in `width`."""
    used = 0.0
    for count, character in enumerate(text):
        used += width_of(character, size, bold)
        if used > width:
            return count
    return len(text)


def _runs(text: str, size: float, bold: bool) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    files: list[str] = []
    for character in text:
        # A space or an accent stays in the run before it, so that words are shaped and ordered together.
        follows = files and (character == " " or unicodedata.combining(character))
        files.append(files[-1] if follows else _file_for(character, bold))
    for file, run in groupby(zip(files, text, strict=True), key=lambda pair: pair[0]):
        yield "".join(character for _, character in run), _font(file, size)


@cache
def _font(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@cache
def _file_for(character: str, bold: bool) -> str:
    bundled = str(BUNDLED / f"Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf")
    if character.isascii() or _has_glyph(bundled, character):
        return bundled
    script = unicodedata.name(character, "?").split()[0]
    known = _fonts_by_script.setdefault(script, [])
    for file in _candidates(character, known):
        if _has_glyph(file, character):
            known.append(file)
            return file
    return bundled


_fonts_by_script: dict[str, list[str]] = {}  # saves a call to fontconfig for every new character


def _candidates(character: str, known: list[str]) -> Iterator[str]:
    yield from dict.fromkeys(known)
    with suppress(OSError, subprocess.SubprocessError):
        query = ["fc-match", "--format=%{file}", f"sans-serif:color=false:charset={ord(character):x}"]
        yield subprocess.check_output(query, text=True, timeout=10)
    yield from SYSTEM_FONTS


def _has_glyph(file: str, character: str) -> bool:
    try:
        font = _font(file, 16)
    except OSError:
        return False
    return bytes(font.getmask(character)) != bytes(font.getmask(NOT_A_CHARACTER))
