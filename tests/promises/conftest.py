import shutil
from pathlib import Path

import pytest

from tests.cli.conftest import warplan

__all__ = ["warplan"]


@pytest.fixture(autouse=True)
def among_the_stored_files(tmp_path, monkeypatch):
    """`format-1` was written by commit 06d64cd, and must never be edited or made again."""
    shutil.copytree(Path(__file__).with_name("format-1"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
