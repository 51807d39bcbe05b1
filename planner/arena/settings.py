"""What a comparison is to play, checked before anything starts."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any, ClassVar

from planner.agents.registry import make_agent
from planner.agents.scripted import is_script
from planner.arena.games import Fixture, Job, WarmUp
from planner.arena.parcels import Parcel
from planner.arena.seating import meetings, seats_by_side
from planner.errors import InputError, WarplanError
from planner.limit import Limit, checked_limit
from planner.rules.abilities.setup import all_effects
from planner.rules.dice import dice_state
from planner.scenario.generation.schedule import Recipe
from planner.scenario.schema import Rules, Scenario

SEEDS = 2**48  # a spreadsheet keeps 15 digits
PATIENCE_SECONDS, PATIENCE_IN_TURNS = 30.0, 3
UNTIMED_PATIENCE_SECONDS = 600.0


@dataclass(frozen=True)
class Settings:
    scenarios: tuple[Scenario, ...]
    agents: tuple[str, ...]
    limit: Limit
    seed: int = 0
    patience: float | None = None  # seconds for one order, after which an agent counts as hung
    one_turn: bool = False
    entrants: tuple[Any, ...] = ()  # if `agents` only names them: each an object, or a name to make one from

    noun: ClassVar[str] = "agent"

    def __post_init__(self) -> None:
        if len(self.agents) < 2:
            raise InputError(f"a comparison needs two {self.noun}s or more, by name, such as mcts,random.")
        checked_limit(self.limit)
        if self.patience is not None and not (isinstance(self.patience, Real) and 0 < self.patience < math.inf):
            raise InputError(f"patience must be a number of seconds above 0, not {self.patience!r}.")
        if self.patience is not None and self.patience <= (self.limit.time or 0):
            raise InputError("patience must be longer than a turn's time, or an agent that uses its time forfeits.")
        self.check_scenarios()
        self.check_agents()

    def check_scenarios(self) -> None:
        if not self.scenarios:
            raise InputError('give a list of scenarios, such as [load_scenario("crossroads")].')
        for scenario in self.scenarios:
            if self.one_turn and any(unit.location == "undeployed" and unit.survivors for unit in scenario.units):
                raise InputError(
                    f"'{scenario.name}' is yet to be deployed, so it has no turn to compare. Leave out --turn."
                )
            if min(len(self.agents), len(scenario.teams)) != self.players:
                first = self.scenarios[0]
                raise InputError(
                    f"'{first.name}' has {len(first.teams)} teams and '{scenario.name}' {len(scenario.teams)}, so a "
                    "win is not worth the same in both. Compare on them separately, or two agents at a time."
                )

    def check_agents(self) -> None:
        for agent in self.given_by_name:
            check_can_be_made(self.noun, agent, make_agent)

    @property
    def given_by_name(self) -> tuple[str, ...]:
        return tuple(each for each in self.entrants or self.agents if isinstance(each, str))

    @cached_property
    def parcels(self) -> list[Parcel[Any]]:
        return [Parcel(each) for each in self.entrants]

    def seated(self, fixture: Fixture) -> tuple[Parcel[Any], ...]:
        """By side, if there are `entrants`."""
        return tuple(self.parcels[seat] for seat in fixture.seats if seat is not None) if self.entrants else ()

    @property
    def is_scripted(self) -> bool:
        """Its games are whole battles of the `scenarios`, with the script on every side."""
        return not self.one_turn and all(map(is_script, self.entrants or self.agents))

    @property
    def names(self) -> list[str]:
        return numbered(self.agents)

    def name(self, agent: int | None) -> str:
        return "the enemy's script" if agent is None else self.names[agent]

    @property
    def players(self) -> int:
        """How many of the agents meet in one battle."""
        return min(len(self.agents), len(self.scenarios[0].teams))

    @property
    def meetings(self) -> int:
        """The games that any two agents share on one set of dice."""
        return meetings(len(self.agents), self.players)

    def fixtures(self, number: int) -> list[Fixture]:
        """The games that share a scenario and dice. One agent plays all the sides of a team."""
        scenario, agents = self.scenario(number), len(self.agents)
        if self.one_turn:
            mover, sides = scenario.side_to_move, range(len(scenario.sides))
            return [Fixture(number, tuple(agent if s == mover else None for s in sides)) for agent in range(agents)]
        visit, table = divmod(number, len(self.scenarios))
        return [Fixture(number, seats) for seats in seats_by_side(agents, self._teams[table], visit)]

    @cached_property
    def _teams(self) -> list[tuple[int, ...]]:
        """For each scenario, each side's."""
        return [tuple(map(each.team_of, range(len(each.sides)))) for each in self.scenarios]

    def scenario(self, number: int) -> Scenario:
        return self.scenarios[number % len(self.scenarios)]

    @property
    def tables(self) -> int:
        """How many sets of dice it takes to go once round the scenarios."""
        return len(self.scenarios)

    def table_name(self, number: int) -> str:
        return self.scenario(number).name

    def source(self, fixture: Fixture) -> Scenario | Recipe:
        return self.scenario(fixture.number)

    def dice(self, number: int) -> int:
        return _dice(self.seed, number)

    @property
    def warm_up(self) -> WarmUp:
        """A classic battle with effects runs on the tournament's machine code."""
        rulesets: set[Rules] = {"tournament" if all_effects(each) else "classic" for each in self.scenarios}
        return WarmUp(self.given_by_name, tuple(sorted(rulesets)))

    @property
    def obstacle(self) -> str | None:
        """Why the games cannot be sent to workers, if so."""
        return next(filter(None, (parcel.obstacle for parcel in self.parcels)), None)

    @property
    def patience_or_usual(self) -> float:
        time = self.limit.time
        usual = UNTIMED_PATIENCE_SECONDS if time is None else PATIENCE_SECONDS + PATIENCE_IN_TURNS * time
        return self.patience or usual

    def job(self, fixture: Fixture) -> Job:
        agents = tuple("script" if agent is None else self.agents[agent] for agent in fixture.seats)
        source, dice = self.source(fixture), self.dice(fixture.number)
        return Job(fixture, source, agents, dice, self.limit, self.patience_or_usual, self.seated(fixture))


@lru_cache(maxsize=1)  # a rotation's games ask one after another
def _dice(seed: int, number: int) -> int:
    return dice_state(seed, number) % SEEDS


def numbered(names: Iterable[str]) -> list[str]:
    """One that appears again is `script #2`."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return unique


def check_can_be_made(noun: str, name: str, make: Callable[[str], object]) -> None:
    if name.startswith("__main__:"):
        raise InputError(f"{noun} '{name}': the workers must import it, so name its module in place of __main__.")
    try:
        with redirect_stdout(sys.stderr):
            make(name)
    except WarplanError:
        raise
    except Exception as error:
        raise InputError(f"{noun} '{name}' cannot be made: {type(error).__name__}: {error}") from error
