"""Stratagems and abilities by name, to and from the engine's commands."""

from planner.rules.abilities.records import RollKind
from planner.rules.abilities.setup import Owned, all_effects, choices_of
from planner.rules.abilities.using import choice_in, phase_in, roll_in, use_of
from planner.rules.actions import Action
from planner.rules.commands import Command
from planner.rules.numbering import number_of
from planner.rules.position import NOBODY, Phase
from planner.scenario.effects.effect import Effect
from planner.scenario.effects.moments import When
from planner.scenario.schema import Scenario

ROLLS = [kind.name.lower() for kind in RollKind][1:]
PHASES = [phase.name.lower() for phase in Phase]
# Where a plan does not say. Any other belongs to the fight phase.
PHASE_OF_MOMENT = {
    **dict.fromkeys([When.COMMAND_PHASE, When.MOVING, When.MOVEMENT_ENDS, When.ENEMY_MOVEMENT_ENDS], Phase.MOVEMENT),
    **dict.fromkeys([When.SHOOTING, When.SHOT_AT, When.AFTER_SHOOTING, When.ENEMY_SHOOTING_BEGINS], Phase.SHOOTING),
    **dict.fromkeys([When.CHARGING, When.AFTER_CHARGING, When.ENEMY_CHARGES_END], Phase.CHARGE),
    When.BEFORE_BATTLE_SHOCK: Phase.COMMAND,
}
PHASE_OF_ROLL = {RollKind.ADVANCE: Phase.MOVEMENT, RollKind.CHARGE: Phase.CHARGE}


class Uses:
    def __init__(self, scenario: Scenario) -> None:
        self.effects = all_effects(scenario)
        self._choices: list[list[Owned]] = []  # for each unit, its side's
        for number, side in enumerate(scenario.sides):
            self._choices += [choices_of(self.effects, number)] * len(side.units)

    def effect(self, command: Command) -> Effect:
        return self._choices[command.unit][choice_in(command.weapons)].effect

    def words(self, command: Command) -> tuple[str, str | None, str]:
        """The name, the roll and the phase."""
        return self.effect(command).name, [None, *ROLLS][roll_in(command.weapons)], PHASES[phase_in(command.weapons)]

    def command(self, unit: int, target: int, name: str | None, roll: str | None, during: str | None) -> Command:
        """Several units may have an ability of one name, so the unit's own come first."""
        choices = self._choices[unit]
        numbers = sorted(
            range(len(choices)), key=lambda each: (choices[each].unit != unit, choices[each].unit != NOBODY)
        )
        choice = numbers[number_of("stratagem or ability", name, [choices[each].effect.name for each in numbers])]
        effect = choices[choice].effect
        kind = RollKind(1 + number_of("roll", roll, ROLLS) if effect.moment == When.ROLLING else 0)
        usual = PHASE_OF_ROLL.get(kind, Phase.SHOOTING) if kind else PHASE_OF_MOMENT.get(effect.moment, Phase.FIGHT)
        phase = number_of("phase", during, PHASES) if during else usual.value
        action = Action.ABILITY if effect.cost is None else Action.STRATAGEM
        return Command(action.value, unit, target, use_of(choice, kind.value, phase), 0.0, 0.0)
