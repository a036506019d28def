"""What the watchdog needs of an ordinary Python. `browser_ticks` gives the same in a browser."""

import _thread
import itertools
import signal as signals
import sys
import threading
import time
from functools import cache

import psutil

_ticking = threading.Event()
_TICKS_TO_A_WAKING = 100


def tick(signal: int, on: bool) -> None:
    """Start or stop calling the signal's handler every few milliseconds, even on Windows."""
    _start_ticker(signal)
    _ticking.set() if on else _ticking.clear()


def memory() -> int:
    return int(psutil.Process().memory_info().rss)


@cache
def _start_ticker(signal: int) -> None:
    def tick_for_ever() -> None:
        for count in itertools.count(1):
            _ticking.wait()
            time.sleep(0.003)
            _thread.interrupt_main(signal)  # type: ignore[arg-type]
            if sys.platform != "win32" and count % _TICKS_TO_A_WAKING == 0:
                signals.pthread_kill(threading.main_thread().ident or 0, signals.SIGURG)

    if sys.platform != "win32":  # A long sleep hears only a real signal. This one is harmless.
        signals.signal(signals.SIGURG, lambda _signal, _frame: None)
    threading.Thread(target=tick_for_ever, daemon=True).start()
