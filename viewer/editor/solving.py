"""Following the solver. Its progress and its answer always belong to the position as it stands."""

from viewer.editor.callbacks import Answer, Failure, Progress
from viewer.editor.state import Editor, Notice, Plan
from viewer.timeline import Timeline


def start(editor: Editor) -> None:
    if not editor.progress:
        editor.solver.start(editor.position)
        editor.progress, editor.notice = Progress("Starting the solver"), None


def cancel(editor: Editor) -> None:
    forget(editor)
    editor.notice = Notice("Solving cancelled")


def forget(editor: Editor) -> None:
    if editor.progress:
        editor.solver.cancel()
    editor.progress = editor.plan = None


def follow(editor: Editor) -> bool:
    """Whether a plan has just arrived."""
    match editor.solver.poll() if editor.progress else None:
        case Progress() as progress:
            editor.progress = progress
        case Failure(cause):
            editor.progress, editor.notice = None, Notice("No plan", cause, warning=True)
        case Answer(replay, verdict):
            editor.progress, editor.plan = None, Plan(Timeline(replay), verdict)
            return True
    return False
