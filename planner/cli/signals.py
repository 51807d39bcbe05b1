"""Stopping on a signal: with no traceback, and by way of the clean-up that ends solvers and removes their files."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

SIGNAL_EXIT_BASE = 128  # as shells report a signal
RESEND_SECONDS = 0.05


class _Ended(SystemExit):
    def __init__(self, number: int) -> None:
        super().__init__(SIGNAL_EXIT_BASE + number)
        self.number = number


def _end(number: int, _frame: object) -> None:
    raise _Ended(number)


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    with ExitStack() as stack:
        for ending in signal.Signals:
            if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, _end)
                stack.callback(signal.signal, ending, signal.SIG_DFL)
        try:
            with _keeping_signals():
                yield
        except KeyboardInterrupt:
            sys.exit(SIGNAL_EXIT_BASE + signal.SIGINT)


@contextmanager
def _keeping_signals() -> Iterator[None]:
    """Python drops a signal that lands in a callback from C. Pyglet and Numba make such calls; Numba may then fail."""
    resends: list[threading.Timer] = []
    dropped_signals: list[BaseException] = []
    usual_hook = sys.unraisablehook

    def resend(dropped: "sys.UnraisableHookArgs") -> None:
        if isinstance(dropped.exc_value, KeyboardInterrupt | _Ended):
            dropped_signals.append(dropped.exc_value)
            number = getattr(dropped.exc_value, "number", signal.SIGINT)
            resends.append(threading.Timer(RESEND_SECONDS, _thread.interrupt_main, [number]))
            resends[-1].start()
        else:
            usual_hook(dropped)

    sys.unraisablehook = resend
    try:
        yield
    except Exception:
        if dropped_signals:
            raise dropped_signals[0] from None
        raise
    finally:
        sys.unraisablehook = usual_hook
        for timer in resends:
            timer.cancel()
