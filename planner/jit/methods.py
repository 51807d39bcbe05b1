"""Methods of a named tuple that compiled code can call, so that one search runs compiled or interpreted."""

from functools import wraps
from typing import Any

from numba.core.types.containers import BaseNamedTuple
from numba.extending import overload_method

from planner.jit.decorators import PART_OPTIONS
from planner.jit.fingerprint import note_compiled

_methods: dict[str, dict[type, Any]] = {}  # by name and class: Numba heeds only one overload of a name


def let_compiled_code_call(kind: type, name: str) -> None:
    """Compiled code then takes that name for the method on every named tuple, so none may have it as a field."""
    method = getattr(kind, name)
    note_compiled(method)
    by_class = _methods.setdefault(name, {})
    by_class[kind] = method
    if len(by_class) > 1:
        return

    @wraps(method)  # Numba reads the signature
    def implementation(instance: Any, *_: Any) -> Any:
        return by_class.get(instance.instance_class)

    overload_method(BaseNamedTuple, name, jit_options=PART_OPTIONS, strict=False)(implementation)
