"""What a cell shows on the site, where each piece is a message that the page must lay out.

A page freezes under endless output. So text is sent by whole lines, and in batches once there is
much of it; a cell's output is cut short; and at last the cell is stopped.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

import site_start

from cellsim.language import _

_ONE_BY_ONE, _MOST_SHOWN, _MOST_HIDDEN = 100, 2000, 200_000  # lines, to one run of a cell
_LETTERS_A_LINE = 200  # A longer line counts as several.
_LINES_A_PICTURE = 10
_BATCH_SECONDS = 0.25
Send = Callable[[str], object]


class _Output:
    def __init__(self, send_notice: Send) -> None:
        self._send_notice = send_notice
        self._lines = self._before = 0.0  # with the last piece, and without it
        self._held: list[str] = []  # text that is not yet sent
        self._send, self._sent_at = send_notice, 0.0  # where that text will go
        self._is_in_a_cell = self._will_rest = False

    def set_in_a_cell(self, is_in_a_cell: bool, *_cell: object) -> None:
        self.flush()
        self._lines, self._is_in_a_cell = 0, is_in_a_cell

    def write(self, send: Send, text: str) -> int:
        if send != self._send:
            self.flush()
            self._send = send
        is_redrawn = text.startswith("\r")  # as a progress bar is
        if self._allows(0 if is_redrawn else text.count("\n") + len(text) / _LETTERS_A_LINE):
            kept = "".join(text.splitlines(keepends=True)[:_MOST_SHOWN])
            self._held.append(kept[: _MOST_SHOWN * _LETTERS_A_LINE])
            is_due = monotonic() > self._sent_at + _BATCH_SECONDS
            if is_due or ("\n" in text and self._lines < _ONE_BY_ONE):
                self.flush()
        self._act_on_limits()
        return len(text)

    def show(self, display: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        if self._allows(_LINES_A_PICTURE):
            self.flush()
            display(*arguments, **keywords)
        self._act_on_limits()

    def flush(self) -> None:
        if self._held:
            text, self._held, self._sent_at = "".join(self._held), [], monotonic()
            self._send(text)

    def _allows(self, lines: float) -> bool:
        self._before, self._lines = self._lines, self._lines + lines
        if not self._will_rest:
            self._will_rest = True
            asyncio.get_event_loop().call_soon(self._rest)
        return self._before < _MOST_SHOWN

    def _act_on_limits(self) -> None:
        if self._before < _MOST_SHOWN <= self._lines:
            self.flush()
            self._send_notice(f"\n{_('[Too much output: the rest is not shown.]')}\n")
        if self._before < _MOST_HIDDEN <= self._lines:
            site_start.flooded()
            raise KeyboardInterrupt

    def _rest(self) -> None:
        """Python has nothing to do. What a slider's next move shows will be counted afresh."""
        self._will_rest = False
        self.flush()
        if not self._is_in_a_cell:
            self._lines = 0


def limit(kernel: Any) -> None:
    output, shell = _Output(kernel.stdout_stream.write), kernel.ipython_shell
    shell.events.register("pre_run_cell", partial(output.set_in_a_cell, True))
    shell.events.register("post_run_cell", partial(output.set_in_a_cell, False))
    for stream in (kernel.stdout_stream, kernel.stderr_stream):
        stream.write, stream.flush = partial(output.write, stream.write), output.flush
    shell.display_pub.publish = partial(output.show, shell.display_pub.publish)
    shell.display_pub.clear_output = partial(output.show, shell.display_pub.clear_output)
