"""Mistakes that are found by trying the pupil's function again, with one thing changed."""

import dis
from collections.abc import Mapping, Sequence
from itertools import product
from types import FunctionType
from typing import Any

import numpy as np

from cellsim.checker.trials import Trial, shown, trial
from cellsim.own.variables import names_in


def global_for_parameter(done: Sequence[Trial]) -> Mapping[str, object]:
    """The notebook's variable that the function reads where it should read a parameter."""
    function, case = done[0].function, shown(done).case
    if not isinstance(function, FunctionType):
        return {}
    code, variables = function.__code__, function.__globals__
    parameters = code.co_varnames[: min(code.co_argcount, len(case))]
    for name, (place, parameter) in product(dict.fromkeys(names_in(code)), enumerate(parameters)):
        kind = _kind(case[place])
        if name not in variables or _kind(variables[name]) != kind:
            continue
        # Either sign will do: the parameter is never read, and the variable is no constant in
        # capitals; or every case passes once the variable holds the argument.
        is_ignored = kind != "number" and not name.isupper() and not _reads(function, parameter)
        if is_ignored or all(_mended(each, name, place) for each in done):
            return {"name": name, "parameter": parameter}
    return {}


def global_grid(done: Sequence[Trial]) -> Mapping[str, object]:
    """A grid of the notebook's that the function reads. One in capitals is rightly a constant."""
    function = done[0].function
    if not isinstance(function, FunctionType):
        return {}
    read = [step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"]
    grids = [name for name in read if _kind(function.__globals__.get(name)) == "grid"]
    return next(({"name": name} for name in grids if not name.isupper()), {})


def _kind(value: object) -> str:
    if isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim):
        return "grid" if len(value) and isinstance(value[0], list | np.ndarray) else "list"
    return "number" if isinstance(value, int | float) else type(value).__name__


def _reads(function: FunctionType, parameter: str) -> bool:
    used = [step.argval for step in dis.get_instructions(function) if "LOAD" in step.opname]
    return any(parameter in (each if isinstance(each, tuple) else [each]) for each in used)


def _mended(each: Trial, name: str, place: int) -> bool:
    """Whether the trial passes once the variable holds the argument."""
    theirs: Any = each.function

    def mended(*case: object) -> object:
        variables = theirs.__globals__ | {name: case[place]}
        parts = theirs.__code__, variables, None, theirs.__defaults__, theirs.__closure__
        return FunctionType(*parts)(*case)

    return trial(mended, each.case, each.expected).passed


class _Ring(list[Any]):
    """A list whose indices wrap round."""

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(index % len(self) if isinstance(index, int) else index)


def _wrapping(value: object) -> object:
    return _Ring(map(_wrapping, value)) if isinstance(value, list) else value


def past_the_edge(done: Sequence[Trial]) -> bool:
    """The case shown runs past the end of a list, and would not if the input's indices wrapped."""
    failure = shown(done)
    if not isinstance(failure.error, IndexError) or _has_one_size(done):
        return False
    again = trial(failure.function, tuple(map(_wrapping, failure.case)), failure.expected)
    return again.error is None


def _has_one_size(done: Sequence[Trial]) -> bool:
    """With sizes written into the code, there is some size at which no index is too large."""
    sizes = [(np.shape(a), each) for each in done for a in each.case if isinstance(a, list)]
    overrun = {size for size, each in sizes if isinstance(each.error, IndexError)}
    return bool({size for size, _each in sizes} - overrun)
