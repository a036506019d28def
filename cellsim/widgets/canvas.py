"""The kernel's half of the canvas. The browser's half is canvas.js.

The browser grants credit: the number of the last frame that it is willing to be sent. So no
backlog builds on a slow link, and a player that nobody sees is sent nothing.
"""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

Frame = tuple[dict[str, Any], bytes]
MAX_UPLOAD = 10_000_000  # bytes. Past 10 MiB, Jupyter's server hangs up without a word.


class Canvas(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")
    width = traitlets.Int().tag(sync=True)
    height = traitlets.Int().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)  # what the browser must say without the kernel
    touchable = traitlets.Bool().tag(sync=True)
    max_upload = traitlets.Int(MAX_UPLOAD).tag(sync=True)

    @property
    def line(self) -> ipywidgets.Widget:
        """What carries the messages, both ways.

        An anywidget that takes over two seconds to load is deaf for good. Its layout is a plain
        widget, which has no such limit.
        """
        return self.layout


class Stream:
    """Calls `produce` when a frame is wanted and may be sent.

    Widget handlers may run on another thread, and matplotlib is not thread-safe, so all work is
    handed over to the kernel's main loop. Outside a kernel it is done at once.
    """

    def __init__(self, line: ipywidgets.Widget, produce: Callable[[], Frame]) -> None:
        self._line, self._produce = line, produce
        self._sent = self._credit = 0
        self._due = 0.0
        self._wanted = False
        self._timer: asyncio.TimerHandle | None = None
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None

    def hand_over(self, work: Callable[[], object]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(work)
        else:
            work()

    def grant(self, until: int | None = None) -> None:
        """Allow frames up to this number, or else one more."""
        self._credit = max(self._credit, self._sent + 1 if until is None else until)
        self._schedule()

    def want(self, interval: float = 0) -> None:
        """Ask for a frame, so many seconds after the last one was due."""
        self._wanted = True
        self._due = max(self._due + interval, time.monotonic()) if interval else time.monotonic()
        self._schedule()

    def _schedule(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._loop and self._wanted and self._sent < self._credit:
            # Never zero: the kernel needs a few turns of its loop to hear of a Pause.
            self._timer = self._loop.call_later(
                max(self._due - time.monotonic(), 0.002), self._send
            )

    def _send(self) -> None:
        self._wanted = False
        self._sent += 1
        fields, png = self._produce()
        self._line.send({"type": "frame", "number": self._sent, **fields}, [png])
