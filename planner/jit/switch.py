"""Tables of functions for compiled code, which cannot keep functions in a list."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from planner.jit.decorators import jitable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def switch(
    name: str, cases: Mapping[Any, Callable[Arguments, Result]]
) -> Callable[Concatenate[int, Arguments], Result]:
    """A function that takes one of the integer keys, and hands its other arguments to that key's function."""
    keys = defaultdict(list)
    for key, function in cases.items():
        keys[function].append(int(key))
    arguments = ", ".join(signature(next(iter(keys))).parameters)
    lines = [f"def {name}(key, {arguments}):"]
    for number, its_keys in enumerate(keys.values(), 1):
        test = "" if number == len(keys) else f"if {' or '.join(f'key == {key}' for key in its_keys)}: "
        lines.append(f"    {test}return case{number}({arguments})")
    scope: dict[str, Any] = {"__name__": __name__} | {f"case{number}": each for number, each in enumerate(keys, 1)}
    exec("\n".join(lines), scope)
    return cast(Callable[Concatenate[int, Arguments], Result], jitable(scope[name]))
