"""What a match between two lists is to play."""

from dataclasses import dataclass

from planner.arena.games import Fixture
from planner.arena.settings import Settings, numbered
from planner.scenario.generation.schedule import Recipe, Schedule
from planner.scenario.schema import Army


@dataclass(frozen=True, kw_only=True)
class ArmySettings(Settings):
    """Each list takes its agent from seat to seat. `scenarios` is only a sample, since each game has its own."""

    armies: tuple[Army, ...]
    schedule: Schedule

    @property
    def names(self) -> list[str]:
        return numbered(str(army.name) for army in self.armies)

    @property
    def is_scripted(self) -> bool:
        return False

    @property
    def tables(self) -> int:
        return len(self.schedule.rounds[0])

    def table_name(self, number: int) -> str:
        return self.schedule.setup(number).layout

    def source(self, fixture: Fixture) -> Recipe:
        armies = [self.armies[seat] for seat in fixture.seats if seat is not None]
        return self.schedule.recipe(fixture.number, armies, self.dice(fixture.number))
