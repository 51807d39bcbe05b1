"""From a name with options, such as `mcts:exploration=0.5` or `mine:Cautious`, to an agent or a player."""

import inspect
import os
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, get_type_hints

import pydantic

from planner.errors import InputError
from planner.spelling import did_you_mean, with_present_names

_SPEC = re.compile(r"(?P<name>[^:=]+(:[^:=]+)?)(:(?P<options>[^:=]+=.*))?")


class Entry(NamedTuple):
    home: str  # module:Class, imported on first use
    summary: str


def split_names(specs: str) -> list[str]:
    """Commas part both names and options: `a,mcts:x=1,y=2,b` is three names."""
    names: list[str] = []
    for part in map(str.strip, specs.split(",")):
        if names and re.match(r"[^:]*=", part):
            names[-1] += f"{',' if '=' in names[-1] else ':'}{part}"
        else:
            names.append(part)
    return names


def keywords(kind: type[Any], *, typed: bool = True) -> dict[str, Any]:
    """The class's keyword arguments, each as its type and its default."""
    hints = get_type_hints(kind.__init__, include_extras=True) if typed else {}
    return {
        key: (hints.get(key, Any), ... if each.default is each.empty else each.default)
        for key, each in inspect.signature(kind).parameters.items()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }


@dataclass(frozen=True)
class Registry:
    """The built-in subclasses of `base` by name, and a user's own as `module:Class`."""

    base: type
    entries: Mapping[str, Entry]
    former_options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by name
    refusals: Mapping[str, str] = field(default_factory=dict)  # for names that mean something else

    @property
    def noun(self) -> str:
        return self.base.__name__.lower()

    def make(self, spec: str) -> Any:
        name, options = self._parts(spec)
        kind = self._class(name)
        return kind(**self._checked(name, kind, with_present_names(options, self.former_options.get(name, {}))))

    def files(self, *specs: str) -> Iterator[Path]:
        """The classes' modules, and the files that their options name."""
        for name, options in map(self._parts, specs):
            module = sys.modules[self._class(name).__module__]
            values = [getattr(module, "__file__", None), *options.values()]
            yield from map(Path, filter(os.path.isfile, filter(None, values)))

    def _parts(self, spec: str) -> tuple[str, dict[str, str]]:
        if not (isinstance(spec, str) and (parts := _SPEC.fullmatch(spec.strip()))):
            raise InputError(
                f"'{spec}' names no {self.noun}. Write NAME or module:Class, and any options as NAME:key=value."
            )
        pairs = [option.partition("=") for option in parts["options"].split(",")] if parts["options"] else []
        if not all(equals for _, equals, _ in pairs):
            raise InputError(f"{self.noun} '{spec}': write each option as key=value.")
        return parts["name"], {key.strip().replace("-", "_"): value.strip() for key, _, value in pairs}

    def _class(self, name: str) -> type:
        if name in self.entries:
            return resolve_name(self.entries[name].home)  # type: ignore[no-any-return]
        if name in self.refusals:
            raise InputError(self.refusals[name])
        module, _, attribute = name.partition(":")
        if module in self.entries:
            raise InputError(f"{self.noun} '{name}': write each option as key=value.")
        if not attribute:
            choices = f" Choose from {', '.join(self.entries)}, or give your own as module:Class."
            raise InputError(f"there is no {self.noun} named '{name}'.{did_you_mean(name, self.entries) or choices}")
        return self._users_class(f"{self.noun} '{name}'", module, attribute)

    def _users_class(self, subject: str, module: str, attribute: str) -> type:
        if str(Path.cwd()) not in sys.path:  # last, so that no stray file there stands in for a library
            sys.path.append(str(Path.cwd()))
        try:
            home = import_module(module)
        except Exception as error:
            hint = " Leave out the .py." if module.endswith(".py") else ""
            raise InputError(f"{subject}: cannot import {module}: {type(error).__name__}: {error}.{hint}") from error
        kind = getattr(home, attribute, None)
        if kind is None:
            raise InputError(f"{subject}: {home.__file__} has no {attribute}.{did_you_mean(attribute, dir(home))}")
        if not (isinstance(kind, type) and issubclass(kind, self.base)) or inspect.isabstract(kind):
            raise InputError(
                f"{subject}: {attribute} must be a subclass of planner.{self.base.__name__} with a `choose` method."
            )
        return kind

    def _checked(self, name: str, kind: Any, options: dict[str, str]) -> dict[str, Any]:
        """The options, converted to the types of the class's keyword arguments."""
        fields, subject = keywords(kind, typed=bool(options)), f"{self.noun} '{name}'"
        if any(each.kind == each.VAR_KEYWORD for each in inspect.signature(kind).parameters.values()):
            others = getattr(kind, "setting_names", ()) or options  # the class checks their values itself
            fields |= {key: (str, None) for key in others if key not in fields}
        for key in sorted(options.keys() - fields.keys()):
            hint = did_you_mean(key, fields) or (f" It takes: {', '.join(fields)}." if fields else " It takes none.")
            raise InputError(f"{subject} has no option '{key}'.{hint}")
        config = pydantic.ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
        try:
            values = pydantic.create_model(name, __config__=config, **fields)(**options)
        except pydantic.ValidationError as error:
            faults = (f"{subject}, option '{fault['loc'][0]}': {fault['msg']}." for fault in error.errors())
            raise InputError("\n".join(faults)) from None
        return {key: getattr(values, key) for key in options}
