"""An army file while its abilities are corrected."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from ruamel.yaml.error import YAMLError

from planner.errors import InputError
from planner.scenario.ability_audit import by_ability, held, missing_from
from planner.scenario.datasheets import ability_key, match_key
from planner.scenario.editing.effects import with_effects
from planner.scenario.editing.rewriting import Text
from planner.scenario.effects.effect import Effect
from planner.scenario.files import army_in, load_army, validated
from planner.scenario.reading.document import Document, parse_document, read_limited
from planner.scenario.schema import Army, Unit
from planner.spelling import did_you_mean
from viewer.files import replacing

Holder = int | None  # a unit's place in the army, or None for the army itself


class ArmyFile:
    """Corrections reach every unit that has the ability, or only the one named `unit`."""

    def __init__(self, path: Path, unit: str | None = None) -> None:
        self.path, self.army = path, load_army(path)
        self._opened, self._content = self.army, read_limited(path)
        names = [each.name for each in self.army.units]
        self._only = [place for place, name in enumerate(names) if unit and name.casefold() == unit.casefold()]
        self._only = self._only or [at for at, name in enumerate(names) if unit and match_key(name) == match_key(unit)]
        if unit is not None and not self._only:
            hint = did_you_mean(unit, names) or f" Choose from: {', '.join(names)}."
            raise InputError(f"{path}: there is no unit named '{unit}'.{hint}")

    @property
    def unit_names(self) -> list[str]:
        """Of those that `unit` names."""
        return [self.army.units[place].name for place in self._only]

    def accept(self, name: str) -> None:
        found = self._find(name)
        if not any(effects for _, _, effects in found):
            raise InputError(f"{self.path}: '{name}' is ignored, so there is no draft to accept. Write it with --set.")
        for holder, _, effects in found:
            self._replace(holder, effects, [each.model_copy(update={"draft": False}) for each in effects])

    def ignore(self, name: str) -> None:
        for holder, _, effects in self._find(name):
            self._replace(holder, effects, [])

    def ignore_drafts(self) -> None:
        for holder, _, effects in self._abilities():
            if any(each.draft for each in effects):
                self._replace(holder, effects, [])

    def set(self, texts: list[str], *, add: bool = False) -> None:
        """The effects of one ability together take the place of its present ones. With `add`, it may be a new one."""
        new: dict[tuple[Holder, str], list[Effect]] = {}
        for effect in map(effect_in, texts):
            stem, _, option = effect.name.rpartition(" (")
            found = self._named(effect.name) or self._named(option) or self._named(stem)
            if not found and add:
                found = [(holder, effect.name, []) for holder in list[Holder](self._only) or [None]]
            for holder, name, old in found or self._find(effect.name, " To add an ability, give --add."):
                whole = ability_key(name) == ability_key(effect.name)
                changes = {
                    "name": name if whole else f"{name} ({option}" if self._named(stem) == found else effect.name
                }
                # Unless it says otherwise, a leader's ability still ends with the leader.
                givers = [giver for each in old for giver in each.givers or each.models * (not each.recipients)]
                kept = {} if "givers" in effect.model_fields_set else {"givers": list(dict.fromkeys(givers))}
                new.setdefault((holder, name), []).append(effect.model_copy(update=changes | kept))
        for (holder, name), effects in new.items():
            self._replace(holder, by_ability(self._holder(holder)).get(name, []), effects)

    def save(self) -> bool:
        """Whether anything has changed."""
        if self.army == self._opened:
            return False
        self._drop_orphans()
        try:
            self._army_in(self.army.model_dump(mode="json", exclude_defaults=True))
        except InputError as error:
            fault = str(error).replace(f"{self.path}:1: ", f"{self.path}: after this change, ")
            raise InputError(f"{fault}\n{self.path} is unchanged.") from None
        if not os.access(self.path, os.W_OK):
            raise InputError(f"{self.path} is read-only. Make it writable, or correct a copy.")
        content = self._patched()
        with replacing(self.path) as scratch:
            shutil.copymode(self.path, scratch)
            scratch.write_bytes(content)
        return True

    def _drop_orphans(self) -> None:
        """An effect that held `during` one that is gone goes too."""
        before = {id(effect) for _, _, effects in held(self._opened) for effect in effects}
        remaining = [effect for _, _, effects in held(self.army) for effect in effects]
        for holder in [None, *range(len(self.army.units))]:
            effects = self._holder(holder).effects
            if orphans := [each for each in effects if id(each) in before and missing_from(remaining, each)]:
                self._replace(holder, orphans, [])

    def _patched(self) -> bytes:
        text, encoding = Text.of(self._content)
        with suppress(YAMLError, InputError, KeyError, ValueError):
            content = with_effects(text, self._opened, self.army).encode(encoding)
            if _effects(army_in(parse_document(self.path, content))[0]) == _effects(self.army):
                return content
        raise InputError(
            f"{self.path}: its layout cannot be kept, as units share text by aliases. Edit `effects` there."
        )

    def _army_in(self, data: object) -> Army:
        return validated(Army, Document(self.path, data))

    def _holder(self, holder: Holder) -> Army | Unit:
        return self.army if holder is None else self.army.units[holder]

    def _abilities(self) -> list[tuple[Holder, str, list[Effect]]]:
        places = {id(unit): place for place, unit in enumerate(self.army.units)}
        found = [(places.get(id(unit)), name, effects) for unit, name, effects in held(self.army)]
        return [each for each in found if not self._only or each[0] in self._only]

    def _named(self, name: str) -> list[tuple[Holder, str, list[Effect]]]:
        return [each for each in self._abilities() if ability_key(each[1]) == ability_key(name)]

    def _find(self, name: str, remedy: str = "") -> list[tuple[Holder, str, list[Effect]]]:
        if found := self._named(name):
            return found
        hint = did_you_mean(name, [each for _, each, _ in self._abilities()]) or " `warplan effects` lists them."
        owner = " or ".join(self.unit_names) or "the army"
        raise InputError(f"{self.path}: {owner} has no ability named '{name}'.{hint}{remedy}")

    def _replace(self, holder: Holder, old: list[Effect], new: list[Effect]) -> None:
        effects = self._holder(holder).effects
        first = effects.index(old[0]) if old else len(effects)
        changes = {"effects": [*effects[:first], *new, *(each for each in effects[first:] if each not in old)]}
        if holder is None:
            self.army = self.army.model_copy(update=changes)
        else:
            units = [it.model_copy(update=changes) if at == holder else it for at, it in enumerate(self.army.units)]
            self.army = self.army.model_copy(update={"units": units})


def effect_in(text: str) -> Effect:
    """As it would stand in a file, with or without its braces."""
    text = text.strip().removeprefix("- ")
    try:
        content = (text if text.startswith("{") or "\n" in text else f"{{{text}}}").encode(errors="replace")
        return validated(Effect, parse_document(Path("--set"), content))
    except InputError as error:
        example = "--set 'name: Deadeye, when: shooting, if: target within 12\", do: [+1 to hit, lethal hits]'"
        raise InputError(f"{str(error).replace('--set:1:', '--set:')}\nFor example: {example}") from None


def _effects(army: Army) -> list[list[str]]:
    holders: list[Army | Unit] = [army, *army.units]
    return [sorted({effect.model_dump_json() for effect in holder.effects}) for holder in holders]
