"""Opening the editor."""

from viewer.display import starting_opengl
from viewer.editor.state import Editor


def open_editor(editor: Editor) -> None:
    """Return when the user closes the window."""
    with starting_opengl():
        from viewer.editor.window import EditorWindow

        window = EditorWindow(editor)
    try:
        window.run()
    finally:
        window.close()
