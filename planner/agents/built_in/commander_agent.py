"""The `commander` agent: a stance for the army in each turn, which narrows the moves of its units."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from planner import clock
from planner.agents.agent import Agent, Limit
from planner.agents.built_in.baseline import BaselineAgent
from planner.agents.built_in.formations import FormationChooser, Mixture, mixed_policy, mixes_formations
from planner.agents.built_in.mcts_agent import objectives_reached, share_of_time
from planner.agents.built_in.script_agent import script_order
from planner.errors import InputError
from planner.games.game import Game
from planner.games.methods import method_for
from planner.games.search import Mcts
from planner.mcts.forest import Analysis
from planner.mcts.simulator import mix
from planner.rules.battle import Battle
from planner.rules.commands import Command
from planner.rules.orders import Order
from planner.search.playouts import new_playouts
from planner.search.settings import FOR_BATTLES, BattleSettings
from planner.search.stances.formations import HORIZON
from planner.search.stances.game import MoveGame, StanceGame, usual_action
from planner.search.stances.hidden import HiddenStanceGame
from planner.search.stances.opponent import opponent_model
from planner.search.stances.stance import BALANCED, Stance, allowed_commands
from planner.search.stances.table import Table

OF_THE_TREE = ("exploration", "bias", "widening", "expand_after", "paired", "nodes")
FOR_STANCES = FOR_BATTLES.changed(exploration=0.2, expand_after=2, horizon=1, places=4)
FOR_MOVES = FOR_BATTLES.model_dump(include={*OF_THE_TREE})

OpenMethod = Literal["max-n", "paranoid", "oma"]
HiddenMethod = Literal["many-trees", "multiple-observers", "single-observer", "determinised"]
MethodName = Annotated[Literal[OpenMethod, HiddenMethod], Field(description="How stances are searched")]
Turns = Annotated[
    int | None, Field(ge=1, le=20, description="Turns with a choice of stance; else a round and one more")
]
Units = Annotated[Literal["search", "script"], Field(description="Who picks among the moves that the stance allows")]
Commanding = Annotated[float, Field(gt=0, le=1, description="The share of a turn's time for the stance")]
Opponent = Annotated[Path | None, Field(description="A replay, whose stances the other teams then play as chance")]
OpponentSide = Annotated[str | None, Field(description="The side of that replay to learn from; else all")]


class CommanderAgent(Agent):
    """It searches on one core. `horizon` counts the turns that the script plays after the last stance."""

    setting_names = (*OF_THE_TREE, *BaselineAgent.setting_names)

    def __init__(
        self,
        method: MethodName = "max-n",
        turns: Turns = None,
        units: Units = "search",
        commanding: Commanding = 0.3,
        opponent: Opponent = None,
        opponent_side: OpponentSide = None,
        **settings: Any,
    ) -> None:
        self.method, self.turns, self.units, self.commanding = method, turns, units, commanding
        self.settings = FOR_STANCES.changed(**settings)
        self.game_type = HiddenStanceGame if method in get_args(HiddenMethod) else StanceGame
        kind = method_for(object.__new__(self.game_type), method)[1]
        suited = kind.settings_type.model_fields.keys() - {*kind.unsuited}
        for key in sorted(({*OF_THE_TREE} & {*settings} | ({"opponent"} if opponent else set())) - suited):
            raise InputError(f"the setting '{key}' does not suit method '{method}'. Leave it out.")
        self.tree_settings = self.settings.model_dump(include={*OF_THE_TREE} & suited)
        if opponent:
            self.tree_settings["opponent"] = opponent_model(opponent, opponent_side)
        elif opponent_side:
            raise InputError("'opponent_side' is a side in a replay. Name the replay with 'opponent'.")
        new_playouts(self.settings)  # a file of lessons is checked, and read, before the clock starts
        self.begin(0)

    def begin(self, seed: int) -> None:
        self.seed, self.searches = int(seed) % 2**31, 0
        self.turn: tuple[int, int] | None = None
        self.stance, self.verdict = BALANCED, ""
        search = self._formation_policy if self.game_type is HiddenStanceGame else mixed_policy
        self.formations = FormationChooser(self.settings, self.seed, search)

    def choose(self, battle: Battle, limit: Limit) -> Order:
        limit, start = limit.or_usual(), clock.now()
        if mixes_formations(battle, self.settings):
            return replace(self.formations.next_order(battle, limit), engine="commander")
        if battle.phase in ("deployment", "command", "fight") or battle.to_act != battle.turn[1]:
            return script_order(battle)
        if self.turn != battle.turn:
            self.turn = battle.turn
            self._choose_stance(battle, limit.share(self.commanding if self.units == "search" else 0.9))
        command, reason = self._command(battle, limit.after(clock.now() - start))
        order = battle.names.order(command)
        return replace(order, engine="commander", reason="; ".join([*objectives_reached(battle, order), reason]))

    def _formation_policy(self, battle: Battle, settings: BattleSettings, limit: Limit, seed: int) -> Mixture:
        turns = self._turns(battle)
        game = HiddenStanceGame(Table(battle, settings.changed(horizon=max(HORIZON - 1 - turns, 1)), seed), turns)
        return self._search(game, limit, method=self.method, **self.tree_settings).policy

    def _choose_stance(self, battle: Battle, limit: Limit) -> None:
        self.stance, self.verdict = BALANCED, "with no time to compare others"
        if limit.time != 0:
            game = self.game_type(self._table(battle), self._turns(battle))
            found: Analysis[Stance] = self._search(game, limit, method=self.method, **self.tree_settings)
            self.stance = found.best
            self.verdict = f"the most played of {len(found.candidates)} in playouts"

    def _command(self, battle: Battle, limit: Limit) -> tuple[Command, str]:
        name = self.stance.words([side.name for side in battle.scenario.sides])
        places = self.settings.places if self.units == "search" and limit.time != 0 else None
        moves = allowed_commands(*battle.snapshot(seed=0), self.stance, places)
        if len(moves) == 1:
            return moves[0], f"stance: {name}, {self.verdict}"
        game = MoveGame(self._table(battle), self._turns(battle), self.stance, moves)
        found: Analysis[Command] = self._search(game, limit.share(share_of_time(battle)), **FOR_MOVES)
        return found.best, f"stance: {name}; the most played of the {len(moves)} moves that it allows"

    def _table(self, battle: Battle) -> Table:
        self.searches += 1
        return Table(battle, self.settings, mix(self.seed, self.searches))

    def _turns(self, battle: Battle) -> int:
        return self.turns or len(battle.score) + 1

    def _search(self, game: Game, limit: Limit, **settings: Any) -> Analysis[Any]:
        search = Mcts(game, seed=mix(self.seed, self.searches), policy=usual_action, **settings)
        return search.search(iterations=limit.iterations, time=limit.time)
