"""The `flat` agent: flat Monte Carlo over the orders that MCTS would consider."""

from planner.agents.built_in.baseline import NO_CHOICE, NO_TIME, BaselineAgent
from planner.clock import Deadline
from planner.mcts.flat import FLAT
from planner.mcts.forest import Forest
from planner.mcts.settings import Settings
from planner.policies.script import script_command
from planner.rules.commands import Command
from planner.search.codes import decode
from planner.search.simulator import BattleSimulator, iterate_on_battle

SETTINGS = Settings(**FLAT, nodes=100)


class FlatAgent(BaselineAgent):
    engine = "flat"

    def search(self, game: BattleSimulator, seed: int, deadline: Deadline, playouts: int | None) -> tuple[Command, str]:
        if deadline.passed:
            return script_command(game.board, game.start), NO_TIME
        forest = Forest([game], iterate_on_battle, SETTINGS, game.board.team_count, seed)
        forest.run(None, 1)
        usual, *others = forest.candidates()  # the first playout goes to the script's order
        if not others:
            return decode(usual.action), NO_CHOICE
        if playouts != 1 and not deadline.passed:
            forest.run(deadline.left, playouts and playouts - 1)
        found = sorted(forest.candidates(), key=lambda each: (-each.value, each.action != usual.action))
        if not (rounds := min(each.visits for each in found)):
            return decode(usual.action), NO_TIME
        scores = f"{found[0].value:.0%}, against {found[1].value:.0%} for the next"
        return decode(found[0].action), f"the best of {len(found)} in playouts, {rounds} for each: {scores}"
