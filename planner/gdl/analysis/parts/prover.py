"""Questions to clingo about every state at once. They take in states that cannot arise, so a "never" is a proof."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from planner.gdl.analysis.parts.logic import Logic, literal_of, negation, proposition_of

if TYPE_CHECKING:
    from clingo import Model

MOST_CONFLICTS = 20_000  # for one question
MOST_CASES = 5_000


class Inseparable(Exception):
    """Its text says why the game is searched whole."""


class Step(list[int]):
    """Any one state and joint move: clingo's literal for each proposition."""

    def has(self, literal: int) -> int:
        atom = self[proposition_of(literal)]
        return -atom if literal & 1 else atom

    def has_all(self, literals: Iterable[int]) -> list[int]:
        return [*map(self.has, literals)]


class Prover:
    """`now` is a step in which the clock shows one of the `ticks`, and `then` is the state to which it leads.

    If the game is `timed`, it is over by the last of the ticks.
    """

    def __init__(self, logic: Logic) -> None:
        from clingo import Control  # an extra, without which an AnalysingPlayer must still play other games

        self.logic = logic
        self._control = Control(["--warn=none", "--models=0", f"--solve-limit={MOST_CONFLICTS}"])
        self.true = self.either([[]])
        self.ticks = self._one_of(len(logic.ticks))
        inputs = dict(
            zip(logic.does, (it for moves in logic.role_moves for it in self._one_of(len(moves))), strict=True)
        )
        inputs |= self.unknown(logic.played)
        for fact in logic.clock:
            inputs[fact] = self.either([tick] for tick, at in zip(self.ticks, logic.ticks, strict=True) if at[fact])
        self.now = now = self._derived(Step([-self.true] * logic.size), inputs, [*logic.rules])
        illegal = self.either([now[does], -now[legal]] for does, legal in zip(logic.does, logic.legals, strict=True))
        self.playing = self.either([[-illegal, -now[logic.terminal]]])
        self.then = self.varied({fact: now[logic.network.next(fact)] for fact in logic.facts})
        self._learn_invariants()
        self.timed = self._stop_the_clock()

    def varied(self, facts: Mapping[int, int]) -> Step:
        """As `now`, but for these facts."""
        return self._derived(self.now, facts, sorted(self.logic.resting_on(facts) - facts.keys()))

    def unknown(self, facts: Iterable[int]) -> dict[int, int]:
        with self._control.backend() as backend:
            atoms = {fact: backend.add_atom() for fact in sorted(facts)}
            backend.add_rule([*atoms.values()], choice=True)
        return atoms

    def either(self, cases: Iterable[Sequence[int]]) -> int:
        """A literal that holds if all those of any one case do."""
        with self._control.backend() as backend:
            atom: int = backend.add_atom()
            for case in cases:
                backend.add_rule([atom], case)
        return atom

    def differ(self, other: Step, propositions: Iterable[int]) -> int:
        pairs = [(self.now[each], other[each]) for each in propositions if self.now[each] != other[each]]
        return self.either([sign * first, -sign * second] for first, second in pairs for sign in (1, -1))

    def exactly_one(self, literals: Sequence[int]) -> int:
        with self._control.backend() as backend:
            some, several = backend.add_atom(), backend.add_atom()
            for atom, least in (some, 1), (several, 2):
                backend.add_weight_rule([atom], least, [(literal, 1) for literal in literals])
        return self.either([[some, -several]])

    def possible(self, *given: int) -> bool:
        return self.example(given, []) is not None

    def example(self, given: Sequence[int], asked: Sequence[int]) -> tuple[bool, ...] | None:
        found: list[tuple[bool, ...]] = []

        def note(model: "Model") -> bool:
            found.append(tuple(map(model.is_true, asked)))
            return False

        self._solve(given, note)
        return found[0] if found else None

    def cases(self, given: Sequence[int], asked: Sequence[int]) -> list[tuple[bool, ...]]:
        """All the values that the `asked` can have together."""
        found: list[tuple[bool, ...]] = []

        def note(model: "Model") -> bool:
            found.append(tuple(map(model.is_true, asked)))
            model.context.add_clause([-it if true else it for it, true in zip(asked, found[-1], strict=True)])
            return len(found) <= MOST_CASES

        self._solve(given, note)
        if len(found) > MOST_CASES:
            raise Inseparable("the parts can end in too many ways to compare")
        return sorted(found)

    def certain(self, given: Sequence[int], step: Step, literals: Iterable[int]) -> set[int]:
        """Those of the network's literals that must then hold in the step."""
        left = set(literals)

        def strike_out(model: "Model") -> bool:
            left.difference_update([each for each in left if not model.is_true(step.has(each))])
            model.context.add_clause(step.has_all(map(negation, sorted(left))))
            return bool(left)

        self._solve(given, strike_out)
        return left

    def lasting(self, given: Sequence[int], literals: Iterable[int]) -> set[int]:
        """The most of the literals that keep each other true from one step to the next."""
        return self._by_induction(given, self.now, self.then, set(literals))

    def _by_induction(self, given: Sequence[int], now: Step, then: Step, left: set[int]) -> set[int]:
        while (kept := self.certain([*given, self.playing, *now.has_all(sorted(left))], then, left)) != left:
            left = kept
        return left

    def _learn_invariants(self) -> None:
        """Such as that just one role has the turn, which rules out many states that cannot arise."""
        groups = self.logic.rival_facts()
        now, then = (
            Step(self.exactly_one([step[fact] for fact in group]) for group in groups) for step in (self.now, self.then)
        )
        proved = self._by_induction([], now, then, set(map(literal_of, range(len(groups)))))
        self._forbid(*now.has_all(map(negation, sorted(proved))))

    def _solve(self, given: Sequence[int], on_model: Callable[["Model"], bool]) -> None:
        stopped = False

        def watch(model: "Model") -> bool:
            nonlocal stopped
            stopped = not on_model(model)
            return not stopped

        result: Any = self._control.solve([*given], on_model=watch)
        if not (stopped or result.exhausted):
            raise Inseparable("the rules are too hard to prove that the parts leave each other alone")

    def _one_of(self, count: int) -> list[int]:
        atoms = [*self.unknown(range(count)).values()]
        self._forbid(-self.exactly_one(atoms))
        return atoms

    def _forbid(self, *literals: int) -> None:
        with self._control.backend() as backend:
            for literal in literals:
                backend.add_rule([], [literal])

    def _derived(self, base: Step, inputs: Mapping[int, int], heads: Sequence[int]) -> Step:
        step = Step(inputs.get(proposition, atom) for proposition, atom in enumerate(base))
        with self._control.backend() as backend:
            for head in heads:
                step[head] = backend.add_atom()
            for head in heads:
                for body in self.logic.rules[head]:
                    backend.add_rule([step[head]], step.has_all(body))
        return step

    def _stop_the_clock(self) -> bool:
        for number, tick in enumerate(self.ticks, 1):
            if not self.possible(tick, -self.now[self.logic.terminal]):
                self._forbid(*self.ticks[number:])
                del self.ticks[number:]
                return True
        return False
