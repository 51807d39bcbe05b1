"""A command as one integer, which is what a node holds."""

from planner.jit.decorators import jitable
from planner.rules.state import BEST_WEAPONS, Action, Command

STEPS_AN_INCH = 5000  # a place given in hundredths is kept exactly
PLACE_BITS = 20


@jitable
def encode(command: Command) -> int:
    """From the lowest bits: the action, the unit, the target, and then a place or a set of weapons."""
    detail = command.weapons
    if command.action <= Action.FALL_BACK:
        detail = int(command.x * STEPS_AN_INCH + 0.5) << PLACE_BITS | int(command.y * STEPS_AN_INCH + 0.5)
    return ((detail << 8 | command.target + 1) << 8 | command.unit + 1) << 4 | command.action


@jitable
def decode(code: int) -> Command:
    action, unit, target, detail = code & 15, (code >> 4 & 255) - 1, (code >> 12 & 255) - 1, code >> 20
    if action > Action.FALL_BACK:
        return Command(action, unit, target, detail, 0.0, 0.0)
    x, y = detail >> PLACE_BITS, detail & (1 << PLACE_BITS) - 1
    return Command(action, unit, target, BEST_WEAPONS, x / STEPS_AN_INCH, y / STEPS_AN_INCH)
