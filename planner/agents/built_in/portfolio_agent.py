"""The `portfolio` agent: portfolio greedy search."""

from typing import Annotated, Any

from pydantic import Field

from planner.agents.built_in.baseline import NO_CHOICE, BaselineAgent
from planner.clock import Deadline
from planner.mcts.pacing import batches
from planner.rules.battle import Battle
from planner.rules.commands import Command
from planner.rules.sequence import next_unit
from planner.search.portfolio import Assignment, PortfolioSearch, command_by
from planner.search.portfolio_scripts import Script
from planner.search.simulator import BattleSimulator

Trials = Annotated[int, Field(ge=1, le=100_000, description="Playouts for each script; every sweep doubles them")]
Respond = Annotated[bool, Field(description="The enemy's scripts are improved too")]


class PortfolioAgent(BaselineAgent):
    """It searches once in a phase, when its scripts first disagree, and keeps them to the end of the turn."""

    engine = "portfolio"

    def __init__(self, trials: Trials = 4, respond: Respond = True, **settings: Any) -> None:
        super().__init__(**settings)
        self.trials, self.respond = trials, respond

    def begin(self, seed: int) -> None:
        super().begin(seed)
        self.turn: tuple[int, int] | None = None

    def orders_at_stake(self, battle: Battle) -> int:
        return max(sum(unit.ready for unit in battle.army(battle.to_act)), 1)

    def search(self, game: BattleSimulator, seed: int, deadline: Deadline, playouts: int | None) -> tuple[Command, str]:
        state = game.start
        if self.turn != (state.battle_round, state.side):
            self.turn, self.assignment = (state.battle_round, state.side), Assignment.blank()
            self.searches: dict[int, PortfolioSearch] = {}  # by phase
        if state.phase not in self.searches:
            if not deadline.passed and len({command_by(game, script) for script in Script}) == 1:
                return command_by(game, Script.USUAL), NO_CHOICE
            greedy = PortfolioSearch(game, self.assignment, playouts=self.trials, respond=self.respond, seed=seed)
            for batch in batches(deadline, playouts):
                greedy.improve(batch)
            greedy.conclude()
            self.searches[state.phase] = greedy
        unit = next_unit(game.board, state)
        script = Script(self.assignment.scripts[unit])
        return command_by(game, script), _reason(script, self.searches[state.phase].means(unit))


def _reason(script: Script, means: list[float]) -> str:
    if not means:
        return f"the {script.name.lower()} script, with too little search to compare others"
    best, second, *_ = sorted(means, reverse=True)
    return f"the {script.name.lower()} script is best in playouts: {best:.0%}, against {second:.0%} for the next"
