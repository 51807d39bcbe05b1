"""Plainer forms of `turn.pddl`, derived from it, for tools that read less of PDDL.

What an action can no longer do at once, it leaves to forced steps: it ends at a stage of its own, from which a chain
of them leads on to the stage that it ended at before. So plans match one for one, and cost the same.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from textwrap import fill
from typing import Any

from planner.pddl.encoding.domain import Domain, Schema, turn_domain

# The names that a form adds have an underscore, which those made from users' names never do.
PAYMENTS = [digit * 10**place for place in range(4, -1, -1) for digit in range(9, 0, -1)]
GROUP = ["?group", "-", "option_group"]
WIDTH = 120

Expression = list[Any]  # a bracket of PDDL


@dataclass(frozen=True)
class Form:
    """`strips` has no conditional effects, quantifiers or negative preconditions.

    `constant_costs` has no function but `total-cost`. Only so do Fast Downward and the `pddl` package read one file.
    """

    strips: bool = False
    constant_costs: bool = False

    @property
    def domain(self) -> Domain:
        return _derived(self) if self.strips or self.constant_costs else turn_domain()


ORIGINAL = Form()


@cache
def _derived(form: Form) -> Domain:
    original = {section[0]: section[1:] for section in turn_domain().sections}
    name = "turn" + "-strips" * form.strips + "-constants" * form.constant_costs
    beyond_strips = (":negative-preconditions", ":conditional-effects") if form.strips else ()
    functions = [["total-cost"], "-", "number"] if form.constant_costs else original[":functions"]
    debts = [*(f"owing_{amount}" for amount in PAYMENTS), "-", "stage"] if form.constant_costs else []
    sections = [
        _section(":requirements", [each for each in original[":requirements"] if each not in beyond_strips]),
        _section(":types", ["option_group"] * form.strips + original[":types"] + debts),
        _section(":predicates", _predicates(original[":predicates"], form)),
        _section(":functions", functions),
        *(_rewritten(schema, form) for schema in turn_domain().schemas.values()),
        *_forced_steps(form),
    ]
    heading = "; One side's turn in a wargame. It is derived from warplan's turn.pddl, whose comments explain it."
    return Domain(f"{heading}\n\n(define (domain {name})\n" + "\n\n".join(sections) + ")\n")


def _predicates(original: list[Expression], form: Form) -> Iterator[Expression]:
    yield from (each for each in original if not (form.strips and each[0] in ("rules-out", "ruled-out")))
    if form.strips:
        yield ["in_group", "?o", "-", "option", *GROUP]
        yield ["still_open", *GROUP]
        yield from ([verb, "?s", "-", "stage", *GROUP] for verb in ("closes_group", "opens_group"))
    if form.constant_costs:
        yield ["ending_leads_to", "?t", "-", "target", "?n", "-", "amount", "?s", "-", "stage"]


def _rewritten(schema: Schema, form: Form) -> str:
    parameters = [word for name, kind in schema.types.items() for word in (name, "-", kind)]
    needs: list[Any] = list(schema.needs)
    effects: list[Any] = [*(["not", atom] for atom in schema.deletes), *schema.adds]
    if not form.strips:
        needs += [["not", atom] for atom in schema.forbids]
        effects += [sweep.source for sweep in schema.sweeps]
    elif schema.forbids:
        parameters += GROUP
        needs += [["in_group", "?o", "?group"], ["still_open", "?group"]]
    if schema.cost and not form.constant_costs:
        effects.append(["increase", ["total-cost"], schema.cost])
    elif schema.cost and schema.cost[0] == "shortfall":  # an option's own `ends` already says where it leads
        needs.append(["ending_leads_to", *schema.cost[1:], "?to"])
    return _action(schema.name, parameters, needs, effects)


def _forced_steps(form: Form) -> Iterator[str]:
    def step(name: str, parameters: list[str], effect: Expression, *conditions: Expression) -> str:
        needs = [["now", "?from"], ["settled"], ["then", "?from", "?to"], *conditions]
        return _action(
            name, [*parameters, "?to", "-", "stage"], needs, [["not", ["now", "?from"]], ["now", "?to"], effect]
        )

    if form.strips:
        from_stage, is_open = [*GROUP, "?from", "-", "stage"], ["still_open", "?group"]
        yield "  ; Options that clash with the same earlier ones are a group. Any of those earlier ones closes it."
        yield step("close_group", from_stage, ["not", is_open], ["closes_group", "?from", "?group"])
        yield "  ; It is opened again once no unit needs it, so that states merge."
        yield step("open_group", from_stage, is_open, ["opens_group", "?from", "?group"])
    if form.constant_costs:
        yield "  ; A cost is paid digit by digit, before the next order is given."
        for amount in PAYMENTS:
            yield step(f"pay_{amount}", ["?from", "-", f"owing_{amount}"], ["increase", ["total-cost"], str(amount)])


def _action(name: str, parameters: list[str], needs: list[Any], effects: list[Any]) -> str:
    return (
        f"  (:action {name}\n    :parameters {_text(parameters)}\n"
        f"{_filled('    :precondition (and', needs)})\n{_filled('    :effect (and', effects)}))"
    )


def _section(keyword: str, items: Iterable[Any]) -> str:
    return f"{_filled(f'  ({keyword}', items)})"


def _filled(opening: str, items: Iterable[Any]) -> str:
    indent = " " * (len(opening) - len(opening.lstrip()) + 2)
    return wrapped(map(_text, items), f"{opening} ", indent)


def _text(item: Any) -> str:
    return item if isinstance(item, str) else f"({' '.join(map(_text, item))})"


def wrapped(items: Iterable[str], first: str = "    ", later: str = "    ") -> str:
    """Lines break only between items."""
    text = " ".join(item.replace(" ", "\0") for item in items)
    lines = fill(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False, break_long_words=False
    )
    return lines.replace("\0", " ")
