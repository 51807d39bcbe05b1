import pytest

from planner.scenario import dataset
from tests.cli.conftest import in_an_empty_folder, warplan

__all__ = ["in_an_empty_folder", "warplan"]


@pytest.fixture
def no_dataset(monkeypatch):
    monkeypatch.setattr(dataset, "installed", lambda: False)
