"""How plain Python becomes the compiled engine. With NUMBA_DISABLE_JIT=1 the same source is interpreted."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

from planner.jit.events import on_compiling
from planner.jit.linking import PartCompiler, WholeCompiler, register_part

Function = TypeVar("Function", bound=Callable[..., Any])
COMPILING_NOTICE = "Compiling the rules engine. Each part is compiled when first needed, and is then cached."
LAYERS = (
    "mcts",
    "rules",
    "heuristics",
    "policies",
    "evaluation",
    "search",
)  # the packages with compiled code; each calls only those before it
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
PART_OPTIONS = _OPTIONS | {"pipeline_class": PartCompiler, "no_cpython_wrapper": True}


@cache
def _cache_folder(layer: str) -> str:
    """Numba's cache misses edits to callees in other files, so the folder is named after all that they could be in."""
    package = Path(__file__).parents[1]
    sources = [package / "scenario/limits.py"]
    below = LAYERS[: LAYERS.index(layer) + 1] if layer in LAYERS else LAYERS  # a test's code may call any of them
    sources += [path for name in below for path in sorted(package.glob(f"{name}/**/*.py"))]
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("warplan")
    return str(Path(root, hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]))


def jitable(function: Function) -> Function:
    """Mark a function that compiled code may call. Called from Python, it is interpreted."""
    register_part(function, function, PART_OPTIONS)
    return function


def inlined(function: Function) -> Function:
    """Like `jitable`, for a small function in an inner loop, where the call would cost more than the work."""
    register_part(function, function, PART_OPTIONS | {"forceinline": True})
    return function


def entry_point(function: Function) -> Function:
    """Mark a function that runs compiled, and without the interpreter's lock, whoever calls it."""
    layer = function.__module__.removeprefix("planner.").partition(".")[0]
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_folder(layer)
    try:
        compiled = numba.njit(cache=True, nogil=True, pipeline_class=WholeCompiler, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = users_folder

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return compiled(*arguments)

    register_part(call, function, PART_OPTIONS)
    return cast(Function, call)


@cache
def _give_notice() -> None:
    logging.getLogger("warplan").info(COMPILING_NOTICE)


on_compiling(lambda module, _: _give_notice() if module.startswith("planner.") else None)
