"""A subproblem in the words of `turn.pddl`: its ground actions, with their regret costs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from planner.pddl.encoding.domain import Atom, turn_domain
from planner.pddl.encoding.names import PddlNames
from planner.pddl.model.choices import FORBIDDEN, Choice, Integers, Option, Turn
from planner.pddl.model.neighbourhood import Subproblem
from planner.rules.actions import ACTIONS_BY_NUMBER, Action

OPTION_TYPES = {
    "move": "spot",
    "arrive": "arrival",
    "disembark": "dismount",
    "embark": "boarding",
    "act": "mission-action",
    "smite": "spell",
    "shoot": "volley",
    "charge": "assault",
    "fight": "melee",
    "hold": "claim",
    "skip": "pause",
    "stratagem": "expense",
}
# To the model these are moves, or steps that attack nobody. The domain gives each an action of its own.
OWN_SCHEMAS = {Action.ARRIVE: "arrive", Action.DISEMBARK: "disembark", Action.EMBARK: "embark", Action.ACT: "act"}
TURN_OVER = "turn_over"


class Vocabulary:
    """The PDDL names in a turn. Ours have an underscore, which those made from users' names never do."""

    def __init__(self, turn: Turn) -> None:
        names = PddlNames(reserved=turn_domain().words)
        self.units = [names.add(unit.name) for unit in turn.units]
        self.targets = [names.add(target.name) for target in turn.targets]
        self.options = {option_name(option): option for unit in turn.units for option in unit.options}

    def options_in(self, steps: Iterable[Atom]) -> list[Option]:
        return [self.options[word] for step in steps for word in step[1:] if word in self.options]


def schema_of(option: Option) -> str:
    return OWN_SCHEMAS.get(ACTIONS_BY_NUMBER[option.command.action], option.action) if option.command else option.action


def option_name(option: Option) -> str:
    return f"{OPTION_TYPES[schema_of(option)]}_{option.number}"


def _amount(number: int) -> str:
    return f"n_{number}"


def _stage(number: int) -> str:
    return f"stage_{number}"


