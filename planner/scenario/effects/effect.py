"""An effect: when, on what condition, for whom, what."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, model_validator

from planner.scenario import limits
from planner.scenario.effects.changes import DEFENCE, OFFENCE, ROLLS, STANDING, Deed, Modifier, read_change
from planner.scenario.effects.conditions import Condition, read_condition
from planner.scenario.effects.moments import LASTS, USES, WHEN, Period, When
from planner.scenario.effects.phrases import Phrase, read_phrase
from planner.scenario.effects.scopes import RECIPIENTS, TARGETS, Reach
from planner.scenario.parts import Part, one_or_more
from planner.scenario.reading.document import read_document
from planner.scenario.values import Dice, Name

OFFENSIVE, DEFENSIVE, OF_THE_UNIT = ({each.field for each in table.values()} for table in (OFFENCE, DEFENCE, STANDING))
_AFTER_ITS_PHASE = (When.MOVEMENT_ENDS, When.AFTER_SHOOTING, When.AFTER_FIGHTING, When.FIGHT_PHASE_ENDS)
_IN_THE_ENEMY_TURN = (When.ENEMY_MOVEMENT_ENDS, When.ENEMY_CHARGES_END, When.ENEMY_TURN_ENDS)
MOMENTS_OF_DEEDS = {  # of those that fit only some
    Deed.MOVE: (*_AFTER_ITS_PHASE, *_IN_THE_ENEMY_TURN, When.ENEMY_SHOOTING_BEGINS),
    Deed.GO_INTO_RESERVE: (When.COMMAND_PHASE, *_AFTER_ITS_PHASE, *_IN_THE_ENEMY_TURN),
    Deed.ARRIVE: (When.ENEMY_MOVEMENT_ENDS,),
    Deed.OVERWATCH: (When.ENEMY_MOVEMENT_ENDS, When.ENEMY_CHARGES_END),
    Deed.INTERVENE: (When.ENEMY_CHARGES_END,),
    Deed.CHARGE: (When.ENEMY_MOVEMENT_ENDS, When.ENEMY_CHARGES_END),
    Deed.FIGHT_NEXT: (When.AFTER_ENEMY_FIGHTS,),
    Deed.PASS_SHOCK_TEST: (When.BEFORE_BATTLE_SHOCK,),
    Deed.REROLL: (When.ROLLING,),
}


def _read_by(reader: Mapping[str, Any] | Callable[[str], object]) -> AfterValidator:
    def checked(text: str) -> str:
        reader(text) if callable(reader) else read_phrase(text, reader)
        return text

    return AfterValidator(checked)


Words = Annotated[str, Field(min_length=1, max_length=limits.PHRASE_LENGTH)]
Names = Annotated[list[Name], Field(max_length=limits.WEAPONS), one_or_more(str)]


class Effect(Part):
    """An ability, an army or detachment rule, an enhancement or a stratagem. Several may share a name."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    name: Name
    draft: bool = Field(False, description="It was translated from the dataset, and nobody has checked it")
    cost: int | None = Field(None, ge=0, le=limits.DEAREST, description="In command points, which makes it a stratagem")
    uses: Annotated[Words, _read_by(USES)] | None = Field(None, description="Such as `once a battle`")
    one_of: Name | None = Field(None, description="Of the effects with this label, one is used in a phase")
    when: Annotated[Words, _read_by(WHEN)] = "always"
    conditions: Annotated[
        list[Annotated[Words, _read_by(read_condition)]], Field(max_length=limits.EFFECT_CONDITIONS), one_or_more(str)
    ] = Field([], alias="if")
    target: Annotated[Words, _read_by(TARGETS)] | None = Field(None, description="A unit that its user picks")
    recipients: Annotated[Words, _read_by(RECIPIENTS)] | None = Field(None, alias="for")
    givers: Names = Field([], alias="from", description="It lasts while one of these models lives")
    models: Names = Field([], description="Only these models have it")
    weapons: Names = Field([], description="Only these weapons have it")
    roll: Annotated[Words, _read_by(ROLLS)] | None = Field(None, description="Such as `4+ on 6D6`")
    do: Annotated[
        list[Annotated[Words, _read_by(read_change)]], Field(min_length=1, max_length=limits.CHANGES), one_or_more(str)
    ]
    lasts: Annotated[Words, _read_by(LASTS)] = "phase"

    @property
    def moment(self) -> When:
        return read_phrase(self.when, WHEN).meaning

    @property
    def tests(self) -> list[Condition]:
        return [*map(read_condition, self.conditions)]

    @property
    def aim(self) -> Phrase[Reach]:
        return read_phrase(self.target, TARGETS) if self.target else Phrase(Reach.NOBODY)

    @property
    def reach(self) -> Phrase[Reach]:
        return read_phrase(self.recipients or ("target" if self.target else "unit"), RECIPIENTS)

    @property
    def modifiers(self) -> list[tuple[str, int]]:
        """Each field of the engine, with its value."""
        phrases = [read_change(each) for each in self.do]
        return [(it.field, it.value or it.sign * number) for it, number, *_ in phrases if isinstance(it, Modifier)]

    @property
    def deeds(self) -> list[Phrase[Any]]:
        return [phrase for each in self.do if isinstance((phrase := read_change(each)).meaning, Deed)]

    @property
    def deed_in_words(self) -> str:
        return next(each for each in self.do if isinstance(read_change(each).meaning, Deed))

    @property
    def dice_roll(self) -> Phrase[bool] | None:
        return read_phrase(self.roll, ROLLS) if self.roll else None

    @property
    def limit(self) -> tuple[int, Period]:
        """So many uses in a period."""
        phrase = read_phrase(self.uses or "once a phase", USES)
        return phrase.meaning[0] or phrase.number, phrase.meaning[1]

    @property
    def duration(self) -> Period:
        return read_phrase(self.lasts, LASTS).meaning

    @property
    def is_chosen(self) -> bool:
        """Whether it takes an order. Any other always holds, or happens by itself."""
        lasting = self.moment.is_trigger and self.modifiers
        rationed = self.cost is not None or self.uses or self.one_of
        return bool(rationed or self.target or lasting or any(each.meaning.is_the_users for each in self.deeds))

    def in_words(self) -> str:
        """Such as `when shooting, if target within 9": +1 to wound`."""
        lead = {When.COMMAND_PHASE: "in the "}.get(self.moment, "" if "AFTER" in self.moment.name else "when ")
        whom = ", ".join(filter(None, [self.recipients, *self.models, *self.weapons]))
        terms = [
            self.cost is not None and f"{self.cost} CP",
            self.uses,
            self.one_of and f"one of {self.one_of}",
            self.givers and f"while {' or '.join(self.givers)} lives",
            self.moment != When.ALWAYS and f"{lead}{self.when}".replace("when before", "before"),
            self.conditions and f"if {' and '.join(self.conditions)}",
            self.target and f"pick one {self.target}",
            whom and f"for {whom}",
            self.roll and f"roll {self.roll}",
        ]
        lasting = f", for the {self.duration.name.lower()}" if self.is_chosen and self.modifiers else ""
        return ": ".join(filter(None, [", ".join(str(term) for term in terms if term), ", ".join(self.do) + lasting]))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if fault := self._fault_of_timing() or self._fault_of_reach():
            raise ValueError(f"{self.name}: {fault}")
        return self

    def _fault_of_timing(self) -> str | None:
        moment, deeds = self.moment, [each.meaning for each in self.deeds]
        fields, allowed = {field for field, _ in self.modifiers}, MOMENTS_OF_DEEDS.get(next(iter(deeds), Deed.NONE))
        if len(deeds) > 1:
            return "it does two things that happen once. Write an effect for each, under one name"
        if allowed and moment not in allowed:
            return f"for this, `when` must be one of: {', '.join(word for word in WHEN if WHEN[word] in allowed)}"
        if moment == When.ROLLING and (fields or deeds != [Deed.REROLL]):
            return "`when: rolling` is only for `reroll one die`"
        if (self.is_chosen and moment == When.ALWAYS) or (deeds and not (self.is_chosen or moment.is_trigger)):
            return "say `when` it happens or is used, such as `command phase` or `after charging`"
        if not self.is_chosen and self.duration != Period.PHASE:
            return "only an effect that is used has `lasts`. Give it `uses` or a `cost`, or remove `lasts`"
        if not (self.is_chosen or deeds) and self.roll:
            return "an effect that always holds has no `roll`. Say `when` it happens"
        if (roll := self.dice_roll) and roll.dice != Dice() and roll.dice[1:] != (6, 0):
            return "a `roll` is made on D6s, as in `4+ on 3D6`"
        of_attacks = any(each.is_of_the_weapon or (each.of_other and not self.target) for each in self.tests)
        of_attacks |= not self.is_chosen and moment not in (When.ALWAYS, When.MOVING, When.CHARGING)
        if fields & OF_THE_UNIT and (of_attacks or self.weapons):
            return "what it does to the unit itself cannot depend on an attack or a weapon. Write that part apart"
        if deeds and any(each.is_of_the_weapon for each in self.tests):
            return "it makes no attack, so `if` cannot ask about the weapon"
        return None

    def _fault_of_reach(self) -> str | None:
        reach, fields = self.reach.meaning, {field for field, _ in self.modifiers}
        deed = next((each.meaning for each in self.deeds), Deed.NONE)
        if reach == Reach.TARGET and not self.target:
            return '`for: target` needs a `target`, such as `enemy within 12"`'
        if deed.is_the_users and deed != Deed.CRUSH and reach != Reach.UNIT:
            return "only the unit that uses it can do this. Give it `for: unit`"
        if self.aim.meaning == Reach.ENEMIES and reach != Reach.TARGET and fields & OF_THE_UNIT:
            return "what it does to a unit itself cannot hold against one enemy alone. Write that part apart"
        if deed == Deed.CRUSH and self.aim.meaning != Reach.ENEMIES:
            return '`crushes` needs a `target`, such as `enemy within 2"`'
        if deed and not self.target and reach == Reach.UNIT and any(each.of_other for each in self.tests):
            return "`if` asks about a target, and it has none. Add a `target`"
        if self.weapons and (deed or fields & DEFENSIVE):
            return "`weapons` limits only what changes the unit's own attacks. Write the rest apart"
        if self.is_chosen or self.moment not in (When.SHOOTING, When.FIGHTING, When.SHOT_AT, When.ATTACKED_IN_MELEE):
            return None
        if fields & (DEFENSIVE if self.moment in (When.SHOOTING, When.FIGHTING) else OFFENSIVE):
            return (
                "`shooting` and `fighting` are for its own attacks, and `shot at` and `attacked in melee` for defences"
            )
        return None


Effects = Annotated[list[Effect], Field(max_length=limits.EFFECTS)]


@cache
def core_stratagems() -> list[Effect]:
    data = read_document(Path(__file__).with_name("core.yaml")).data
    return TypeAdapter(Effects).validate_python(data["effects"])
