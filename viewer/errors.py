"""What can go wrong in the viewer. Every message is written to be shown to the user as it is."""


class ReplayError(Exception):
    """A replay cannot be read, or cannot be exported as asked."""


class NoDisplayError(Exception):
    """There is no screen to open a window on, or no OpenGL to draw with."""


class NoEncoderError(Exception):
    """There is no ffmpeg to write a film with, or it failed."""


class NoScreenError(NoDisplayError):
    """There is no screen, though an export may still work."""
