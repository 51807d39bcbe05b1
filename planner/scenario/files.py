"""Scenario and army files: loading, with errors that name the line, and saving."""

import io
import logging
import os
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from planner import arguments
from planner.errors import InputError
from planner.scenario import limits
from planner.scenario.checks.consistency import Place
from planner.scenario.checks.unmodelled import army_warnings
from planner.scenario.reading.document import Document, read_document
from planner.scenario.schema import Army, Rules, Scenario, Side
from planner.spelling import did_you_mean
from viewer.files import write_text

log = logging.getLogger("warplan")
Model = TypeVar("Model", bound=BaseModel)
ERRORS_SHOWN = 8
MOST_WARNINGS = 8  # more are summed up: a real army has dozens of abilities that are not modelled
IMPORT_FIRST = "If this is a list as it was exported, `warplan import` it first."
MISTAKEN_FILES = {  # by the ending of a file that cannot be read
    **dict.fromkeys((".txt", ".ros", ".rosz"), IMPORT_FIRST),
    ".json": f"If this is a replay, `warplan watch` plays it. {IMPORT_FIRST}",
}
OF_SEVERAL_LINES = {"sides", "units", "models", "toughness", "profiles", "awards", "effects", "imported"}  # by a key
CAUSES = {  # in place of Pydantic's wording
    "missing": "missing. Add it.",
    "model_type": "expected `key: value` pairs here. Check the indentation.",
    "list_type": "should be a list, in square brackets or as lines that start with a dash",
    "string_type": "should be text; put it in quotes if it has a colon or brackets",
    "int_parsing": "should be a whole number",
    "float_parsing": "should be a number, such as 6 or 6.5",
    "bool_parsing": "should be true or false",
}


def bundled_scenarios() -> dict[str, Path]:
    folder = Path(str(resources.files("planner.problems")))
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def load_scenario(source: str | Path) -> Scenario:
    """Read a scenario file, or a bundled scenario by its name. Unmodelled abilities are logged as warnings."""
    scenario, warnings = read_scenario(arguments.path("source", source))
    if len(warnings) > MOST_WARNINGS:
        misspelt = [warning for warning in warnings if warning.endswith("?")][:MOST_WARNINGS]
        rest = f"{len(warnings) - len(misspelt)} {'other ' if misspelt else ''}abilities or keywords have no effect"
        warnings = [*misspelt, f"{source}: {rest}, as the rules don't model them. `warplan check` names each."]
    for warning in warnings:
        log.warning("%s", warning)
    return scenario


def read_scenario(source: str | Path) -> tuple[Scenario, list[str]]:
    """The scenario, and each warning about it once."""
    document = _read(find_scenario(Path(source)))
    if _is_army(document):
        raise InputError(f"{document.path}:1: this is an army file. `warplan generate --armies` puts two on a table.")
    _include_armies(document)
    scenario = validated(Scenario, document)
    return scenario, _warnings(document, {("sides", s): side for s, side in enumerate(scenario.sides)}, scenario.rules)


def load_army(path: Path) -> Army:
    return read_army(path)[0]


