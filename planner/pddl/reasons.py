"""A choice as orders, each with its reason in a few words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from planner.pddl.model.choices import HUNDREDTHS, Choice, Option, Turn
from planner.pddl.plan import by_phase
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.orders import Order


def orders_of(turn: Turn, choice: Choice, battle: Battle, engine: str) -> list[Order]:
    names, side = battle.names, battle.scenario.sides[battle.turn[1]].name
    reasons = _Reasons(turn, choice, {name for name in names.objectives if battle.controller(name) == side})
    orders = [
        replace(names.order(option.command), reason=reasons.of(option, subplan.options), engine=engine)
        for subplan in turn.subplans(choice)
        for option in subplan.options
        if option.command
    ]
    return by_phase(sorted(orders, key=lambda order: order.action != "disembark"))  # before the transport moves


class _Reasons:
    def __init__(self, turn: Turn, choice: Choice, held: set[str]) -> None:
        self.held = held
        self.targets, self.endings = turn.targets, turn.endings(turn.dealt(choice))
        aims = {(option.unit, option.target) for subplan in turn.subplans(choice) for option in subplan.options}
        self.sharing = Counter(target for _, target in aims)

    def of(self, option: Option, subplan: tuple[Option, ...]) -> str:
        if option.action == "stratagem":
            return f"it should gain {option.value / HUNDREDTHS:.0f} army points more than it costs"
        if option.target is None:
            return ", ".join(filter(None, self._move(option, subplan)))
        if option.action == "hold":
            return self._hold(option.target)
        return ", ".join(filter(None, [*self._attack(option, option.target, subplan), option.note]))

    def _move(self, move: Option, subplan: tuple[Option, ...]) -> Iterator[str]:
        if move.command and move.command.action == Action.FALL_BACK:
            yield "leaves the fight"
        aims = {each.action: self.targets[each.target].name for each in subplan[::-1] if each.target is not None}
        if held := [each.target for each in subplan if each.command and each.action == "hold"]:
            yield f"reaches {self.targets[held[0] or 0].name} {move.note}".strip()
        elif "charge" in aims:
            yield f"closes on {aims['charge']}"
        elif enemy := aims.get("shoot", aims.get("smite")):
            yield from (move.note, f"with {enemy} in range")
        else:
            yield move.note

    def _hold(self, index: int) -> str:
        target = self.targets[index]
        lead = self.endings[index] - target.opposed
        if lead <= 0:
            return f"denies {target.name} to the enemy" if lead == 0 else f"contests {target.name}"
        return f"{'keeps' if target.name in self.held else 'takes'} {target.name}"

    def _attack(self, option: Option, index: int, subplan: tuple[Option, ...]) -> Iterator[str]:
        target, ending = self.targets[index], self.endings[index]
        if option.action == "charge" and not option.amount:
            gains = [each for each in subplan if each.action == "hold" and not each.command and each.target]
            yield f"on to {self.targets[gains[0].target or 0].name}" if gains else "the fight pays"
        elif ending == target.size:
            yield f"{'helps destroy' if self.sharing[index] > 1 else 'destroys'} {target.name}"
        elif target.stands_on is not None and target.control_lost is not None and target.control_lost[ending]:
            yield f"weakens the enemy on {self.targets[target.stands_on].name}"
        else:
            yield f"wears down {target.name}"
        if option.action == "shoot" and sum(each.action == "shoot" for each in subplan) > 1:
            yield "splitting fire"
