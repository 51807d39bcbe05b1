"""The conditions of the dataset's ability entries, as phrases of `if`."""

from dataclasses import dataclass, replace
from functools import cache

from planner.scenario.dataset import Record, records
from planner.scenario.effects.phrases import plain


class Untranslatable(Exception):
    """Its text is the reason that the audit gives."""


@dataclass(frozen=True)
class Terms:
    """All that must hold for one part of an entry."""

    tests: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()  # of the unit that has it
    phase: str | None = None
    once_a_battle: bool = False

    def __and__(self, other: "Terms") -> "Terms":
        if self.phase and other.phase and self.phase != other.phase:
            raise Untranslatable("the dataset's entry names two phases at once")
        tests, keywords = self.tests + other.tests, self.keywords + other.keywords
        return Terms(tests, keywords, self.phase or other.phase, self.once_a_battle or other.once_a_battle)


OF_EITHER_UNIT = {
    "is-attached": "led",
    "model-is-leader": "led",
    "charged-this-turn": "charged",
    "advanced-this-turn": "advanced",
    "remained-stationary": "stationary",
    "is-battle-shocked": "shocked",
    "unit-below-starting-strength": "below full strength",
    "unit-below-half-strength": "below half strength",
    "within-range-of-objective": "on an objective",
    "controls-objective": "holds an objective",
}
SUBJECTS = {None: "", "unit": "", "self": "", "target": "target ", "attacker": "attacker "}
# By a condition's type and then the values of its parameters, in the order of their names.
FIXED: dict[tuple[str, ...], Terms] = {
    **{("phase-is", phase): Terms(phase=phase) for phase in ("command", "movement", "shooting", "charge", "fight")},
    **{("player-turn-is", turn): Terms(("own turn",)) for turn in ("your", "your-turn", "own", "self")},
    **{("player-turn-is", turn): Terms(("not own turn",)) for turn in ("opponent", "opponent-turn")},
    **{("engagement-state", state): Terms(("engaged",)) for state in ("engaged", "within-engagement-range")},
    ("engagement-state", "unengaged"): Terms(("not engaged",)),
    ("attack-is-type", "ranged"): Terms(("ranged",)),
    ("attack-is-type", "melee"): Terms(("melee",)),
    ("attack-is-type", "psychic"): Terms(("psychic",)),
    ("attack-stat-compare", "S", "greater-than", "T"): Terms(("strength above toughness",)),
    ("disposition-matches", "friendly"): Terms(),
    ("disposition-matches", "closest-eligible-target"): Terms(("target closest",)),
    ("opponent-unit-within-range", "closest-eligible-enemy-unit"): Terms(("target closest",)),
    ("unit-within-range-of", "closest-eligible"): Terms(("target closest",)),
    ("unit-within-range-of", "18", "closest-eligible"): Terms(("target closest", 'target within 18"')),
    ("timing-is", "selected-to-shoot"): Terms(phase="shooting"),
    ("timing-is", "when-selected-to-shoot"): Terms(phase="shooting"),
    ("timing-is", "selected-to-fight"): Terms(phase="fight"),
    ("timing-is", "once-per-battle"): Terms(once_a_battle=True),
}


def terms_of(condition: Record) -> Terms:
    if condition.get("negated"):
        return _negated(condition | {"negated": False})
    operator, operands = condition.get("operator"), condition.get("operands", [])
    if operator == "not" and len(operands) == 1:
        return _negated(operands[0])
    if operator == "and":
        terms = Terms()
        for operand in operands:
            terms &= terms_of(operand)
        return terms
    if operator == "or":
        return _either([*map(terms_of, operands)])
    return _simple(condition.get("type", "not"), condition.get("parameters") or {})


def keyword(name: str) -> str:
    """The dataset also writes states, such as `SPOTTED`, as keywords. No unit of ours would ever have one."""
    if plain(name) not in _keywords():
        raise Untranslatable(f"it depends on '{name.lower()}', which is no unit's keyword")
    return plain(name)


def keyword_terms(given: Record) -> tuple[str, ...]:
    barred = (f"non-{keyword(each)}" for each in given.get("excluded_keywords", []))
    return (*map(keyword, given.get("required_keywords", [])), *barred)


def _simple(kind: str, given: Record) -> Terms:
    if (fixed := FIXED.get((kind, *(str(given[key]) for key in sorted(given))))) is not None:
        return fixed
    if kind in OF_EITHER_UNIT and given.keys() <= {"subject"} and given.get("subject") in SUBJECTS:
        return Terms((SUBJECTS[given.get("subject")] + OF_EITHER_UNIT[kind],))
    if kind in ("unit-has-keyword", "target-has-keyword") and given.keys() == {"keyword"}:
        if given["keyword"] == "A":  # what is left of "targets a ... unit"
            raise Untranslatable("the dataset's entry lost the kind of target")
        name = keyword(given["keyword"])
        return Terms(keywords=(name,)) if kind == "unit-has-keyword" else Terms((f"target has keyword {name}",))
    raise Untranslatable(f"`if` cannot say its condition '{str(given.get('timing', kind)).replace('-', ' ')}'")


def _negated(condition: Record) -> Terms:
    terms = terms_of(condition)
    if len(terms.tests) == 1 and terms == Terms(terms.tests):
        (test,) = terms.tests
        return Terms((test.removeprefix("not ") if test.startswith("not ") else f"not {test}",))
    if len(terms.keywords) == 1 and terms == Terms(keywords=terms.keywords) and "non-" not in terms.keywords[0]:
        return replace(terms, keywords=tuple(f"non-{each}" for each in terms.keywords[0].split("/")))
    raise Untranslatable("`if` cannot say the opposite of its condition")


def _either(choices: list[Terms]) -> Terms:
    """Only keywords can be alternatives."""
    if all(len(each.keywords) == 1 and each == Terms(keywords=each.keywords) for each in choices):
        return Terms(keywords=("/".join(each.keywords[0] for each in choices),))
    asks = "target has keyword "
    if all(len(each.tests) == 1 and each == Terms(each.tests) and each.tests[0].startswith(asks) for each in choices):
        return Terms((asks + "/".join(each.tests[0].removeprefix(asks) for each in choices),))
    raise Untranslatable("`if` cannot say that one of its conditions is enough")


@cache
def _keywords() -> set[str]:
    return {plain(each) for unit in records("units") for each in unit["keywords"] + unit["faction_keywords"]}
