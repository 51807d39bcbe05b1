"""Alpha-beta with iterative deepening, on a game written in Python."""

import random
from dataclasses import dataclass
from typing import Any

from planner import arguments
from planner.clock import Deadline
from planner.errors import InputError
from planner.games.alpha_beta.compiled import GameWithCompiledLine, RootedLine
from planner.games.alpha_beta.lines import line_for
from planner.games.game import Game
from planner.games.hidden.game import HiddenGame
from planner.games.methods import kind_of
from planner.games.simulator import Evaluation, require_a_game, team_count
from planner.games.simultaneous.game import SimultaneousGame
from planner.games.stepping import open_choices
from planner.mcts.expectiminimax import MOST_DEPTH, SearchResult, deepen, deepen_within, new_stack, search_result
from planner.mcts.tree import MOST_ACTIONS


@dataclass(frozen=True)
class AlphaBetaResult(SearchResult):
    best: Any  # the game's own action
    exact: bool  # the value rests on finished games alone, so no deeper search could change it


class AlphaBeta:
    """A search from a position, which it copies. All other teams are taken to play against `team`, the one advised.

    `evaluate` judges an unfinished game at the horizon, in place of its `scores`. The seed breaks ties, and guesses
    the `worlds` of a game with hidden information.
    """

    def __init__(
        self,
        game: Game,
        *,
        evaluate: Evaluation | None = None,
        team: int | None = None,
        prune: bool = True,
        seed: int = 0,
        worlds: int = 16,
    ) -> None:
        require_a_game(game)
        kind_of(game)  # which refuses a game of two kinds
        arguments.optional_function("evaluate", evaluate)
        self._game, self._evaluate = game.copy(), evaluate or None
        self._team = None if team is None else arguments.whole_number("team", team)
        self._prune = arguments.instance("prune", prune, bool, "True or False")
        self._seed, self._worlds = arguments.whole_number("seed", seed), arguments.count("worlds", worlds)
        if self._worlds > MOST_ACTIONS:
            arguments.refuse("worlds", f"from 1 to {MOST_ACTIONS}", worlds)

    def search(
        self, depth: int | None = None, time: float | None = None, iterations: int | None = None
    ) -> AlphaBetaResult:
        """Afresh, until the first of the limits or an exact value. An iteration judges one position."""
        depth, time = arguments.optional_count("depth", depth), arguments.optional_seconds("time", time)
        iterations = arguments.optional_count("iterations", iterations)
        if depth is time is iterations is None:
            raise InputError("a search needs a limit: a depth or iterations from 1 up, or a time in seconds.")
        deadline, game, team = Deadline(time), self._game, _advised_team(self._game, self._team)
        compiled = game.compiled_line(self._evaluate) if isinstance(game, GameWithCompiledLine) else None
        line, step, action = compiled or self._interpreted_line(team)
        stack = new_stack(min(depth or MOST_DEPTH, MOST_DEPTH), self._prune, proves=True, compiled=bool(compiled))
        step(stack, line, 0)  # lists the root's branches
        random.Random(self._seed).shuffle(stack.branches[0, : stack.plies[0].branches])  # type: ignore[arg-type]
        deepen_within(deadline, iterations, step, stack, line)
        found = search_result(stack)
        value = min(max(found.value, 0.0), 1.0) if found.depth else float(line.score_at(0))
        exact = bool(stack.progress.exact) and not isinstance(game, HiddenGame)
        counts = found.depth, found.compared, found.choices, found.visited, found.skipped
        return AlphaBetaResult(action(found.best), value, *counts, exact)

    def _interpreted_line(self, team: int) -> RootedLine:
        line = line_for(self._game, team, self._evaluate, self._worlds, self._seed)
        return RootedLine(line, deepen, line.root_action)


def _advised_team(game: Game, team: int | None) -> int:
    """By default, the only one that has an action."""
    actor, teams = game.to_act(), team_count(game)
    if team is not None and not 0 <= team < teams:
        arguments.refuse("team", f"from 0 to {teams - 1}", team)
    if actor in (Game.CHANCE, Game.OVER):
        raise InputError("no team is to act. The game is over, or chance's outcome must be applied to it first.")
    acting = [*open_choices(game)] if isinstance(game, SimultaneousGame) else [actor]
    if team is None and len(acting) > 1:
        raise InputError("several teams choose at once here. Say which to advise, as in AlphaBeta(game, team=0).")
    if team is not None and team not in acting:
        raise InputError(f"team {team} has no choice to make: team {acting[0]} is to act. Apply its action first.")
    return acting[0] if team is None else team
