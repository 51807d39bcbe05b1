"""Switching effects on and off in the sides' data, before a board is built from it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from planner.analysis.passive import as_passive, bears_on_attacks, supposing_used
from planner.errors import InputError
from planner.scenario.effects.changes import Modifier, read_change
from planner.scenario.effects.checks import effects_of, is_named
from planner.scenario.effects.effect import OFFENSIVE, Effect, core_stratagems
from planner.scenario.effects.phrases import plain
from planner.scenario.schema import Army, Scenario, Side
from planner.spelling import did_you_mean


@dataclass(frozen=True)
class Switches:
    on: Sequence[str] = ()  # names of effects
    off: Sequence[str] = ()
    phrases: Sequence[str] = ()  # modifiers that no army has

    def __bool__(self) -> bool:
        return bool(self.on or self.off or self.phrases)

    def after(self, words: str) -> str:
        """Those words, and then the switches."""
        on, off = [f"with {it}" for it in (*self.on, *self.phrases)], [f"without {it}" for it in self.off]
        return ", ".join([words, *on, *off])


def switched(scenario: Scenario, switches: Switches, attacking: Collection[int]) -> Scenario:
    """`attacking` has the numbers of the attackers' sides."""
    if not switches:
        return scenario
    core = core_stratagems() if scenario.rules != "classic" else []
    known = [effect for side in scenario.sides for _, _, effect in effects_of(side)] + core
    on = {name for wanted in switches.on for name in _to_switch_on(wanted, known)}
    off = {plain(effect.name) for wanted in switches.off for effect in _named("--without", wanted, known)}
    if both := [effect.name for effect in known if plain(effect.name) in on & off]:
        raise InputError(f"'{both[0]}' is given to both --with and --without. Leave one out.")
    offence, defence = _extras(switches.phrases)
    sides = []
    for number, side in enumerate(scenario.sides):
        own = {plain(effect.name) for effect in side.effects}
        stratagems = [effect for effect in core if plain(effect.name) in on - own]
        sides.append(_switched_side(side, stratagems + (offence if number in attacking else defence), on, off))
    return scenario.model_copy(update={"sides": sides})


def _named(option: str, wanted: str, known: list[Effect]) -> list[Effect]:
    """`Dark Pacts` also means `Dark Pacts (lethal hits)`."""
    if found := [effect for effect in known if is_named(effect.name, {plain(wanted)})]:
        return found
    names = list(dict.fromkeys(effect.name for effect in known if bears_on_attacks(effect)))
    hint = did_you_mean(wanted, names) or f" Choose from: {', '.join(names) or 'none'}."
    raise InputError(f"{option}: there is no effect named '{wanted}'.{hint} --effect adds a modifier of your own.")


def _to_switch_on(wanted: str, known: list[Effect]) -> set[str]:
    found = _named("--with", wanted, known)
    found = [effect for effect in found if plain(effect.name) == plain(wanted)] or found
    if len(choices := dict.fromkeys(effect.name for effect in found if effect.one_of)) > 1:
        raise InputError(f"--with: '{wanted}' is a choice. Name one of: {', '.join(choices)}.")
    names = {plain(effect.name) for effect in found}
    dependants = [effect for effect in known if supposing_used(effect, found) not in (effect, None)]
    if not any(map(bears_on_attacks, found + dependants)):
        does = ", ".join(found[0].do)
        raise InputError(f"--with: '{found[0].name}' ({does}) modifies no attack, so the odds omit it. Leave it out.")
    return names


def _extras(phrases: Sequence[str]) -> tuple[list[Effect], list[Effect]]:
    """Those for the attackers, and those for the targets."""
    offence, defence = list[Effect](), list[Effect]()
    for number, phrase in enumerate(each.strip() for text in phrases for each in text.split(",")):
        try:
            meaning = read_change(phrase).meaning
        except ValueError as error:
            raise InputError(f"--effect '{phrase}': {error}.") from None
        effect = Effect.model_construct(name=f"Extra effect {number + 1}", do=[plain(phrase)])
        if not (isinstance(meaning, Modifier) and bears_on_attacks(effect)):
            raise InputError(f"--effect '{phrase}' modifies no attack. Give one such as '+1 to hit' or 'cover'.")
        (offence if meaning.field in OFFENSIVE else defence).append(effect)
    return offence, defence


def _switched_side(side: Side, added: list[Effect], on: set[str], off: set[str]) -> Side:
    everything = [effect for _, _, effect in effects_of(side)] + added
    used = [effect for effect in everything if plain(effect.name) in on]

    def changed(effects: list[Effect]) -> Iterator[Effect]:
        for effect in filter(None, (supposing_used(each, used) for each in effects)):
            if plain(effect.name) in on and effect.modifiers:
                yield from as_passive(effect)
            elif effect.is_chosen or plain(effect.name) not in off:  # one that takes an order is off already
                yield effect

    try:
        units = [unit.model_copy(update={"effects": [*changed(unit.effects)]}) for unit in side.units]
        army = Army(effects=[*changed(side.effects + added)], units=units)  # which checks the limits
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"{side.name} cannot have so many effects switched on: {cause}. Give fewer.") from None
    return side.model_copy(update={"effects": army.effects, "units": army.units})
