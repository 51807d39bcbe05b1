"""Pairs of options, of different units, that cannot both be in a plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from planner.pddl.model.choices import Option
from planner.pddl.model.options import Options
from planner.rules.actions import goes_to_a_place
from planner.rules.table.geometry import overlaps
from planner.rules.table.units import engaged_with

Pairs = Iterator[tuple[Option, Option]]


def find_clashes(offers: Options, units: list[int]) -> dict[int, int]:
    """`units` are the engine's numbers, in the plan's order."""
    return ruling_out(
        (
            *_overlaps(offers),
            *_shots_and_melees(offers, units),
            *_spoilt_charges(offers),
            *rivals(offers.conditions.stratagems),
        )
    )


def ruling_out(pairs: Iterable[tuple[Option, Option]]) -> dict[int, int]:
    """For each option's number, the set that it rules out."""
    clashes: dict[int, int] = defaultdict(int)
    for one, other in pairs:
        if one.unit != other.unit:
            clashes[one.number] |= 1 << other.number
            clashes[other.number] |= 1 << one.number
    return dict(clashes)


def pairs_among(options: list[Option], clashing: NDArray[np.bool_]) -> Pairs:
    return ((options[one], options[other]) for one, other in np.argwhere(np.triu(clashing, 1)).tolist())


def rivals(stratagems: list[tuple[Option, int]]) -> Pairs:
    """Each has its `rivalry`. A stratagem is used once in a phase."""
    return ((one, other) for (one, ours), (other, theirs) in combinations(stratagems, 2) if ours == theirs)


def _overlaps(offers: Options) -> Pairs:
    moves = [
        (option, option.command)
        for option in offers.options
        if option.command and goes_to_a_place(option.command.action)
    ]
    discs = [(command.x, command.y, offers.state.units[command.unit].radius) for _, command in moves]
    return pairs_among([option for option, _ in moves], overlaps(*np.reshape(discs, (-1, 3)).T))


def _shots_and_melees(offers: Options, units: list[int]) -> Pairs:
    """A shot at an engaged enemy is worked out either with our units still there, or with all of them gone."""
    conditions = offers.conditions
    for shots, moves in (
        (conditions.shots_after_retreat, conditions.stays),
        (conditions.shots_into_melee, conditions.retreats),
    ):
        for enemy in offers.engaged_enemies:
            engagers = {unit for unit in units if engaged_with(offers.board, offers.state, enemy, unit)}
            at_enemy = [shot for shot in shots if shot.target == offers.targets.of_enemy[enemy]]
            yield from ((shot, move) for move in moves if units[move.unit] in engagers for shot in at_enemy)


def _spoilt_charges(offers: Options) -> Pairs:
    """A charge that is made for the ground or the shelter that it gains needs its target alive."""
    shots = defaultdict(list)
    for option in offers.options:
        if option.action in ("smite", "shoot"):
            shots[option.target].append(option)
    for gain, enemy in offers.conditions.lock_ins:
        yield from ((gain, shot) for shot in shots[offers.targets.of_enemy[enemy]])
