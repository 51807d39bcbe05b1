"""Has clingo work out the rules afresh in each state: the reference, and the reasoner for what is too large to ground.

The rules are stratified, so once a state's facts are given, grounding alone decides every atom.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, cast

from clingo import Control, Function, Number, Observer, Symbol

from planner.gdl.reasoners.reasoner import Reasoner, State, View
from planner.gdl.rules.asp import TERM_LIMIT, TermTooLarge, Translation
from planner.gdl.rules.description import DOES, GOAL, INIT, LEGAL, NEXT, TERMINAL, TRUE, Description, Relation
from planner.gdl.rules.grounder import ENTERED, Limits, entering
from planner.gdl.rules.kif import refuse

STATES_PER_CONTROL = 200  # clingo forgets nothing, so it is begun again now and then
MOST_FACTS = 100_000  # derived from one state or one move
_GIVEN = {"state": "true(X,t) :- X = @facts().", "move": "does(R,A,t) :- (R,A) = @moves()."}
_ASKED = {"base": (INIT,), "state": (LEGAL, GOAL), "move": (NEXT,)}


class Interpreter(Reasoner):
    """A state is a set of facts in KIF. With `guarded`, a state that derives too much is refused, at some cost."""

    quick_sample = 60
    _time: int  # the `t` of the state last viewed
    _state: State
    _moved: bool  # from that state, so that its `t` is used up

    def __init__(self, description: Description, *, guarded: bool = False) -> None:
        super().__init__(description)
        self._guard = _Guard(description) if guarded else None
        timed, moving = description.depending_on(TRUE, DOES), description.depending_on(DOES)
        self._translation, self._parts = Translation(timed), defaultdict[str, list[str]](list)
        for number, rule in enumerate(description.rules):
            part = "move" if rule.head.relation in moving else "state" if rule.head.relation in timed else "base"
            self._parts[part].append(self._translation.rule(rule, entering(number, rule) if guarded else []))
        for part, relations in _ASKED.items():
            self._parts[part] += [_GIVEN.get(part, ""), *(_question(each, each in timed) for each in relations)]
        self._begin()
        self.initial = frozenset(fact for (fact,) in self._ground("base")[INIT.name])

    def __reduce__(self) -> tuple[Any, ...]:
        return _made_again, (self.description, self._guard is not None)

    def view(self, state: State) -> View:
        if self._time >= STATES_PER_CONTROL:
            self._begin()
            self._ground("base")
        self._time, self._state, self._moved = self._time + 1, state, False
        found = self._ground("state", facts=[self._translation.symbol(fact) for fact in self.facts(state)])
        legal = tuple(sorted(move for mover, move in found[LEGAL.name] if mover == role) for role in self.roles)
        goals = (sorted(self._goal(text) for each, text in found[GOAL.name] if each == role) for role in self.roles)
        terminal = Function(TERMINAL.name, [Number(self._time)] * (TERMINAL in self._translation.timed))
        return View(self._control.symbolic_atoms[terminal] is not None, legal, tuple(goals))

    def next(self, state: State, joint: Sequence[str]) -> State:
        if self._moved or state != self._state:
            self.view(state)
        self._moved, symbol = True, self._translation.symbol
        moves = [Function("", [symbol(role), symbol(move)]) for role, move in zip(self.roles, joint, strict=True)]
        return frozenset(fact for (fact,) in self._ground("move", moves=moves)[NEXT.name])

    def facts(self, state: State) -> list[str]:
        return sorted(cast(frozenset[str], state))

    def _begin(self) -> None:
        self._control, self._time, self._moved = Control(["--warn=none"]), 0, True
        self._control.register_observer(self._guard or Observer(), replace=True)
        for part, rules in self._parts.items():
            self._control.add(part, ["t"] * (part != "base"), "\n".join(rules))

    def _ground(self, part: str, **given: list[Symbol]) -> dict[str, list[tuple[str, ...]]]:
        context = _Context(self._translation, given, self._guard)
        if self._guard:
            self._guard.allow(Limits().rules if part == "base" else MOST_FACTS)
        try:
            self._control.ground([(part, [Number(self._time)] * (part != "base"))], context)
        except BaseException as error:
            self._time, self._moved = STATES_PER_CONTROL, True  # what was half ground is of no more use
            if isinstance(error, TermTooLarge):
                refuse(self.description.path, error.line(self.description), f"{TERM_LIMIT}. Count with `succ` facts.")
            raise
        return context.answers


def _made_again(description: Description, guarded: bool) -> Interpreter:
    return Interpreter(description, guarded=guarded)


def _question(relation: Relation, timed: bool) -> str:
    names = [f"X{place}" for place in range(relation.arity)]
    answer = ",".join([f'"{relation.name}"', *names])
    return f":- {relation.name}({','.join(names + ['t'] * timed)}), @answer({answer}) = 0."


class _Guard(Observer):
    def __init__(self, description: Description) -> None:
        self.description, self.at = description, 0

    def allow(self, facts: int) -> None:
        self._allowed, self._count, self._made = facts, count(1), Counter[int]()

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._made[self.at] += 1
        if next(self._count) > self._allowed:
            line = self.description.rules[self._made.most_common(1)[0][0]].line
            fault = f"the grounding of one state is past the limit of {self._allowed:,} facts, most of them from here"
            refuse(
                self.description.path, line, f"{fault}. Give the rule fewer variables, or a condition to bound them."
            )


class _Context:
    """What clingo may call while it grounds."""

    def __init__(self, translation: Translation, given: dict[str, list[Symbol]], guard: _Guard | None) -> None:
        self._translation, self._given, self._guard = translation, given, guard
        self.answers = defaultdict[str, list[tuple[str, ...]]](list)

    def facts(self) -> list[Symbol]:
        return self._given["facts"]

    def moves(self) -> list[Symbol]:
        return self._given["moves"]

    def answer(self, name: Symbol, *arguments: Symbol) -> Symbol:
        self.answers[name.string].append(tuple(map(self._translation.text, arguments)))
        return ENTERED

    def enter(self, number: Symbol) -> Symbol:
        assert self._guard
        self._guard.at = number.number
        return ENTERED
