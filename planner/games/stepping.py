"""One step of any game whose actions can be listed, whether one team acts, several do, or chance does."""

import random
from collections.abc import Hashable, Sequence
from typing import cast

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.games.simulator import LONGEST_PLAYOUT, legal_actions_of, outcomes_of, team_count
from planner.games.simultaneous.game import IDLE, SimultaneousGame, choices
from planner.games.timed.game import ContinuousGame, TimedGame
from planner.mcts.simulator import SIMULTANEOUS


def checked_game(game: object) -> Game:
    checked = arguments.instance("game", game, Game, "an instance of a subclass of Game")  # type: ignore[type-abstract]
    if isinstance(game, ContinuousGame | TimedGame):
        raise InputError(
            f"players and heuristics need a list of actions, and those of {type(game).__name__} are numbers or take "
            "time. Search it with Mcts."
        )
    return checked


def open_choices(game: Game) -> dict[int, Sequence[Hashable]]:
    """The own actions of each team that must choose now. None must where chance acts, or at the end."""
    if (actor := game.to_act()) == SIMULTANEOUS:
        listed = choices(cast(SimultaneousGame, game), team_count(game))
        return {team: actions for team, actions in enumerate(listed) if actions is not IDLE}
    return {} if actor in (Game.CHANCE, Game.OVER) else {actor: legal_actions_of(game)}


def own_actions(game: Game, team: int) -> Sequence[Hashable]:
    if (actions := open_choices(game).get(team)) is None:
        raise InputError(f"team {team} has no choice to make here.")
    return actions


def random_step(game: Game, rng: random.Random) -> Hashable:
    """What to `apply` next: an action, a joint action, or an outcome by its odds."""
    if (actor := game.to_act()) == Game.CHANCE:
        return rng.choices(*outcomes_of(game))[0]
    if actor == SIMULTANEOUS:
        return tuple(map(rng.choice, choices(cast(SimultaneousGame, game), team_count(game))))
    return rng.choice(legal_actions_of(game))


def endless(game: Game) -> InputError:
    return InputError(
        f"a game of {type(game).__name__} had not ended after {LONGEST_PLAYOUT:,} actions. "
        "Have `to_act` return Game.OVER in the end."
    )
