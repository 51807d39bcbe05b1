import pytest

from tests.jit.toy import Toy


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
