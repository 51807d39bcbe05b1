"""A description's ground rules, or the line at which they grow past a limit."""

import os
import pickle
import subprocess
import sys

from planner.errors import InputError
from planner.gdl.rules.asp import TERM_LIMIT
from planner.gdl.rules.description import DOES, TRUE, Description
from planner.gdl.rules.ground_rules import GroundRules
from planner.gdl.rules.grounder import Limits, Overflow
from planner.gdl.rules.projection import projected

LIMITS = Limits()
_CAUSES = {
    "rules": "the grounding is past the limit of {rules:,} rules, and this rule makes the most of them",
    "passes": "the grounding is past the limit of {passes:,} passes through this rule, whose terms may grow for ever",
    "seconds": "the grounding is past the limit of {seconds:g} seconds, in this rule",
    "stall": "the grounding is past the limit of {stall:g} seconds with no result, in this rule",
    "terms": f"in the grounding {TERM_LIMIT}",
}


class TooLargeToGround(InputError):
    """For all states at once. One state at a time may yet do."""


def ground(description: Description) -> GroundRules:
    child = subprocess.run(
        [sys.executable, "-P", "-c", "from planner.gdl.rules.grounder import main; main()"],
        input=pickle.dumps((projected(description), LIMITS)),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        cause = "".join(child.stderr.decode(errors="replace").splitlines()[-1:]) or f"exit code {child.returncode}"
        raise InputError(f"{description.path}:1: clingo could not ground this ({cause}). Make the rules smaller.")
    result: GroundRules | Overflow = pickle.loads(child.stdout)
    if isinstance(result, GroundRules):
        return result
    message = f"{description.path}:{result.line}: {_CAUSES[result.limit].format(**LIMITS._asdict())}."
    heads = {rule.head.relation for rule in description.rules if rule.line == result.line}
    if result.limit not in ("seconds", "stall") and heads & description.depending_on(TRUE, DOES):
        raise TooLargeToGround(message)
    raise InputError(f"{message} Give it fewer variables, or a condition that bounds them.")
