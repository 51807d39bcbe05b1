"""How often `script` beats `random`: `python -m benchmarks.script_against_random`."""

from statistics import mean

from planner import generate_scenario, play_battle
from planner.cli import terminal

SEEDS = range(5000, 5025)  # the script was tuned on seeds below 1000
SIZES = (3, 6, 10, 20)


def margins(units: int) -> list[int]:
    """The script's lead in points, playing each scenario from both sides."""
    leads = []
    for seed in SEEDS:
        scenario = generate_scenario(units, seed=seed)
        for side, agents in enumerate((["script", "random"], ["random", "script"])):
            score = play_battle(scenario, agents, seed=seed).battle.score
            leads.append(score[side] - score[1 - side])
    return leads


def main() -> None:
    headers = ("Units a side", "Wins", "Draws", "Losses", "Won", "Mean margin")
    table = terminal.table(*headers, numbers=headers)
    for units in SIZES:
        leads = margins(units)
        wins, losses = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        counts = units, wins, leads.count(0), losses
        table.add_row(*map(str, counts), f"{wins / len(leads):.0%}", f"{mean(leads):+.1f}")
    terminal.show(table)


if __name__ == "__main__":
    main()
