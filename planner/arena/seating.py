"""Who plays which team. The seats rotate, so that on each set of dice every agent has every seat equally often."""

from functools import cache
from itertools import combinations, permutations
from math import comb

Seating = tuple[int, ...]  # the agent of each team


def seatings(agents: int, teams: int, visit: int) -> list[Seating]:
    """The games on one set of dice, at the `visit`th time that their scenario comes round.

    A game has as many agents as it has room for. If there are fewer agents than teams, some play more than one.
    """
    players = min(agents, teams)
    rotations = _rotations(players, teams)
    return sorted(
        tuple(chosen[player] for player in seating)
        for chosen in combinations(range(agents), players)
        for seating in rotations[visit % len(rotations)]
    )


def seats_by_side(agents: int, teams: tuple[int, ...], visit: int) -> list[tuple[int, ...]]:
    """The `seatings`, with the agent of each side. `teams` has each side's team."""
    count = max(teams) + 1
    return _seats_by_side(agents, teams, visit % len(_rotations(min(agents, count), count)))


@cache
def _seats_by_side(agents: int, teams: tuple[int, ...], visit: int) -> list[tuple[int, ...]]:
    return [tuple(seating[team] for team in teams) for seating in seatings(agents, max(teams) + 1, visit)]


def meetings(agents: int, players: int) -> int:
    """How many of the games on one set of dice any two agents share, with so many `players` in a game."""
    return players * comb(agents - 2, players - 2)


@cache
def _rotations(players: int, teams: int) -> list[frozenset[Seating]]:
    """Each is a Latin rectangle. One alone would always have the same agent move after the same other."""
    orders = permutations(team % players for team in range(teams))
    rotations = (
        frozenset(tuple((player + shift) % players for player in order) for shift in range(players)) for order in orders
    )
    return list(dict.fromkeys(rotations))
