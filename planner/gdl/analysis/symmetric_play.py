"""Searching a game up to its symmetries, so that positions which mirror each other share their statistics."""

from collections.abc import Hashable, Sequence

import numpy as np

from planner.games.players.built_in import MctsPlayer
from planner.games.players.player import Player
from planner.gdl.analysis.symmetries import symmetries
from planner.gdl.game import GdlGame, TurnTakingGdlGame
from planner.gdl.reasoners.compiled import NetworkReasoner
from planner.gdl.reasoners.reasoner import State
from planner.limit import Limit


class CanonicalGame(TurnTakingGdlGame):
    """Each position is turned into the least of its images. Of moves that mirror each other, it lists one."""

    reasoner: NetworkReasoner

    def __init__(self, game: TurnTakingGdlGame) -> None:
        self.__dict__.update(game.__dict__, earlier=())
        facts, used = len(self.reasoner.network.facts), symmetries(self.reasoner.network).used
        self._facts, self._moves = used[:, :facts], used[:, facts:] - facts
        self._enter(game.state)

    def _enter(self, state: State) -> None:
        images = [*map(bytes, np.packbits(self.reasoner.bits(state)[self._facts], axis=1))]
        least = min(images)
        self._turns = [number for number, image in enumerate(images) if image == least]  # all that lead to it
        super()._enter(least)

    def legal_actions(self) -> Sequence[str]:
        if len(self._turns) == 1:
            return super().legal_actions()
        actions = super().legal_actions()
        mirrored = self._moves[self._turns][:, [self.reasoner.number(self._mover, each) for each in actions]]
        return [actions[place] for place in np.sort(np.unique(mirrored.min(axis=0), return_index=True)[1])]

    def unturned(self, action: str) -> str:
        """The action as it is called in the position before that was turned."""
        move = self._moves[self._turns[0], self.reasoner.number(self._mover, action)]
        return self.reasoner.network.moves[int(move)][1]


def has_useful_symmetries(game: GdlGame) -> bool:
    """Where the roles move at once, a move and its mirror image must both be kept, to be mixed."""
    if not (isinstance(game, TurnTakingGdlGame) and isinstance(game.reasoner, NetworkReasoner)):
        return False
    return len(symmetries(game.reasoner.network).used) > 1


class SymmetricPlayer(Player):
    """Has another player choose in the canonical game."""

    def __init__(self, player: Player) -> None:
        self.player = player

    def begin(self, seed: int) -> None:
        self.player.begin(seed)

    def choose(self, game: TurnTakingGdlGame, team: int, limit: Limit) -> Hashable:
        if not has_useful_symmetries(game):
            return self.player.choose(game, team, limit)
        if isinstance(self.player, MctsPlayer) and self.player.method is None:
            self.player.settings.setdefault("transpositions", True)
        canonical = CanonicalGame(game)
        return canonical.unturned(str(self.player.choose(canonical.copy(), team, limit)))
