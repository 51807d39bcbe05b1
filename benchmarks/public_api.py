"""How much of the engine's speed `play_battle` and `run_match` keep: `python -m benchmarks.public_api`.

The four take turns, a few times over, and are measured in CPU time.
"""

import time
from collections.abc import Callable

from benchmarks.playout import play_out
from benchmarks.speed import FIRST_SEED
from planner import Battle, Limit, Scenario, generate_scenario, load_scenario, play_battle, run_match
from planner.agents.scripted import StepwiseScript
from planner.cli import terminal
from planner.rules.state import copy_position

GAMES, STEPWISE_GAMES, REPEATS = 3000, 10, 3
SCRIPTS = ["script", "script"]


def scenarios() -> dict[str, Scenario]:
    return {
        **{f"{units} v {units}": generate_scenario(units, seed=FIRST_SEED) for units in (3, 5, 10, 20)},
        **{
            f"{units} v {units}, tournament": generate_scenario(units, seed=FIRST_SEED, rules="tournament")
            for units in (3, 10)
        },
        **{name: load_scenario(name) for name in ("first-contact", "drop-zone")},
    }


def speeds(scenario: Scenario) -> list[float]:
    """In battles a second."""
    opening = Battle(scenario, seed=0)
    (board, first), (_, state) = opening.snapshot(), opening.snapshot(seed=0)

    def engine(games: int) -> None:
        for _ in range(games):
            copy_position(board, first, state)
            play_out(board, state)

    def battles(games: int) -> None:
        for seed in range(games):
            play_battle(scenario, SCRIPTS, seed=seed)

    def match(games: int) -> None:
        run_match([scenario], SCRIPTS, games=games, limit=Limit(time=1), workers=1)

    def stepwise(games: int) -> None:
        for seed in range(games):
            play_battle(scenario, [StepwiseScript(), StepwiseScript()], seed=seed)

    roads = {engine: GAMES, battles: GAMES, match: GAMES, stepwise: STEPWISE_GAMES}
    for road in roads:
        road(2)
    seconds = [[_seconds(road, games) for road, games in roads.items()] for _ in range(REPEATS)]
    return [games * REPEATS / sum(each) for games, *each in zip(roads.values(), *seconds, strict=True)]


def _seconds(road: Callable[[int], None], games: int) -> float:
    start = time.process_time()
    road(games)
    return time.process_time() - start


def main() -> None:
    headers = ("Scenario", "Engine", "play_battle", "run_match", "Order by order")
    table = terminal.table(*headers, numbers=headers[1:])
    for name, scenario in scenarios().items():
        engine, *public, stepwise = speeds(scenario)
        shares = (f"{each:,.0f} ({each / engine:.0%})" for each in public)
        table.add_row(name, f"{engine:,.0f}", *shares, f"{stepwise:.0f}")
    terminal.show(table)


if __name__ == "__main__":
    main()
