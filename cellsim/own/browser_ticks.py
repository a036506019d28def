"""What the watchdog needs of a Python that runs in a browser, where there is no thread."""

import sys

import pyodide_js


def tick(signal: int, on: bool) -> None:
    """Start or stop calling the signal's handler every few milliseconds.

    Only the course's site has the means. In any other Pyodide, loops have no limit.
    """
    if site := sys.modules.get("site_start"):
        site.signals.tick = int(signal) if on else 0


def memory() -> int:
    """The size of Python's heap, which grows when it is full and never shrinks."""
    return int(pyodide_js._module.HEAP8.length)
