"""Calling a pupil's function once, and recording all that it did."""

import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TextIO, cast

import numpy as np

from cellsim.pupil import Tail

Function = Callable[..., Any]
Case = tuple[Any, ...]


@dataclass(frozen=True)
class Trial:
    case: Case
    expected: Any
    got: Any
    error: BaseException | None
    changed: bool  # whether the function altered what it was given
    given: Case  # the very objects that it was given

    @property
    def passed(self) -> bool:
        return self.error is None and not self.changed and same(self.got, self.expected)


def trial(function: Function, right: Function, case: Case) -> Trial:
    given, got, error, muted = deepcopy(case), None, None, cast(TextIO, Tail())
    try:
        with (
            redirect_stdout(muted),
            redirect_stderr(muted),
            warnings.catch_warnings(action="ignore"),
        ):
            got = function(*given)
    except KeyboardInterrupt:
        raise
    except BaseException as raised:  # exit() too
        error = raised
    changed = any(isinstance(a, list | np.ndarray) and not same(a, b) for a, b in zip(case, given))
    return Trial(case, right(*deepcopy(case)), got, error, changed, given)


def numbers(value: object) -> np.typing.NDArray[np.float64] | None:
    """The value as an array, if it is made of numbers or booleans in a regular shape."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # fractions, or very large integers
            array = np.asarray(array + 0)
        return array.astype(float) if array.dtype.kind in "biufO" else None
    except Exception:  # A pupil's object may do anything when it is looked at.
        return None


def same(got: object, expected: object) -> bool:
    """Whether two answers agree, be they lists or arrays, and ints, floats or booleans."""
    a, b = numbers(got), numbers(expected)
    if a is None or b is None or a.shape != b.shape:
        return False
    return bool(np.allclose(a, b, rtol=1e-9, atol=1e-6))
