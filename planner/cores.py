"""How many cores a search may use."""

import os

from planner.errors import InputError

VARIABLE = "WARPLAN_WORKERS"  # a match sets it, so that each of its games has one core


def default_workers() -> int:
    setting = os.environ.get(VARIABLE, "")
    if setting and not (setting.isdecimal() and int(setting) > 0):
        raise InputError(f"{VARIABLE} must be a whole number from 1 up, not '{setting}'.")
    return int(setting or os.cpu_count() or 1)
