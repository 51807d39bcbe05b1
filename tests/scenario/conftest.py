from pathlib import Path

import pytest


@pytest.fixture
def sample():
    return Path(__file__).with_name("sample.yaml")


@pytest.fixture
def edited(sample, tmp_path):
    """Write the sample with one piece of its text replaced, and return the path."""

    def write(old, new):
        text, path = sample.read_text(encoding="utf-8"), tmp_path / "edited.yaml"
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")
        return path

    return write
