"""The replay of a game that was played: the referee is given its orders again, with the same dice."""

import zlib

from planner.agents.agent import Agent, Limit
from planner.arena.games import Game
from planner.arena.playing import conduct
from planner.arena.settings import Settings
from planner.arena.transcript import unpack
from planner.errors import AgentFailed, InputError
from planner.rules.battle import Battle
from planner.rules.orders import Order
from viewer.replay import Replay


class _Reciter(Agent):
    def __init__(self, orders: list[Order]) -> None:
        self.orders = iter(orders)

    def choose(self, battle: Battle, limit: Limit) -> Order:
        return next(self.orders)


def replay_of(settings: Settings, game: Game) -> Replay:
    if game.forfeit:
        raise InputError("a forfeited game has no replay.")
    stale = InputError("a saved game no longer plays as it did: the rules or the file have changed. Play it anew.")
    try:
        reciter = _Reciter(unpack(game.orders))
        battle, ending = conduct(settings.job(game.fixture), [reciter] * len(game.seats), record=True)
    except (AgentFailed, ValueError, zlib.error) as error:
        raise stale from error
    if game.model_copy(update=ending) != game or next(reciter.orders, None):
        raise stale
    return battle.replay()
