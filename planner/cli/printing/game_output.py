"""The analysis of a game in GDL, as the terminal shows it."""

from planner.cli import terminal
from planner.gdl.analysis.summary import Summary
from viewer.wording import counted


def show_summary(name: str, found: Summary) -> None:
    manner = "" if len(found.roles) == 1 else ", at once" if found.simultaneous else ", in turn"
    terminal.say(name, "bold")
    rows = {"Roles": ", ".join(found.roles) + manner, "States": _states(found)}
    if found.rules is None:
        rows["Network"] = "none, so no symmetries or subgames are looked for"
    else:
        rows["Network"] = f"{found.facts:,} facts, {found.moves:,} moves and {found.rules:,} rules"
        rows["Symmetries"] = "none" if found.symmetries == 1 else f"{found.symmetries:,}"
        rows["Subgames"] = _subgames(found)
    for label, text in rows.items():
        terminal.say(f"{label:<12}{text}")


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
