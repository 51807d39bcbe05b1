"""Machine code, kept on disk between runs.

Numba's own cache misses edits to callees and constants in other files. Here each entry point has one file for each
signature, named by a digest of all that went into it, so a file is either right or never opened.
"""

import hashlib
import logging
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import caching, compiler, runtime, serialize
from numba.core.types.containers import BaseTuple

from planner.jit.fingerprint import Reading, digest, read

_FOLDER_VARIABLE = "NUMBA_CACHE_DIR"
_FOLDER = Path(os.environ.get(_FOLDER_VARIABLE) or platformdirs.user_cache_dir("warplan")).absolute()
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_TOOLS = digest(
    [
        *(sys.version, numba.__version__, llvmlite.__version__, np.__version__),
        *(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))),
        *(repr(getattr(numba.config, name, None)) for name in ("OPT", "BOUNDSCHECK", "DEBUGINFO_DEFAULT")),
    ]
)
_first_compiled: Reading = {}


class DiskCache(caching.NullCache):  # type: ignore[misc]
    """Stands in for a dispatcher's own cache. `way` names the compiler that fills it."""

    def __init__(self, function: Callable[..., Any], way: str) -> None:
        self._function, self._way = function, way

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._path(signature, context, self._read(signature)).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != hashlib.sha256(payload).digest():
            return None
        # Only the symbols that machine code may need. Numba would load its whole compiler, a third of a warm start.
        runtime.rtsys.initialize(context)
        import_module("numba.cpython.hashing")
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        reading = self._read(signature)
        # A callee is translated once in a process, so it keeps the old value of a constant that is patched later.
        outdated = [each for each, text in reading.items() if _first_compiled.setdefault(each, text) != text]
        if outdated or result.library.has_dynamic_globals:  # the latter are addresses in this process
            return
        payload = serialize.dumps(result._reduce())
        try:
            _write(self._path(signature, result.target_context, reading), hashlib.sha256(payload).digest() + payload)
        except OSError as error:
            _warn_unwritable(error.strerror)

    def _read(self, signature: Any) -> Reading:
        return read([self._function, *_classes(signature)])

    def _path(self, signature: Any, context: Any, reading: Reading) -> Path:
        processor = context.codegen().magic_tuple()
        key = digest([_TOOLS, self._way, str(processor), *map(str, signature), *reading.values()])
        return _FOLDER / f"{self._function.__name__}-{key}.bin"


def _classes(kinds: Any) -> Iterator[type]:
    """Arguments bring code and values with them: a named tuple's methods, and an enum's members."""
    for kind in kinds:
        if hasattr(kind, "instance_class"):
            yield kind.instance_class
        if isinstance(kind, BaseTuple):
            yield from _classes(kind)


def _write(path: Path, contents: bytes) -> None:
    """All at once, since other processes may be reading or writing it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        draft.write_bytes(contents)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def _warn_unwritable(reason: str) -> None:
    logging.getLogger("warplan").warning(
        f"The compiled rules cannot be kept in {_FOLDER} ({reason}), so each run will compile them again. "
        f"Set {_FOLDER_VARIABLE} to a folder that you can write to."
    )
