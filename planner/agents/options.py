"""The options of the built-in agents, read from their classes and settings."""

from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from planner.agents.registry import make_agent
from planner.mcts.settings import CommonSettings
from planner.naming import keywords

FOR_PYTHON_ONLY = {"evaluate"}  # a function cannot be written in an agent's name


class Option(NamedTuple):
    name: str
    default: str
    description: str
    choices: tuple[str, ...]


def options_of(name: str) -> list[Option]:
    """Its keyword arguments, and then the settings that it hands to its search."""
    agent = make_agent(name)
    options = [
        _option(key, FieldInfo.from_annotation(hint), default)
        for key, (hint, default) in keywords(type(agent)).items()
        if key not in FOR_PYTHON_ONLY
    ]
    settings = getattr(agent, "settings", None)
    if isinstance(settings, CommonSettings):
        fields, own = type(settings).model_fields, {option.name for option in options}
        keys = [key for key in agent.setting_names or fields if key not in own]
        options += [_option(key, fields[key], getattr(settings, key)) for key in keys]
    return options


def _option(name: str, field: FieldInfo, default: Any) -> Option:
    choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    return Option(name, "" if default is None else str(default).lower(), field.description or "", choices)
