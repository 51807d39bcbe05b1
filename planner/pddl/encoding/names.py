"""Safe PDDL names for whatever a user calls things."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

LONGEST_STEM = 40
KEYWORDS = frozenset(
    """
    after all always always-within and assign at at-most-once before decrease define domain during either end exists
    false forall hold-after hold-during imply increase is-violated maximize minimize not number object observe oneof or
    over preference problem scale-down scale-up sometime sometime-after sometime-before start total-cost total-time
    true undefined unknown when within
    """.split()  # noqa: SIM905
)
# Latin letters that Unicode does not split into a plain letter and an accent.
_SPELLINGS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "'": "", "’": ""})


class PddlNames:
    """Gives out names that differ from each other, from PDDL's keywords and from the `reserved` words.

    Reserve the domain's own words: unified-planning refuses an object named like a predicate, action or type.
    """

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {word.lower() for word in chain(KEYWORDS, reserved)}

    def add(self, text: str) -> str:
        """A new name on every call: `Café (North)` gives `cafe-north`, and then `cafe-north-2`."""
        stem = _stem(text)
        candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
        name = next(candidate for candidate in candidates if candidate not in self._taken)
        self._taken.add(name)
        return name


def words_of(pddl: str) -> set[str]:
    """The names that a PDDL text uses, leaving out its comments, variables and `:keywords`."""
    return set(re.findall(r"(?<![\w?:-])[a-z][\w-]*", re.sub(r";.*", "", pddl).lower()))


def _stem(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_SPELLINGS)
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    stem = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:LONGEST_STEM].rstrip("-")
    return stem if stem[:1].isalpha() else f"name-{stem}".rstrip("-")
