"""What the methods for simultaneous moves share: all but how a team chooses at a joint node."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import partial
from typing import Any, ClassVar, cast

from planner import arguments
from planner.errors import InputError
from planner.games.method import Method, Request
from planner.games.simultaneous.game import IDLE, choices, require_joint_action
from planner.games.simultaneous.nodes import JointNode
from planner.games.simultaneous.simulator import JointSimulator
from planner.games.simultaneous.tree_policy import JointPolicy
from planner.mcts.candidates import Candidate
from planner.mcts.forest import Analysis
from planner.mcts.simulator import SIMULTANEOUS
from planner.mcts.tree import ROOT


class JointMethod(Method):
    node_type: ClassVar[type[JointNode]]
    unsuited = ("bias", "widening", "freeze", "paired", "rave", "transpositions", "bounds", "hoo")
    simulator: JointSimulator

    def __init__(self, request: Request) -> None:
        if request.settings.dice == "vote":
            raise InputError(f"dice='vote' does not suit method '{request.method}': a vote would not mix its actions.")
        super().__init__(request)
        if request.team is not None and not 0 <= request.team < self.simulator.teams:
            arguments.refuse("team", f"from 0 to {self.simulator.teams - 1}", request.team)

    def new_simulator(self) -> JointSimulator:
        request = self.request
        return JointSimulator(request.game, self.settings.horizon, request.policy, request.evaluate)

    def new_policy(self) -> JointPolicy:
        return JointPolicy(partial(self.node_type, settings=self.settings))

    def require_a_choice(self) -> None:
        if self._is_joint():
            self._advised()
        else:
            super().require_a_choice()

    def analysis(self) -> Analysis[Any]:
        """At a joint node the likeliest action leads, and the line is the joint action of each team's likeliest."""
        if not self._is_joint():
            return super().analysis()
        found = [cast(JointPolicy, tree.policy).joint_nodes.get(ROOT) for tree in self.forest.trees]
        roots, team = [root for root in found if root and root.visits], self._advised()
        mixtures = [_mixture(roots, each) for each in range(self.simulator.teams)]
        candidates = _candidates(roots, team)
        return Analysis(
            [candidates[action] for action in mixtures[team]],
            [tuple(next(iter(mixture)) for mixture in mixtures)],
            sum(tree.nodes[ROOT].visits for tree in self.forest.trees),
            mixture=mixtures[team],
        )

    def advance(self, action: Hashable | list[Hashable]) -> None:
        super().advance(tuple(action) if isinstance(action, list) else action)

    def is_legal(self, action: Hashable) -> bool:
        if not self._is_joint():
            return action in self.simulator.root.legal_actions()
        require_joint_action(self.simulator.root, action)
        return True

    def _is_joint(self) -> bool:
        return self.simulator.root.to_act() == SIMULTANEOUS

    def _advised(self) -> int:
        """With no team named, the only one that has an action."""
        listed, team = choices(self.simulator.root, self.simulator.teams), self.request.team
        acting = [each for each, actions in enumerate(listed) if actions != IDLE]
        if team is None and len(acting) != 1:
            raise InputError("several teams choose at once here. Say which to advise, as in Mcts(game, team=0).")
        if team is not None and team not in acting:
            raise InputError(f"team {team} has no choice to make here. Give the others' joint action to `advance`.")
        return acting[0] if team is None else team


def _mixture(roots: list[JointNode], team: int) -> dict[Hashable, float]:
    """The mean of the trees' strategies, with the likeliest action first."""
    shares = defaultdict[Hashable, float](float)
    for root in roots:
        weights = root.weights(team)
        total = sum(weights) * len(roots)
        for action, weight in zip(root.choices[team], weights, strict=True):
            shares[action] += weight / total
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def _candidates(roots: list[JointNode], team: int) -> dict[Hashable, Candidate[Any]]:
    visits, totals = Counter[Hashable](), defaultdict[Hashable, float](float)
    for root in roots:
        for action, tries, total in zip(root.choices[team], root.tries[team], root.totals[team], strict=True):
            visits[action] += tries
            totals[action] += total
    return {action: Candidate(action, tries, totals[action] / max(tries, 1)) for action, tries in visits.items()}
