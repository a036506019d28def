"""What Ctrl-C, or a notebook's Interrupt button, does within a block."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


def allowed() -> AbstractContextManager[None]:
    """It raises KeyboardInterrupt, even between cells, where the kernel ignores it."""
    return _handled_by(signal.default_int_handler, [signal.SIGINT])


def ignored() -> AbstractContextManager[None]:
    """So is the closing of the terminal."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has them all.
    return _handled_by(signal.SIG_IGN, [each for each in signal.Signals if each.name in names])


@contextmanager
def _handled_by(
    handler: Callable[..., Any] | signal.Handlers, signals: list[int]
) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # No other gets signals.
        yield
        return
    previous = {each: signal.getsignal(each) for each in signals}
    try:
        for each in signals:
            signal.signal(each, handler)
        yield
    finally:
        for each in signals:
            signal.signal(each, previous[each])
