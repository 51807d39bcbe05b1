"""Stopping on a signal: with no traceback, and by way of the clean-up that ends solvers and removes their files."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

SIGNAL_EXIT_BASE = 128  # as shells report a signal
RESEND_SECONDS = 0.05


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    with ExitStack() as stack:
        for ending in signal.Signals:
            if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, lambda number, _: sys.exit(SIGNAL_EXIT_BASE + number))
                stack.callback(signal.signal, ending, signal.SIG_DFL)
        try:
            with _keeping_ctrl_c():
                yield
        except KeyboardInterrupt:
            sys.exit(SIGNAL_EXIT_BASE + signal.SIGINT)


@contextmanager
def _keeping_ctrl_c() -> Iterator[None]:
    """Python drops a Ctrl-C that lands in a callback from C. Numba's compiler makes such calls, and may then fail."""
    resends: list[threading.Timer] = []
    usual_hook = sys.unraisablehook

    def resend(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            resends.append(threading.Timer(RESEND_SECONDS, _thread.interrupt_main))
            resends[-1].start()
        else:
            usual_hook(dropped)

    sys.unraisablehook = resend
    try:
        yield
    except Exception:
        if resends:
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = usual_hook
        for timer in resends:
            timer.cancel()
