"""From a scenario's `status` to the engine's position."""

from collections.abc import Iterable

from planner.rules import position
from planner.rules.abilities.records import RollKind
from planner.rules.attack.damage import LEVELS_PER_WOUND
from planner.rules.board import Board, effect_of
from planner.rules.missions.actions import place_marker
from planner.rules.numbering import number_of
from planner.rules.phases.shooting import REVEALED_TURNS
from planner.rules.position import NOBODY, DecisionKind, Location, Phase
from planner.rules.state import State
from planner.rules.status import fields
from planner.scenario import schema, status
from planner.scenario.checks.status_checks import parts_used
from planner.scenario.effects.moments import WHEN


class StatusReader:
    def __init__(self, scenario: schema.Scenario, board: Board, state: State) -> None:
        self.scenario, self.board, self.state = scenario, board, state
        self.units, self.sites = [unit.name for unit in scenario.units], fields.sites_of(scenario)

    def read(self) -> None:
        """All but `read_beginnings`, which needs to know what the units stand on."""
        self._read_battle(self.scenario.status)
        for number, side in enumerate(self.scenario.sides):
            self._read_scorecard(number, side)
            for use in side.status.used:
                self._read_use(number, use)
        for index, unit in enumerate(self.scenario.units):
            self._read_unit(index, unit)

    def read_beginnings(self) -> None:
        for record, unit in zip(self.state.units, self.scenario.units, strict=False):
            began = unit.status.began
            record.began_at = Location[began.location.upper()] if began.location else record.location
            if self.scenario.phase and self.scenario.cards:
                record.began_on = record.objectives | record.areas if began.on is None else self._site_set(began.on)
                record.began_with[: len(unit.models)] = began.models or record.alive[: len(unit.models)]

    def _unit(self, name: str | None) -> int:
        return NOBODY if name is None else number_of("unit", name, self.units)

    def _site_set(self, names: Iterable[str]) -> int:
        bits = list(self.sites)
        return sum({1 << bits[number_of("site", name, list(self.sites.values()))] for name in names})

    def _read_battle(self, given: status.BattleStatus) -> None:
        state, scenario = self.state, self.scenario
        _copy(given, state, fields.OF_BATTLE if given.decisions else ("casts", "under_way"))
        state.first_side, state.phase = scenario.first_side, Phase[(scenario.phase or "command").upper()]
        yet_to_draw = scenario.phase in (None, "command") and not given.decisions
        has_drawn = bool(scenario.sides[state.side].hand) if given.drawn is None else given.drawn
        state.hand_dealt, state.interrupted_count = yet_to_draw and has_drawn, max(len(given.decisions) - 1, 0)
        records = [*state.interrupted[: state.interrupted_count], state.decision]
        for record, decision in zip(records, given.decisions, strict=False):
            record.side, record.unit = scenario.side_number(decision.side), self._unit(decision.unit)
            record.kind = DecisionKind[decision.kind.upper().replace("-", "_")]
            record.roll, record.inches = decision.roll, decision.inches
            record.moment, record.asked = WHEN[decision.moment or "always"], max(self._unit(decision.asked), 0)

    def _read_scorecard(self, number: int, side: schema.Side) -> None:
        scorecard, given = self.state.scorecards[number], side.status
        _copy(given, scorecard, fields.OF_SCORECARD)
        self.state.resources[number].has_gained = given.has_gained
        scorecard.primary = scorecard.primary if given.primary is None else min(given.primary, scorecard.primary)
        scorecard.kept, scorecard.held_at_start = self._site_set(given.kept), self._site_set(given.held_at_start)
        slots = sorted(map(self.scenario.card_number, side.fixed))
        for card, points in given.fixed_points.items():
            scorecard.fixed_points[slots.index(self.scenario.card_number(card))] = points
        if given.markers is not None:
            scorecard.markers = scorecard.marked = 0
            for site in given.markers:
                place_marker(self.state, number, self._site_set([site]))
        scorecard.marked |= self._site_set(given.marked)

    def _read_use(self, side: int, use: status.Use) -> None:
        resources = self.state.resources[side]
        for choice in parts_used(self.scenario, self.scenario.sides[side], use):
            resources.times[choice] = use.times * (effect_of(self.board, side, choice).uses > 0)
            resources.recent |= use.recent << choice
            if use.by:
                resources.active, self.state.any_active = resources.active | 1 << choice, True
                resources.users[choice], resources.targets[choice] = self._unit(use.by), self._unit(use.target)
            if use.roll:
                resources.kept_roll, resources.kept_by = RollKind[use.roll.upper()], choice
                resources.kept_for = self._unit(use.kept_for)

    def _read_unit(self, index: int, unit: schema.Unit) -> None:
        record, given = self.state.units[index], unit.status
        _copy(given, record, (*fields.OF_UNIT_THIS_TURN, *fields.OF_UNIT_FOR_CARDS))
        if self.scenario.phase not in (None, "command") or self.scenario.status.decisions:
            record.revealed = REVEALED_TURNS if given.shot else int(unit.revealed)
        record.ready, record.hit_by = bool(given.ready and unit.survivors), self._unit(given.hit_by) + 1
        record.has_arrived |= given.has_arrived
        record.partial_wound, record.idle[: len(given.idle)] = int(given.partial_wound * LEVELS_PER_WOUND), given.idle
        record.used, record.spent = _weapon_set(unit, given.used), _weapon_set(unit, given.spent)
        if action := given.action:
            record.action_card, record.action_done = self.scenario.card_number(action.card), action.done
            record.action_site = self._site_set([action.at])
        if given.modifiers is not None and self.board.profiles[index].standing.count:
            _modify(record, given.modifiers)
        self.state.any_targeted |= record.targeted
        self.state.any_screen |= record.modifiers.cover_for_units_behind_it != 0


def _copy(given: object, record: object, names: Iterable[str]) -> None:
    for name in names:
        setattr(record, name, getattr(given, name))


def _weapon_set(unit: schema.Unit, names: list[str]) -> int:
    return sum({1 << number_of("weapon", name, unit.weapon_names) for name in names})


def _modify(record: position.Unit, modifiers: dict[str, int]) -> None:
    record.is_modified = True
    for name, value in modifiers.items():
        setattr(record.modifiers, name, value)