class Task:
    """`offered` has the options of each of the subproblem's units. A plan costs `ceiling` less its value."""

    def __init__(
        self, subproblem: Subproblem, prices: Integers, offered: list[list[Option]], words: Vocabulary
    ) -> None:
        self.subproblem, self.offered, self.words = subproblem, offered, words
        self.prices, self.profits = prices.tolist(), subproblem.profits(prices)
        self.room = subproblem.room.tolist()
        self.actions: dict[Atom, None] = {}  # an ordered set
        self.costs: dict[Atom, int] = {}
        self.ceiling = 0
        self.possible = [{room} for room in self.room]  # what may be left of each target so far
        self.agenda = list(self._agenda())
        stages = [*(self._first_stage(*item) for item in self.agenda), TURN_OVER]
        self.following = dict(zip(self.agenda, stages[1:], strict=True))
        for kind, index in self.agenda:
            (self._add_unit if kind == "unit" else self._add_reckoning)(index)
        self.initial: list[Atom] = [("now", stages[0]), ("settled",)]
        self.initial += [("left", self._target(row), _amount(room)) for row, room in enumerate(self.room)]
        if any(option.action == "stratagem" for options in offered for option in options):
            self.initial.append(("command-points", _amount(subproblem.budget)))
        self.goal: list[Atom] = [("now", TURN_OVER), ("settled",)]

    def relations(self) -> Iterator[Atom]:
        """The static facts over which the domain's effects range. A clash matters only to the later unit."""
        numbered = {option.number: option for options in self.offered for option in options}
        later = sum(1 << number for number in numbered)
        for unit, options in zip(self.subproblem.units, self.offered, strict=True):
            later &= ~self.subproblem.turn.units[unit].offered
            for option in options:
                yield "offered", option_name(option), self.words.units[unit]
                clashes = self.subproblem.turn.clashes.get(option.number, 0) & later
                while clashes:
                    yield "rules-out", option_name(option), option_name(numbered[clashes.bit_length() - 1])
                    clashes ^= 1 << clashes.bit_length() - 1

    def cost(self, action: Atom) -> int:
        schema = turn_domain().schemas[action[0]]
        return self.costs[schema.binder(schema.cost)(action)] if schema.cost else 0

    def steps(self, choice: Choice) -> list[Atom]:
        """The plan in which each unit follows its subplan."""
        left, points, steps = list(self.room), self.subproblem.budget, []

        def deal(row: int, amount: int) -> None:
            steps.append(self._count(row, left[row], amount))
            left[row] = max(left[row] - amount, 0)

        for kind, index in self.agenda:
            if kind == "unit":
                unit = self.subproblem.units[index]
                for option in self.subproblem.turn.units[unit].subplans[choice[unit]].options:
                    steps.append(self._order(option, points))
                    points -= option.cost
                    if option.target is not None:
                        deal(*self._blow(option))
                steps.append(self._finish(index))
            else:
                steps.append(self._reckon(index, left[index]))
                if lost := self._control_lost(index, left[index]):
                    deal(self.subproblem.stands_on[index], lost)
        return steps

    def _agenda(self) -> Iterator[tuple[str, int]]:
        """The units in order. A target is reckoned as soon as the last unit that can affect it has finished."""
        subproblem = self.subproblem
        last = [-1] * len(subproblem.targets)
        for position, options in enumerate(self.offered):
            for option in options:
                if option.target is not None:
                    last[subproblem.row[option.target]] = position
        for row in np.flatnonzero(subproblem.control_lost.any(axis=1)):
            last[subproblem.stands_on[row]] = max(last[subproblem.stands_on[row]], last[row])
        for position in range(-1, len(self.offered)):
            yield from [("unit", position)] * (position >= 0)
            yield from (("target", row) for row, due in enumerate(last) if due == position)

    def _first_stage(self, kind: str, index: int) -> str:
        return _stage(self.offered[index][0].start) if kind == "unit" else f"{self._target(index)}_due"

    def _add_unit(self, position: int) -> None:
        options, best = self.offered[position], defaultdict[int, int](int)
        gains = {option: option.value + self._pay(option) for option in options}
        for option in self._backwards(options):
            onward = gains[option] + best[option.end]
            best[option.start] = max(best.get(option.start, onward), onward)
        self.ceiling += best[options[0].start]
        for option in options:
            for points in range(option.cost, self.subproblem.budget + 1) if option.action == "stratagem" else [0]:
                self.actions[self._order(option, points)] = None
            self.costs["regret", option_name(option)] = best[option.start] - gains[option] - best[option.end]
        for action in OPTION_TYPES:  # a unit takes them in this order
            self._add_counts(
                {self._blow(each) for each in options if each.action == action and each.target is not None}
            )
        self.actions[self._finish(position)] = None

    @staticmethod
    def _backwards(options: list[Option]) -> Iterator[Option]:
        """Every option that starts at a stage, before any that ends there."""
        onward, done = defaultdict(list), set()
        for option in options:
            onward[option.start].append(option)

        def visit(stage: int) -> Iterator[Option]:
            done.add(stage)
            for option in onward[stage]:
                if option.end not in done:
                    yield from visit(option.end)
                yield option

        return visit(options[0].start)

    def _add_counts(self, attacks: set[tuple[int, int]]) -> None:
        """Only one of the attacks on a target can be struck."""
        before = {row: sorted(self.possible[row]) for row, _ in attacks}
        for row, amount in sorted(attacks):
            for left in before[row]:
                self.actions[self._count(row, left, amount)] = None
                self.possible[row].add(max(left - amount, 0))
                if amount > left:
                    self.costs["overkill", self._target(row), _amount(amount - left)] = self.prices[row] * (
                        amount - left
                    )

    def _add_reckoning(self, row: int) -> None:
        room, profits = self.room[row], self.profits[row].tolist()
        endings = {left: profits[room - left] for left in sorted(self.possible[row])}
        endings = {
            left: profit for left, profit in endings.items() if self.subproblem.worth[row, room - left] > FORBIDDEN
        }
        best = max(endings.values(), default=0)
        self.ceiling += best
        for left, profit in endings.items():
            self.actions[self._reckon(row, left)] = None
            self.costs["shortfall", self._target(row), _amount(left)] = best - profit
        losses = {self._control_lost(row, left) for left in endings} - {0}
        self._add_counts({(int(self.subproblem.stands_on[row]), lost) for lost in losses})

    def _target(self, row: int) -> str:
        return self.words.targets[self.subproblem.targets[row]]

    def _blow(self, option: Option) -> tuple[int, int]:
        assert option.target is not None
        row = self.subproblem.row[option.target]
        return row, min(option.amount, self.room[row])

    def _pay(self, option: Option) -> int:
        row, amount = (0, 0) if option.target is None else self._blow(option)
        return amount and int(self.prices[row]) * amount

    def _control_lost(self, row: int, left: int) -> int:
        return int(self.subproblem.control_lost[row, self.room[row] - left])

    def _order(self, option: Option, points: int) -> Atom:
        unit, stages = self.words.units[option.unit], (_stage(option.start), _stage(option.end))
        if option.action == "stratagem":
            amounts = map(_amount, (option.cost, points, points - option.cost))
            return option.action, unit, option_name(option), *amounts, *stages
        if option.target is None:
            return schema_of(option), unit, option_name(option), *stages
        row, amount = self._blow(option)
        return option.action, unit, self._target(row), option_name(option), _amount(amount), *stages

    def _finish(self, position: int) -> Atom:
        unit = self.subproblem.units[position]
        last = self.subproblem.turn.units[unit].subplans[0].options[-1].end
        return "finish", self.words.units[unit], _stage(last), self.following["unit", position]

    def _count(self, row: int, left: int, amount: int) -> Atom:
        if amount <= left:
            return "wear-down", self._target(row), _amount(left), _amount(amount), _amount(left - amount)
        return "overwhelm", self._target(row), _amount(left), _amount(amount), _amount(amount - left), _amount(0)

    def _reckon(self, row: int, left: int) -> Atom:
        stages = self._first_stage("target", row), self.following["target", row]
        if lost := self._control_lost(row, left):
            objective = self._target(self.subproblem.stands_on[row])
            return "dislodge", self._target(row), _amount(left), objective, _amount(lost), *stages
        return "reckon", self._target(row), _amount(left), *stages