def read_army(path: Path) -> tuple[Army, list[str]]:
    """Read an army that is yet to be deployed, so its units need no `at`. Its name is by default the file's."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own test raises if the name is too long)
        raise InputError(f"{path}: no such army file. `warplan import` makes one from a list.")
    return army_in(_read(path))


def army_in(document: Document) -> tuple[Army, list[str]]:
    path = document.path
    if "sides" in document.data:
        raise InputError(f"{path}:1: this is a scenario. Give an army file, which has `units` at the top.")
    units = document.data.get("units")
    for unit in units if isinstance(units, list) else []:
        if isinstance(unit, dict):
            unit |= {"at": (0, 0), "reserve": None, "embarked": None, "status": None}
    army = validated(Army, document)
    warnings = _warnings(document, {(): army}, "tournament")
    return army.model_copy(update={"name": army.name or path.stem}), warnings


def is_army_file(source: str | Path) -> bool:
    return _is_army(_read(find_scenario(Path(source))))


def _read(path: Path) -> Document:
    """A file of another kind is sent to the command that takes it."""
    try:
        document = read_document(path)
    except InputError as error:
        raise InputError(f"{error}\n{MISTAKEN_FILES.get(path.suffix.lower(), '')}".strip()) from None
    if "steps" in document.data:
        raise InputError(f"{path}:1: this is a replay. `warplan watch` plays it, and `position` makes it a scenario.")
    if "roster" in document.data:
        raise InputError(f"{path}:1: this is a list as it was exported. `warplan import` it first.")
    return document


def _is_army(document: Document) -> bool:
    return "units" in document.data and "sides" not in document.data


def _warnings(document: Document, armies: Mapping[Place, Army | Side], rules: Rules) -> list[str]:
    places: dict[str, Place] = {}
    for place, army in armies.items():
        for below, warning in army_warnings(army, rules):
            places.setdefault(warning, place + below)
    return [f"{document.where(place)}: {warning}" for warning, place in places.items()]


def save_scenario(scenario: Scenario, path: str | Path) -> None:
    write_text(arguments.path("path", path), scenario_text(checked_scenario(scenario)))


def checked_scenario(scenario: Scenario) -> Scenario:
    """Pydantic checks nothing in a `model_copy`, or in a list that is changed, and compiled code trusts its input."""
    arguments.instance("scenario", scenario, Scenario, 'a Scenario, such as load_scenario("crossroads")')
    checked = scenario_from(_as_data(scenario))
    return scenario if checked == scenario else checked


def scenario_from(data: object) -> Scenario:
    return _validated(Scenario, data, _attribute_path)


def _as_data(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return {key: _as_data(each) for key, each in vars(value).items()}
    if isinstance(value, dict):
        return {key: _as_data(each) for key, each in value.items()}
    return [_as_data(each) for each in value] if type(value) in (list, tuple) else value


def _attribute_path(place: Place) -> str:
    return "scenario" + "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place[:-1])


def scenario_text(scenario: Scenario) -> str:
    return yaml_text(scenario.model_dump(mode="json", exclude_defaults=True))


def yaml_text(data: dict[str, Any]) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.width = 400
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_styled(data), text)
    return text.getvalue()


def _styled(value: Any, key: str | None = None) -> Any:
    """Lay values out as a person would: a weapon, an effect, a polygon or a list of words takes one line."""
    styled: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        if key == "effects":  # one phrase needs no brackets
            value = {
                each: item[0] if isinstance(item, list) and len(item) == 1 else item for each, item in value.items()
            }
        styled = CommentedMap({each: _styled(item, each) for each, item in value.items()})
        one_line = key == "effects" or not (key in ("imported", "ignored", "partly") or value.keys() & OF_SEVERAL_LINES)
    elif isinstance(value, list):
        styled = CommentedSeq(_styled(item, key) for item in value)
        one_line = not any(isinstance(item, dict) for item in value)
    else:
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if one_line:
        styled.fa.set_flow_style()
    return styled


def find_scenario(path: Path) -> Path:
    bundled = bundled_scenarios()
    if str(path).lower() in bundled and not path.is_file():
        return bundled[str(path).lower()]
    if not os.path.exists(path):  # noqa: PTH110 (Path's own test raises if the name is too long)
        hint = did_you_mean(str(path), bundled) or f" The bundled ones are: {', '.join(bundled)}."
        raise InputError(f"{path}: no such file or bundled scenario.{hint}")
    return path


def _include_armies(document: Document) -> None:
    sides = document.data.get("sides")
    for index, side in enumerate(sides[: limits.SIDES] if isinstance(sides, list) else []):
        if not (isinstance(side, dict) and isinstance(side.get("army"), str)):
            continue
        where, path = document.where(("sides", index, "army")), document.path.parent / side["army"]
        if side.get("units") is not None:
            raise InputError(f"{where}: a side has `army` or `units`, not both. Remove one.")
        if not os.path.isfile(path):  # noqa: PTH113 (Path's own test raises if the name is too long)
            raise InputError(f"{where}: there is no army file {path}. Give its path from this file's folder.")
        army = _read(path)
        included, own = validated(Army, army), side.get("effects") or []
        side["units"], side["effects"] = included.units, own + included.effects if isinstance(own, list) else own
        for place, line in army.lines.items():
            if place[:1] == ("units",):
                document.lines["sides", index, *place] = line
            elif place[:1] == ("effects",) and place[1:] and isinstance(own, list):  # they follow the side's own
                document.lines["sides", index, "effects", len(own) + int(place[1]), *place[2:]] = line


def validated(model: type[Model], document: Document) -> Model:
    return _validated(model, document.data, document.where)


def _validated(model: type[Model], data: Any, where: Callable[[Place], str]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        messages = list(dict.fromkeys(_message(fault, where) for fault in error.errors()))
        if len(messages) > ERRORS_SHOWN:
            messages[ERRORS_SHOWN:] = [f"and {len(messages) - ERRORS_SHOWN} more"]
        raise InputError("\n".join(messages)) from None


def _message(fault: ErrorDetails, where: Callable[[Place], str]) -> str:
    place = (*fault["loc"], *fault.get("ctx", {}).get("below", ()))
    key = next((part for part in reversed(place) if isinstance(part, str)), "file")
    return f"{where(place)}: {key}: {_cause(fault, in_a_list=place[-1:] != (key,))}"


def _cause(fault: ErrorDetails, *, in_a_list: bool) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    if kind == "tuple_type" or context.get("field_type") == "Tuple" or (kind == "missing" and in_a_list):
        return "a point needs two numbers, such as [10, 5] or [10.5, 5]."
    if kind == "too_long":
        return f"has {context['actual_length'] or 'too many'} entries, and the limit is {context['max_length']}."
    if kind == "too_short":
        return f"has {context['actual_length']} entries, and needs at least {context['min_length']}."
    cause = CAUSES.get(kind) or fault["msg"].removeprefix("Value error, ").replace("Input should", "should")
    return cause + (f" (found '{fault['input'][:40]}')" if isinstance(fault["input"], str) else "")
