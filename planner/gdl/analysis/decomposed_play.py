"""Searching a game's factors apart, or only as far as the end of the stage at hand."""

import random
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any

from planner.errors import InputError
from planner.games.players.player import Player
from planner.gdl.analysis.decomposition import Decomposition, Split, decompose
from planner.gdl.analysis.parts.plans import Plan, carried_out, plan_in, shared
from planner.gdl.analysis.parts.subgame import Subgame
from planner.gdl.game import GdlGame
from planner.gdl.reasoners.reasoner import Reasoner, State
from planner.limit import Limit


class DecomposingPlayer(Player):
    """Has a player from `make_player` search each subgame, or the stage at hand, or else the whole game."""

    def __init__(self, make_player: Callable[[], Player]) -> None:
        self.make_player = make_player
        self._known: tuple[Reasoner, Decomposition] | None = None
        self.begin(0)

    def begin(self, seed: int) -> None:
        self._seed, self._rng = seed, random.Random(seed)
        self._players: dict[Subgame | None, Player] = {}
        self._plans: dict[State, Plan] = {}  # what is left of the best plan, under the state that it has led to

    def choose(self, game: Any, team: int, limit: Limit) -> Hashable:
        if isinstance(game, GdlGame):
            found = self._decomposition(game)
            if found.split is Split.SIDE_BY_SIDE:
                return self._in_each(found.subgames, game, team, limit)
            if found.split is Split.ALTERNATIVES:
                return self._in_the_best(found.subgames, game, limit)
            for stage in found.subgames:
                if not stage.is_over(game):
                    return self._choice(stage, stage.seen_from(game), team, limit)
        return self._player(None).choose(game, team, limit)

    def _decomposition(self, game: GdlGame) -> Decomposition:
        if not self._known or self._known[0] is not game.reasoner:
            self._known = game.reasoner, decompose(game)
        return self._known[1]

    def _player(self, subgame: Subgame | None) -> Player:
        """The whole game's has the seed itself, so that it plays just as it would on its own."""
        if subgame not in self._players:
            self._players[subgame] = player = self.make_player()
            player.begin(self._rng.getrandbits(31) if subgame else self._seed)
        return self._players[subgame]

    def _choice(self, subgame: Subgame, position: GdlGame, team: int, limit: Limit) -> Hashable:
        legal = position.view.legal[team]
        return legal[0] if len(legal) == 1 else self._player(subgame).choose(position, team, limit)

    def _in_each(self, subgames: Sequence[Subgame], game: GdlGame, team: int, limit: Limit) -> str:
        positions = {each: each.seen_from(game) for each in subgames}
        share = shared(limit, sum(len(each.view.legal[team]) > 1 for each in positions.values()) or 1)
        chosen = {each: self._choice(each, position, team, share) for each, position in positions.items()}
        return next(
            move for move in game.view.legal[team] if all(each.moves[team, move] == chosen[each] for each in subgames)
        )

    def _in_the_best(self, subgames: Sequence[Subgame], game: GdlGame, limit: Limit) -> Hashable:
        """A plan is kept until a better one is found, since changing between equals might never end the game."""
        began, kept = perf_counter(), self._plans.get(game.state)
        if not (plan := kept if kept and kept.score == 1 else self._better_plan(subgames, game, limit, kept)):
            return self._player(None).choose(game, 0, limit.after(perf_counter() - began))
        move, *rest = plan.moves
        self._plans = {game.reasoner.next(game.state, [move]): Plan(plan.score, rest)}
        return move

    def _better_plan(self, subgames: Sequence[Subgame], game: GdlGame, limit: Limit, kept: Plan | None) -> Plan | None:
        """None if no plan that works is known to be as good as every subgame's."""
        promised, plans = 0.0, [kept] if kept else []
        for each in subgames:
            plan = None
            with suppress(InputError):  # on its own a subgame may have no end
                plan = plan_in(each.seen_from(game), self._player(each), shared(limit, len(subgames)), self._rng)
            promised = max(promised, plan.score if plan else 1)
            if plan and (real := carried_out(plan, each, game)):
                plans.append(real)
        return max((plan for plan in plans if plan.score >= promised), key=Plan.merit, default=None)
