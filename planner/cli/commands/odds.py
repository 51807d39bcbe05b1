"""`warplan odds`"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from planner.cli import odds_options, terminal
from planner.cli.odds_options import AllFight, Charged, Cover, Melee, Moved, Phrases, With, Without
from planner.cli.options import AsJson

if TYPE_CHECKING:
    from planner.analysis.attacks import Result

BAR_WIDTH = 30
LEAST_SHOWN = 0.0005  # a tail of rows that would all read 0.0% is left off
NO_DISTANCE = f"where they stand, or {odds_options.USUAL_DISTANCE:g} for armies"


def odds(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO|ARMY [ENEMY]",
            help="A scenario file or a name from `warplan list`; or the attackers' army file, and the target's.",
        ),
    ],
    words: Annotated[
        list[str],
        typer.Argument(metavar="ATTACKER... TARGET", help="Units' names: the attackers in order, and then an enemy."),
    ],
    distance: Annotated[float | None, odds_options.distance_option(NO_DISTANCE)] = None,
    cover: Cover = False,
    moved: Moved = False,
    melee: Melee = False,
    charged: Charged = False,
    all_fight: AllFight = False,
    on: With = None,
    off: Without = None,
    phrases: Phrases = None,
    as_json: AsJson = False,
) -> None:
    """Show the exact outcome of an attack, or of several on one target."""
    from planner.analysis.attacks import Calculator
    from planner.analysis.switches import Switches, switched
    from planner.cli.combatants import read_combatants

    who, switches = read_combatants(source, words), Switches(on or (), off or (), phrases or ())
    circumstances = odds_options.circumstances(
        distance, placed=who.placed, melee=melee, charged=charged, all_fight=all_fight, moved=moved, cover=cover
    )
    scenario = switched(who.scenario, switches, attacking={*map(who.side_of, who.attackers)})
    calculator = Calculator(scenario, circumstances)
    result = calculator.result(who.attackers, who.target)
    if as_json:
        details = {key: getattr(result.odds, key) for key in ("kills", "wounds", "weapons", "refusal")}
        terminal.show_json(result.figures() | details | {"attacks": [*map(asdict, result.attacks)]})
        return
    if switches or circumstances.distance is not None or any((cover, moved, charged, all_fight)):
        terminal.say(f"Supposing {switches.after(calculator.in_words())}.", "dim")
    _show(result, "fight" if circumstances.melee else "shoot")


def _show(result: "Result", verb: str) -> None:
    for attack in result.attacks:
        if attack.refusal:
            terminal.say(f"{attack.attacker} cannot {verb} {result.target}: {attack.refusal}.")
        else:
            share = f" (adds {attack.mean_wounds:.2f} wounds)" if len(result.attacks) > 1 else ""
            terminal.say(f"{attack.attacker}: {verb} {result.target} with {', '.join(attack.weapons)}{share}", "bold")
    outcome = result.odds
    if outcome.refusal:
        return
    terminal.say(
        f"On average {outcome.mean_wounds:.2f} wounds and {outcome.mean_kills:.2f} models;"
        f" {outcome.p_destroyed:.1%} to destroy the unit."
    )
    terminal.say(f"That removes {result.points_removed:.0f} points, for {result.points_spent} spent.")
    terminal.show(_histogram("Wounds", outcome.wounds))
    terminal.show(_histogram("Models", outcome.kills))


def _histogram(title: str, chances: list[float]) -> Table:
    headers = (title, "Chance", "At least")
    table = terminal.table(*headers, "", numbers=headers)
    block = "#" if terminal.stdout.options.ascii_only else "█"
    for number, chance in enumerate(chances):
        at_least = sum(chances[number:])
        if at_least >= LEAST_SHOWN:
            bar = Text(block * round(BAR_WIDTH * chance / max(chances)), "cyan")
            table.add_row(str(number), f"{chance:.1%}", f"{at_least:.1%}", bar)
    return table
