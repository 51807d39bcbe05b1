"""The analysis of a game in GDL, as the terminal shows it."""

from decimal import Decimal

from planner.cli import terminal
from planner.gdl.analysis.summary import Summary
from viewer.wording import counted

_NOUNS = "fact", "move", "rule"


def show_summary(name: str, found: Summary) -> None:
    manner = "" if len(found.roles) == 1 else ", at once" if found.simultaneous else ", in turn"
    terminal.say(name, "bold")
    rows = {"Roles": ", ".join(found.roles) + manner, "States": _states(found)}
    if found.rules is None:
        rows["Network"] = "none, so no symmetries or subgames are looked for"
    else:
        rows["Network"] = "{}, {} and {}".format(*map(_size, (found.facts, found.moves, found.rules), _NOUNS))
        rows["Symmetries"] = _symmetries(found.symmetries)
        rows["Subgames"] = _subgames(found)
    for label, text in rows.items():
        terminal.say(f"{label:<12}{text}")


def _size(count: int | None, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _symmetries(count: int | None) -> str:
    if count is None:
        return "too many to count"
    return "none" if count == 1 else f"{count:,}" if count < 10**12 else f"about {Decimal(count):.1e}"


def _states(found: Summary) -> str:
    if found.states is None:
        return "too many to count"
    fewer = found.classes not in (None, found.states)
    return f"{found.states:,}" + (f", in {found.classes:,} classes under symmetry" if fewer else "")


def _subgames(found: Summary) -> str:
    counts = ((found.factors, "independent factor"), (found.stages, "stage"))
    if not (parts := [counted(count, noun) for count, noun in counts if count and count > 1]):
        return "none"
    return f"{' and '.join(parts)}, searched {'apart' if found.searched_apart else f'as a whole: {found.reason}'}"
