import os
import shutil
import subprocess
from collections.abc import Iterator
from typing import NoReturn

import pytest

from tests.viewer.remote import RemotePlayer
from viewer.display import starting_opengl
from viewer.errors import NoDisplayError


def cannot_render(reason: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(f"CI must run the rendering tests: {reason}")
    pytest.skip(reason)


@pytest.fixture(scope="session")
def opengl() -> None:
    try:
        with starting_opengl():
            from viewer.drawing.offscreen import Offscreen

            Offscreen((8, 8)).close()
    except NoDisplayError as error:
        cannot_render(str(error))


@pytest.fixture(scope="session")
def display(opengl: None) -> Iterator[str]:
    """A private X server, so that the tests' keys and clicks never reach a real desktop."""
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        cannot_render(f"{' and '.join(missing)} not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            yield f":{number}" if number else cannot_render("Xvfb did not start")
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def remote(display: str) -> Iterator[RemotePlayer]:
    with RemotePlayer(display) as player:
        yield player
