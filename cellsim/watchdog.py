"""Ending a pupil's endless loop by tracing it, since a browser has no thread or signal."""

import dis
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any

_LIBRARIES = {"cellsim", "numpy", "scipy", "matplotlib", "IPython", *sys.stdlib_module_names}
_LOOK_EVERY = 0.001  # seconds
_WEIGH_AFTER = 0.02  # Counting memory slows every allocation, so quick calls are spared it.


class Endless(BaseException):
    """Not an Exception, so that the pupil's `except Exception` lets it through."""

    def __init__(self, watch: "_Watch", frame: FrameType, out_of_memory: bool) -> None:
        self.seconds, self.out_of_memory = watch.seconds, out_of_memory
        self._watch, self._frame = watch, frame

    def __del__(self) -> None:
        # Python stops tracing once a tracer raises. If a bare `except` swallowed this, go on.
        if self._watch.is_on:
            sys.settrace(self._watch.on_call)
            frame: FrameType | None = self._frame
            while frame:
                frame.f_trace = frame.f_trace or self._watch.on_call(frame, "call", None)
                frame = frame.f_back if frame.f_back is not self._watch.caller else None


class _Watch:
    def __init__(self, seconds: float, megabytes: float, caller: FrameType) -> None:
        self.seconds, self.caller, self.is_on = seconds, caller, True
        self._bytes, self._start = megabytes * 1e6, monotonic()
        self._next_look = self._start + _WEIGH_AFTER
        self._weighs, self._weight_before = False, _weight()

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_code.co_name == "<module>":  # An import may be slow and heavy, and is no loop.
            self._start, self._weight_before = monotonic(), _weight()
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        return None if package in _LIBRARIES else self.on_line

    def on_line(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if (now := monotonic()) > self._next_look:
            if not tracemalloc.is_tracing():
                tracemalloc.start()
                self._weighs = True
            too_heavy = _weight() - self._weight_before > self._bytes
            if too_heavy or now > self._start + self.seconds:
                raise Endless(self, frame, too_heavy)
            self._next_look = now + _LOOK_EVERY
        return self.on_line

    def stop(self) -> None:
        self.is_on = False
        if self._weighs:
            tracemalloc.stop()


def _weight() -> int:
    return tracemalloc.get_traced_memory()[0] + tracemalloc.get_tracemalloc_memory()


@contextmanager
def watching(seconds: float, megabytes: float) -> Iterator[None]:
    """Raise Endless within the pupil's code, once it has taken so long or so much memory."""
    watch, previous = _Watch(seconds, megabytes, sys._getframe(2)), sys.gettrace()
    sys.settrace(watch.on_call)
    try:
        yield
    finally:
        watch.stop()
        sys.settrace(previous)


def may_never_end(function: Callable[..., Any]) -> bool:
    """Whether a `while` is in the function, or in another of the pupil's that it names."""
    waiting, seen = [function], set()
    while waiting:
        each = waiting.pop()
        each = getattr(each, "func", each)  # what a partial calls
        code, names = getattr(each, "__code__", None), getattr(each, "__globals__", {})
        if not code or code in seen or str(names.get("__name__")).partition(".")[0] in _LIBRARIES:
            continue
        seen.add(code)
        if any(map(_has_while, _nested(code))):
            return True
        named = [names.get(name) for inner in _nested(code) for name in inner.co_names]
        waiting += [other for other in named if callable(other)]
    return False


def _nested(code: CodeType) -> list[CodeType]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [code, *(deeper for each in inner for deeper in _nested(each))]


@lru_cache(maxsize=256)
def _has_while(code: CodeType) -> bool:
    """A jump back to anything but the head of a `for`."""
    steps = list(dis.get_instructions(code))
    heads = {step.offset for step in steps if step.opname == "FOR_ITER"}
    heads |= {
        a.offset
        for a, b in zip(steps, steps[1:])
        if a.opname == "EXTENDED_ARG" and b.offset in heads
    }
    return any("BACKWARD" in step.opname and step.argval not in heads for step in steps)
