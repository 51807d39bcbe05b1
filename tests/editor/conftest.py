from tests.cli.conftest import in_an_empty_folder, warplan
from tests.viewer.conftest import display, opengl

__all__ = ["display", "in_an_empty_folder", "opengl", "warplan"]
