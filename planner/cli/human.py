"""A person plays any game in the terminal."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from rich.columns import Columns
from rich.text import Text

from planner.cli import terminal
from planner.errors import InputError
from planner.games.game import Game
from planner.games.players.player import Player
from planner.games.players.playing import play_game
from planner.games.stepping import open_choices, own_actions
from planner.limit import Limit
from planner.mcts.simulator import SIMULTANEOUS

QUIT = ("q", "quit")


class _Left(BaseException):
    """Like Ctrl-C, it is no fault in the person's play, so the referee must not catch it."""


class Human(Player):
    def choose(self, game: Any, team: int, limit: Limit) -> Hashable:
        if len(actions := own_actions(game, team)) == 1:
            return actions[0]
        terminal.say(f"\n{game}")
        numbered = _numbered(actions)
        listed = [f"{number:>2}. {action}" for number, action in numbered.items()] or [*map(str, actions)]
        terminal.show(Columns(map(Text, listed), padding=(0, 3)))
        while True:
            if len(meant := _meant(_ask(game.roles[team]), actions)) == 1:
                return meant[0]
            several = f"That could be {' or '.join(map(str, meant))}." if meant else "That is no legal move."
            terminal.say(f"{several} Type one of those listed, {'or its number, ' * bool(numbered)}or quit.")


def play_in_terminal(start: Any, players: Sequence[Player | str | None], limit: Limit, seed: int) -> None:
    """The game has `roles`, and None stands for a person."""
    if len(players) != len(start.roles):
        example = ",".join(["human", *["mcts"] * (len(start.roles) - 1)])
        raise InputError(f"give one agent for each role, in order: {', '.join(start.roles)}. Try --agents {example}")
    try:
        end = play_game(start, [each or Human() for each in players], limit=limit, seed=seed, watch=_announce)
    except _Left:
        terminal.say("\nYou left the game.")
        return
    terminal.say(f"\n{end.game}\n")
    terminal.say(", ".join(f"{role} {100 * score:g}" for role, score in zip(start.roles, end.scores, strict=True)))
    leaders = [role for role, score in zip(start.roles, end.scores, strict=True) if score == max(end.scores)]
    if len(players) > 1:
        terminal.say(f"{leaders[0]} wins." if len(leaders) == 1 else f"A draw between {' and '.join(leaders)}.", "bold")


def _announce(game: Any, action: Any) -> None:
    if game.to_act() != Game.CHANCE:
        for team in open_choices(game):
            terminal.say(f"{game.roles[team]} plays {action[team] if game.to_act() == SIMULTANEOUS else action}")


def _ask(role: str) -> str:
    try:
        typed = terminal.stdout.input(f"{role}> ", markup=False, emoji=False)
    except EOFError:
        raise _Left from None
    if typed.strip().lower() in QUIT:
        raise _Left
    return typed


def _numbered(actions: Sequence[Hashable]) -> dict[str, Hashable]:
    """No numbers if one alone names a move, or 5 would mean (drop 6) as soon as an earlier column was full."""
    if any(len(words) <= 2 and "".join(words[-1:]).isdecimal() for words in map(_words, map(str, actions))):
        return {}
    return {str(number): action for number, action in enumerate(actions, 1)}


def _meant(typed: str, actions: Sequence[Hashable]) -> list[Hashable]:
    """Brackets and case do not matter, and the first arguments alone will do."""
    words = _words(typed)
    by_place = [action for number, action in _numbered(actions).items() if words == [number]]
    whole = [action for action in actions if words == _words(str(action))]
    begun = [action for action in actions if words and words == _words(str(action))[1 : 1 + len(words)]]
    return by_place or whole or begun


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s(),]+", text.lower())
