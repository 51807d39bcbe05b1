"""Every form of the domain poses the same choice, at the same cost."""

import re

import numpy as np
import pytest

from planner.pddl.encoding.forms import Form
from planner.pddl.encoding.problem import problem_text
from planner.pddl.encoding.rewriting import Rewriting
from planner.pddl.model.choices import Option, Target, Turn
from planner.pddl.model.clashes import ruling_out
from planner.pddl.optimise.milp import solve_milp
from planner.pddl.solvers.engines import solve_pddl
from planner.pddl.turn import whole_task

FORMS = [Form(strips, constants) for strips in (False, True) for constants in (False, True)]
BEST = 200_123 + 40 + 7 + 1000 + 500  # the hill, the wall, a stratagem, the kill, and the ground that it clears


def squabble():
    """Three units want one hill, and the last two one wall. There are command points for one stratagem."""
    options = []

    def offer(unit, action, start, value=0, **more):
        stage = 10 * unit + start
        options.append(Option(len(options), unit, action, stage, stage + 1, parts={"progress": value}, **more))
        return options[-1]

    hills, walls = [], []
    for unit, (hill, wall) in enumerate([(200_123, 0), (300, 40), (200, 30)]):
        offer(unit, "move", 0)
        hills.append(offer(unit, "move", 0, hill))
        walls += [offer(unit, "move", 0, wall)] if wall else []
        offer(unit, "skip", 1)
        offer(unit, "shoot", 1, -unit * (unit - 1), target=0, amount=2)
        offer(unit, "skip", 2)
        offer(unit, "stratagem", 2, 5 + unit, cost=1)
    targets = [
        Target("Foe", "enemy", np.array([0, 1, 2, 1000]), stands_on=1, control_lost=np.array([0, 0, 0, 1])),
        Target("Flag", "objective", np.array([0, 500])),
    ]
    clashes = ruling_out((one, other) for spots in (hills, walls) for one in spots for other in spots)
    units = [(name, [each for each in options if each.unit == unit]) for unit, name in enumerate("abc")]
    return Turn(targets, units, clashes, budget=1)


def without_counts(steps):
    """Either action counts an exact kill."""
    return [step for step in steps if step[0] not in ("wear-down", "overwhelm")]


def test_the_milp_keeps_to_clashes_and_the_budget():
    solution = solve_milp(squabble())
    assert (solution.value, solution.proven) == (BEST, True)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.domain.name)
def test_lmcut_finds_the_best_plan_in_every_form_and_pays_its_cost(form):
    task = whole_task(squabble(), priced=not form.constant_costs)
    found = solve_pddl(form.domain.text, problem_text(task, form), search="astar(lmcut())", seconds=60).plan_or_raise()
    best = task.steps(solve_milp(squabble()).choice)
    assert without_counts(found) == without_counts(Rewriting(task, form).plan(best))
    assert sum(map(task.cost, best)) == task.ceiling - BEST


def test_payments_add_up_to_any_cost():
    turn = squabble()
    task = whole_task(turn, priced=False)
    steps = Rewriting(task, Form(constant_costs=True)).plan(task.steps(turn.idle))
    assert sum(int(step[0].removeprefix("pay_")) for step in steps if step[0].startswith("pay_")) == task.ceiling


@pytest.mark.parametrize("form", FORMS[2:], ids=lambda form: form.domain.name)
def test_strips_is_plain(form):
    assert "(:requirements :strips :typing :action-costs)" in form.domain.text
    assert not re.search(r"\((forall|exists|when|or|imply|=)\s", form.domain.text)
    assert not [schema.name for schema in form.domain.schemas.values() if schema.forbids]
