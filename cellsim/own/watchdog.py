"""Ending a pupil's endless loop.

While their code runs, a signal's handler looks in every few milliseconds, and weighs the processor
time and the memory that the call has used. Near a limit, it starts noting which lines still run.
Past it, it raises Endless, which names the outermost loop that was still turning.
"""

import signal
import sys
import threading
import traceback
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic, process_time
from types import FrameType
from typing import Any

if sys.platform == "emscripten":
    from cellsim.own.browser_ticks import memory as memory
    from cellsim.own.browser_ticks import tick
else:
    from cellsim.own.ticks import memory as memory
    from cellsim.own.ticks import tick

_SIGNAL = signal.SIGABRT  # One that Windows has too. It is only ever simulated.
_NEAR = 0.85  # of a limit
_LIBRARIES = {
    "cellsim",
    "site_kernel",
    "pyodide",
    "pyodide_kernel",
    "numpy",
    "scipy",
    "matplotlib",
    "IPython",
    *sys.stdlib_module_names,
}


@dataclass(frozen=True)
class Limits:
    seconds: float  # of processor time, so that a busy machine fails no right answer
    megabytes: float
    clock_seconds: float = 30  # for a loop that sleeps
    run_seconds: float = 600  # of processor time, however many steps are done in it


class Endless(BaseException):
    """Not an Exception, so that the pupil's `except Exception` lets it through."""

    def __init__(self, loop: tuple[FrameType, int] | None, out_of_memory: bool) -> None:
        self.loop, self.out_of_memory = loop, out_of_memory


def is_theirs(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES


def _is_loading(frame: FrameType) -> bool:
    is_download = frame.f_globals.get("__name__") == "site_kernel"
    return is_download or frame.f_code.co_name == "_load_unlocked"


class _Watch:
    def __init__(self, limits: Limits, caller: FrameType) -> None:
        self._limits, self._caller = limits, caller
        self._last: tuple[float, float, int] | None = None  # the meters, when last read
        self._work = self._clock = self._all_work = self._weight = 0.0
        self._first_lines: dict[FrameType, int] = {}  # of those that each frame still runs
        self._overrun: tuple[tuple[FrameType, int] | None, bool] | None = None

    def restart_the_clocks(self) -> None:
        self._work = self._clock = 0

    def _add_up(self, stack: list[FrameType]) -> None:
        """What has been used since the last look, but for loading a library, which is no loop."""
        last, self._last = self._last, (process_time(), monotonic(), memory())
        if last and not any(map(_is_loading, stack)):
            work, clock, weight = (a - b for a, b in zip(self._last, last))
            self._work += work
            self._all_work += work
            self._clock += clock
            self._weight += weight

    def look_in(self, frame: FrameType) -> None:
        stack = [each for each, _line in traceback.walk_stack(frame)]
        stack = stack[: stack.index(self._caller)] if self._caller in stack else []
        if any(each.f_code.co_name in ("look_in", "watching") for each in stack):
            return  # The watchdog itself was interrupted.
        self._add_up(stack)
        time_used = max(
            self._work / self._limits.seconds,
            self._clock / self._limits.clock_seconds,
            self._all_work / self._limits.run_seconds,
        )
        memory_used = self._weight / 1e6 / self._limits.megabytes
        theirs = [each for each in reversed(stack) if is_theirs(each)]
        if max(time_used, memory_used) > 1 and stack:
            self._overrun = self._overrun or (self._loop(theirs), memory_used > 1)
            raise self._endless()
        if time_used > _NEAR or memory_used > _NEAR / 2:  # Memory can double at each turn.
            sys.settrace(lambda *_event: None)
            for each in theirs:
                each.f_trace = self._note_line

    def _endless(self) -> Endless:
        assert self._overrun
        error = Endless(*self._overrun)
        weakref.finalize(error, self._insist).atexit = False
        return error

    def _insist(self) -> None:
        """A bare `except:` has swallowed the error. Raise it again, at the line that follows."""
        if self in _watches:
            sys.settrace(lambda *_event: None)
            for frame, _line in traceback.walk_stack(sys._getframe()):
                if frame is self._caller:
                    break
                if is_theirs(frame):
                    frame.f_trace = self._raise_again

    def _raise_again(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise self._endless()
        return self._raise_again

    def _note_line(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            line = frame.f_lineno
            self._first_lines[frame] = min(line, self._first_lines.get(frame, line))
        return self._note_line

    def _loop(self, theirs: list[FrameType]) -> tuple[FrameType, int] | None:
        """The first line that still runs, in the outermost function that is not merely waiting."""
        for frame in theirs:
            if frame in self._first_lines:
                return frame, self._first_lines[frame]
        return (theirs[-1], theirs[-1].f_lineno) if theirs else None


_watches: list[_Watch] = []


def _on_signal(_signal: int, frame: FrameType | None) -> None:
    if _watches and frame:
        _watches[-1].look_in(frame)


def made_progress() -> None:
    """A step is done, so its limits on time count from now. Memory counts over the whole run."""
    if _watches:
        _watches[-1].restart_the_clocks()


@contextmanager
def watching(limits: Limits, caller: FrameType) -> Iterator[None]:
    """Raise Endless in what `caller` calls, past the limits. Only the main thread hears signals."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    if signal.getsignal(_SIGNAL) is not _on_signal:
        signal.signal(_SIGNAL, _on_signal)
    tracer = sys.gettrace()
    _watches.append(_Watch(limits, caller))
    try:
        tick(_SIGNAL, True)
        yield
    finally:
        _watches.pop()
        tick(_SIGNAL, bool(_watches))
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)
