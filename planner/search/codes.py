"""A command as one integer, which is what a node holds."""

from planner.jit.decorators import jitable
from planner.rules.actions import goes_to_a_place
from planner.rules.commands import BEST_WEAPONS, Command

STEPS_AN_INCH = 5000  # a place given in hundredths is kept exactly
PLACE_BITS = 20


@jitable
def encode(command: Command) -> int:
    """From the lowest bits: the action, the unit, the target, and then a place or a set of weapons."""
    detail = command.weapons
    if goes_to_a_place(command.action):
        detail = int(command.x * STEPS_AN_INCH + 0.5) << PLACE_BITS | int(command.y * STEPS_AN_INCH + 0.5)
    return ((detail << 8 | command.target + 1) << 8 | command.unit + 1) << 6 | command.action


@jitable
def decode(code: int) -> Command:
    action, unit, target, detail = code & 63, (code >> 6 & 255) - 1, (code >> 14 & 255) - 1, code >> 22
    if not goes_to_a_place(action):
        return Command(action, unit, target, detail, 0.0, 0.0)
    x, y = detail >> PLACE_BITS, detail & (1 << PLACE_BITS) - 1
    return Command(action, unit, target, BEST_WEAPONS, x / STEPS_AN_INCH, y / STEPS_AN_INCH)
