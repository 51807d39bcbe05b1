"""What makes a description a valid one. Each refusal names the rule at fault."""

import logging
from typing import NoReturn

from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from planner.gdl.rules.description import (
    DISTINCT,
    DOES,
    GOAL,
    INIT,
    LEGAL,
    OUTPUTS,
    ROLE,
    TERMINAL,
    TRUE,
    Description,
    Relation,
    Rule,
)
from planner.gdl.rules.kif import is_variable, refuse, text_of, variables
from planner.spelling import did_you_mean

GIVEN = (TRUE, DOES, DISTINCT)  # by the game as it is played, and never by a rule
KEYWORDS = {relation.name: relation for relation in (*OUTPUTS, *GIVEN)}
CONNECTIVES = ("<=", "not", "or", "and")
SEES = Relation("sees", 2)
MOST_WARNINGS = 5
_BAD_GOAL = "a goal's value must be a whole number from 0 to 100, not {}."


def check(description: Description) -> None:
    for rule in description.rules:
        if fault := _misused_keyword(rule) or _unsafe(rule):
            refuse(description.path, rule.line, fault)
    _check_parts(description)
    _check_stratified(description)
    _check_dependencies(description)
    _warn_of_undefined(description)


def _misused_keyword(rule: Rule) -> str | None:
    head = rule.head.relation
    if head.name in CONNECTIVES or head in GIVEN:
        return f"`{head.name}` cannot be a fact or the head of a rule. Check the brackets, or use `init` or `next`."
    for name, arity in (literal.relation for literal in (rule.head, *rule.body)):
        if name in KEYWORDS and arity != (wanted := KEYWORDS[name].arity):
            return f"`{name}` takes {wanted} argument{'s' * (wanted != 1)}, and has {arity}. Check the brackets."
    if head == ROLE and rule.body:
        return "a role must be a plain fact, such as (role white)."
    if head == GOAL and not is_variable(value := rule.head.arguments[1]) and goal_value(text_of(value)) is None:
        return _BAD_GOAL.format(text_of(value))
    return None


def goal_value(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= 3 and int(text) <= 100 else None


def refuse_goal(description: Description, text: str) -> NoReturn:
    """For a value that only a variable takes."""
    line = next(rule.line for rule in description.defining(GOAL) if is_variable(rule.head.arguments[1]))
    refuse(description.path, line, _BAD_GOAL.format(text))


def _unsafe(rule: Rule) -> str | None:
    bound = {name for literal in rule.body if literal.binds for name in variables(literal.arguments)}
    for name in (name for literal in (rule.head, *rule.body) for name in variables(literal.arguments)):
        if name not in bound:
            remedy = did_you_mean(name, sorted(bound), 0.75) or " Add a condition that gives its values."
            return f"unsafe rule: {name} is in no condition outside `not` and `distinct`.{remedy}"
    return None


def _check_parts(description: Description) -> None:
    for relation in (ROLE, LEGAL, TERMINAL, GOAL):
        if not description.defining(relation):
            refuse(description.path, 1, f"no fact or rule gives `{relation.name}`. A game in GDL needs one.")
    if (seen := description.defining(SEES)) and not description.without_unused().defining(SEES):
        refuse(description.path, seen[0].line, "`sees` is GDL-II, which is not read. Write it as a HiddenGame.")


def _check_stratified(description: Description) -> None:
    if not (uses := sorted(description.uses)):
        return
    number = {relation: index for index, relation in enumerate(sorted({each for use in uses for each in use}))}
    edges = [number[head] for head, _ in uses], [number[used] for _, used in uses]
    _, cycle = connected_components(coo_array(([1] * len(uses), edges), (len(number),) * 2), connection="strong")
    for head, body, line in description.rules:
        for literal in body:
            if not literal.positive and cycle[number[head.relation]] == cycle[number[literal.relation]]:
                loop = f"`{head.relation.name}` depends on itself through (not {literal.relation.name})"
                refuse(description.path, line, f"unstratified rule: {loop}. Take the `not` out of the recursion.")


def _check_dependencies(description: Description) -> None:
    for given, heads in ((DOES, (INIT, LEGAL, GOAL, TERMINAL)), (TRUE, (INIT,))):
        tainted = description.depending_on(given)
        for head, body, line in description.rules:
            for literal in (each for each in body if head.relation in heads and each.relation in tainted):
                way = "" if literal.relation == given else f", as it does through `{literal.relation.name}`"
                remedy = "Use plain facts." if head.relation == INIT else "Record the move with `next`, and use `true`."
                refuse(
                    description.path, line, f"`{head.relation.name}` may not depend on `{given.name}`{way}. {remedy}"
                )


def _warn_of_undefined(description: Description) -> None:
    """It is legal, and never true, but most often a slip."""
    defined = {rule.head.relation for rule in description.rules} | {*GIVEN}
    lines = {each.relation: rule.line for rule in reversed(description.without_unused().rules) for each in rule.body}
    for name, arity in sorted(lines.keys() - defined, key=lambda each: (lines[each], each))[:MOST_WARNINGS]:
        names = sorted({relation.name for relation in defined})
        hint = " Check the number of arguments." if name in names else did_you_mean(name, names)
        where = f"{description.path}:{lines[Relation(name, arity)]}"
        logging.getLogger("warplan").warning(
            "%s: nothing defines %s/%d, so it never holds.%s", where, name, arity, hint
        )
