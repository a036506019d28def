"""What Ctrl-C, or a notebook's Interrupt button, does within a block."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any


def allowed() -> AbstractContextManager[None]:
    """It raises KeyboardInterrupt, even between cells, where the kernel ignores it."""
    return _handled_by(signal.default_int_handler)


def ignored() -> AbstractContextManager[None]:
    return _handled_by(signal.SIG_IGN)


@contextmanager
def _handled_by(handler: Callable[..., Any] | signal.Handlers) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # No other gets signals.
        yield
        return
    previous = signal.getsignal(signal.SIGINT)
    try:
        signal.signal(signal.SIGINT, handler)
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
