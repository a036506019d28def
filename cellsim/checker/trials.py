"""Calling a pupil's function on some cases, and recording all that it did."""

import time
import traceback
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, TextIO, cast

import numpy as np

from cellsim.language import _
from cellsim.own import Function, Printed, Unusable, calls, warnings_in_one_line
from cellsim.own.watchdog import Endless

Case = tuple[Any, ...]
_ALL_SECONDS = 30  # of processor time, for all of an exercise's cases


@dataclass(frozen=True)
class Trial:
    function: Function
    case: Case
    expected: Any
    got: Any
    error: BaseException | None
    changed: bool  # whether the function altered what it was given
    given: Case  # the very objects that it was given
    printed: str = ""
    is_strict: bool = False  # see `same`

    @property
    def passed(self) -> bool:
        return (
            self.error is None
            and not self.changed
            and same(self.got, self.expected, self.is_strict)
        )


def trial(function: Function, case: Case, expected: object) -> Trial:
    given, got, error, printed = deepcopy(case), None, None, cast(TextIO, Printed())
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings_in_one_line(),
        ):
            got = calls.run(lambda: function(*given), calls.CHECK_LIMITS)
    except KeyboardInterrupt:
        raise
    except BaseException as raised:  # exit() too
        error = raised
    if isinstance(error, Endless):  # Whatever the loop heaped up must not outlive it.
        _free_variables(error)
        return Trial(function, case, expected, None, error, False, case, str(printed))
    changed = any(
        isinstance(a, list | set | dict | np.ndarray) and not same(a, b)
        for a, b in zip(case, given)
    )
    return Trial(function, case, expected, got, error, changed, given, str(printed))


def _free_variables(error: BaseException) -> None:
    traceback.clear_frames(error.__traceback__)
    for frame, _line in traceback.walk_tb(error.__traceback__):
        frame.f_locals  # noqa: B018 (Reading it empties the copy that tracing made.)


def shown(done: Sequence[Trial]) -> Trial:
    """The failure that a verdict shows, of which its advice must be true."""
    return next(each for each in done if not each.passed)


def trials(function: Function, examples: Iterable[tuple[Case, object]]) -> list[Trial]:
    """A trial for each case and its expected result; or only the one that time ran out on."""
    done: list[Trial] = []
    for case, expected in examples:
        done.append(trial(function, case, expected))
        if isinstance(done[-1].error, Endless):
            return done[-1:]
        if len(done) == 1:  # It may have loaded a library.
            deadline = time.process_time() + _ALL_SECONDS
        elif time.process_time() > deadline:
            words = _("The cases take over {n} seconds in all. Is some work done many times over?")
            return [replace(done[-1], error=Unusable(words.format(n=_ALL_SECONDS)))]
    return done


def numbers(value: object) -> np.typing.NDArray[np.float64] | None:
    """The value as an array, if it is made of numbers or booleans in a regular shape."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # fractions, or very large integers
            array = np.asarray(array + 0)
        return array.astype(float) if array.dtype.kind in "biufO" else None
    except Exception:  # A pupil's object may do anything when it is looked at.
        return None


def same(got: Any, expected: Any, is_strict: bool = False) -> bool:
    """Whether two answers agree, be they lists or arrays, and ints, floats or booleans.

    Numbers may differ by enough to let 3.14159 stand for π. If `is_strict`, as where the answers
    may be of any size, they must also agree to four digits.
    """
    a, b = numbers(got), numbers(expected)
    try:
        if type(got) is int and type(expected) is int:
            return got == expected
        if a is not None and b is not None:
            is_near = a.shape == b.shape and np.allclose(a, b, rtol=1e-12, atol=2e-5)
            return is_near and (not is_strict or np.allclose(a, b, rtol=1e-4, atol=1e-12))
        if isinstance(expected, set):
            return bool(got == expected)
        if isinstance(expected, dict):
            return got.keys() == expected.keys() and all(
                same(got[k], expected[k], is_strict) for k in got
            )
        if isinstance(expected, list | tuple | np.ndarray):
            is_row = isinstance(got, list | tuple | np.ndarray) and len(got) == len(expected)
            return is_row and all(same(x, y, is_strict) for x, y in zip(got, expected))
        return b is None and bool(got == expected)
    except Exception:  # as above
        return False
