"""What the watchdog needs of an ordinary Python. `browser_ticks` gives the same in a browser."""

import _thread
import threading
import time
from functools import cache

import psutil

_ticking = threading.Event()


def tick(signal: int, on: bool) -> None:
    """Start or stop calling the signal's handler every few milliseconds, even on Windows."""
    _start_ticker(signal)
    _ticking.set() if on else _ticking.clear()


def memory() -> int:
    return int(psutil.Process().memory_info().rss)


@cache
def _start_ticker(signal: int) -> None:
    def tick_for_ever() -> None:
        while _ticking.wait():
            time.sleep(0.003)
            _thread.interrupt_main(signal)  # type: ignore[arg-type]

    threading.Thread(target=tick_for_ever, daemon=True).start()
