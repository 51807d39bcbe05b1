"""The referee of one game among players."""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from planner import arguments
from planner.errors import AgentFailed, InputError
from planner.games.game import Game
from planner.games.hidden.game import HiddenGame
from planner.games.hidden.method import determinise
from planner.games.players.player import Player
from planner.games.players.registry import make_player
from planner.games.simulator import LONGEST_PLAYOUT, team_count
from planner.games.stepping import checked_game, endless, open_choices, random_step
from planner.limit import USUAL_LIMIT, Limit, checked_limit
from planner.mcts.simulator import SIMULTANEOUS


class PlayedGame(NamedTuple):
    game: Any  # the final position
    scores: list[float]
    actions: list[Hashable]  # all that was applied, with chance's outcomes


def play_game(
    game: Game,
    players: Sequence[Player | str],
    *,
    limit: Limit = USUAL_LIMIT,
    seed: int = 0,
    watch: Callable[[Any, Hashable], None] | None = None,
) -> PlayedGame:
    """Plays a copy to the end, with a player for each team. `watch(game, action)` is called before each action."""
    game, limit, seed = checked_game(game).copy(), checked_limit(limit), arguments.whole_number("seed", seed)
    arguments.optional_function("watch", watch)
    seated, actions = _seated(game, players), list[Hashable]()
    for team, player in enumerate(seated):
        with _blaming(team):
            player.begin(random.Random(f"{seed} team {team}").getrandbits(31))
    dice, guesses = random.Random(f"{seed} chance"), random.Random(f"{seed} guesses")
    while (actor := game.to_act()) != Game.OVER:
        if len(actions) == LONGEST_PLAYOUT:
            raise endless(game)
        if actor not in (*range(len(seated)), Game.CHANCE, SIMULTANEOUS):
            arguments.refuse("`to_act`", f"a team from 0 to {len(seated) - 1}, Game.CHANCE or Game.OVER", actor)
        chosen = {}
        for team, legal in open_choices(game).items():
            view = determinise(game, team, guesses) if isinstance(game, HiddenGame) else game.copy()
            chosen[team] = _choice(seated[team], view, team, legal, limit)
        if actor == Game.CHANCE:
            action = random_step(game, dice)
        else:
            action = tuple(map(chosen.get, range(len(seated)))) if actor == SIMULTANEOUS else chosen[actor]
        if watch:
            watch(game, action)
        game.apply(action)
        actions.append(action)
    return PlayedGame(game, arguments.scores("`scores`", game.scores(), len(seated)), actions)


def checked_players(players: object) -> tuple[Player | str, ...]:
    return arguments.several("players", players, Player | str, 'a list of players or names, such as ["flat", "mcts"]')


def _seated(game: Game, players: object) -> list[Player]:
    listed, teams = checked_players(players), team_count(game)
    if len(listed) != teams:
        raise InputError(f"give one player for each team: this game needs {teams}, not {len(listed)}.")
    return [make_player(each) if isinstance(each, str) else each for each in listed]


def _choice(player: Player, view: Game, team: int, legal: Sequence[Hashable], limit: Limit) -> Hashable:
    with _blaming(team):
        action = player.choose(view, team, limit)
        if is_legal := action in legal:
            action = list(legal)[list(legal).index(action)]  # the game's own, and not one that only equals it
    if not is_legal:
        raise AgentFailed(f"the player of team {team} chose {action!r}, which is not a legal action.", team)
    return action


@contextmanager
def _blaming(team: int) -> Iterator[None]:
    """An InputError says that the player's options or the game cannot be used, which is no fault in its play."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise AgentFailed(f"the player of team {team} raised {type(error).__name__}: {error}", team) from error
