"""What a game with simultaneous moves must tell the search."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from itertools import product

from planner import arguments
from planner.errors import InputError
from planner.games.game import Game
from planner.mcts import simulator

IDLE = (None,)  # the choices of a team that takes no part


class SimultaneousGame(Game):
    """Where `to_act` returns SIMULTANEOUS, the teams choose at once, and then all see what was chosen.

    There `apply` gets a joint action: a tuple with each team's action, and None for a team that has none.
    """

    SIMULTANEOUS = simulator.SIMULTANEOUS

    @abstractmethod
    def actions_of(self, team: int) -> Sequence[Hashable]:
        """Where the teams choose at once: this team's actions, or none if it takes no part."""

    def legal_actions(self) -> Sequence[Hashable]:
        """The joint actions. The search asks only where one team or chance acts: if that happens, override it."""
        if self.to_act() == self.OVER:
            return []
        if self.to_act() != self.SIMULTANEOUS:
            raise InputError(
                f"one team or chance is to act alone. Give {type(self).__name__} a `legal_actions` method."
            )
        return list(product(*choices(self, len(self.scores()))))


def choices(game: SimultaneousGame, teams: int) -> list[Sequence[Hashable]]:
    """What may stand in each team's place in the joint action."""
    listed = [game.actions_of(team) for team in range(teams)]
    try:
        found = [tuple(actions) for actions in listed]
    except TypeError:
        raise InputError("`actions_of` must return a list of actions, and an empty one for a team with none.") from None
    if not any(found):
        raise InputError("the teams are to choose at once, but none has an action. Have `to_act` return Game.OVER.")
    return [actions or IDLE for actions in found]


def require_joint_action(game: SimultaneousGame, action: object) -> None:
    listed = choices(game, len(game.scores()))
    wanted = f"a tuple of {len(listed)} actions, one for each team, such as {tuple(each[0] for each in listed)!r}"
    if not isinstance(action, tuple) or len(action) != len(listed):
        arguments.refuse("the teams choose at once, so the action", wanted, action)
    for team, each in enumerate(action):
        if each not in listed[team]:
            raise InputError(f"{each!r} is not a legal action for team {team} here. Give {wanted}.")
