"""`warplan list`"""

from planner.cli import terminal


def list_scenarios() -> None:
    """List the bundled scenarios, which every command takes by name, and the agents."""
    from planner.agents.registry import AGENTS
    from planner.scenario.files import bundled_scenarios, load_scenario

    scenarios = {name: load_scenario(path) for name, path in bundled_scenarios().items()}
    table = terminal.table("Scenario", "Units", "Table", "Sides")
    for name, scenario in sorted(scenarios.items(), key=lambda item: len(item[1].units)):
        table.add_row(
            name,
            " v ".join(str(len(side.units)) for side in scenario.sides),
            f'{scenario.table.width:g}" × {scenario.table.depth:g}"',
            " v ".join(side.name for side in scenario.sides),
        )
    terminal.stdout.print(table)
    agents = terminal.table("Agent", "Plays by")
    for name, entry in AGENTS.items():
        agents.add_row(name, entry.summary)
    terminal.show(agents)
