"""Grounds a whole game with clingo. This runs as a process of its own, since clingo cannot be interrupted in a join."""

import os
import pickle
import sys
import threading
import time
from array import array
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from clingo import Control, Number, Observer, Symbol

from planner.gdl.rules.asp import TermTooLarge, Translation
from planner.gdl.rules.description import DOES, OUTPUTS, TRUE, Description, Rule
from planner.gdl.rules.ground_rules import GroundRules

# Whatever might ever be true or be done is left open, so that the rules are ground for every state at once.
ANY_STATE = "{true(X)} :- init(X). {true(X)} :- next(X). {does(R,A)} :- legal(R,A), role(R)."
ENTERED = Number(1)


class Limits(NamedTuple):
    rules: int = 1_000_000
    passes: int = 20_000  # through one recursive rule
    seconds: float = 20.0  # of processor time
    stall: float = 4.0  # likewise, in one join that finds nothing


class Overflow(NamedTuple):
    limit: str  # a field of `Limits`, or "terms"
    line: int


def entering(number: int, rule: Rule) -> list[str]:
    """A condition that always holds. It tells us which rule clingo is at, which its own output does not."""
    return [f"@enter({number}) = {ENTERED}"] * bool(rule.body)


class _Grounder(Observer):
    def __init__(self, limits: Limits) -> None:
        self.limits, self.line = limits, 1
        self.rules = dict[tuple[int, ...], None]()  # in order, without the many repeats
        self._at, self._made, self._passes = 0, Counter[int](), Counter[int]()
        self._room, self._joining = limits.rules, False

    def ground(self, description: Description) -> GroundRules:
        self._lines, translation = [rule.line for rule in description.rules], Translation()
        control = Control(["--warn=none"])
        control.register_observer(self, replace=True)
        for number, rule in enumerate(description.rules):
            control.add(translation.rule(rule, entering(number, rule)))
        control.add(ANY_STATE)
        threading.Thread(target=self._watch_the_clock, daemon=True).start()
        control.ground([("base", [])], self)
        self._joining = False
        atoms = {
            relation: {
                tuple(map(translation.text, atom.symbol.arguments)): atom.literal
                for atom in control.symbolic_atoms.by_signature(*relation)
            }
            for relation in (TRUE, DOES, *OUTPUTS)
        }
        heads, lengths = (
            array("i", (rule[0] for rule in self.rules)),
            array("i", (len(each) - 1 for each in self.rules)),
        )
        return GroundRules(heads, lengths, array("i", (each for rule in self.rules for each in rule[1:])), atoms)

    def enter(self, number: Symbol) -> Symbol:
        self._at, self._joining = number.number, True
        self._passes[self._at] += 1
        if self._passes[self._at] > self.limits.passes:
            _answer(Overflow("passes", self._lines[self._at]))
        return ENTERED

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if not choice:
            self.rules[head[0], *sorted(set(body))] = None
            self._made[self._at] += 1
            self._room -= 1
            if self._room < 0:
                _answer(Overflow("rules", self._lines[self._made.most_common(1)[0][0]]))

    def _watch_the_clock(self) -> None:
        progress, since = None, 0.0
        while (now := time.process_time()) < self.limits.seconds:
            if (latest := (self._room, self._at, self._passes[self._at])) != progress or not self._joining:
                progress, since = latest, now
            elif now - since > self.limits.stall:
                _answer(Overflow("stall", self._lines[self._at]))
            time.sleep(0.1)
        _answer(Overflow("seconds", self._lines[self._at]))


_answering = threading.Lock()


def _answer(result: GroundRules | Overflow) -> NoReturn:
    with _answering:
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.flush()
        os._exit(0)


def main() -> None:
    description, limits = pickle.load(sys.stdin.buffer)
    try:
        _answer(_Grounder(limits).ground(description))
    except TermTooLarge as error:
        _answer(Overflow("terms", error.line(description)))
