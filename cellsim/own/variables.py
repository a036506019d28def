"""The notebook's variables that a pupil's function names."""

import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

import numpy as np

_HOLD_NO_DATA = FunctionType | np.random.Generator


def helpers(function: object) -> dict[str, FunctionType]:
    """The notebook's functions that this one names, or that those do. Each follows its own."""
    found: dict[str, FunctionType] = {}
    seen = [function]

    def visit(caller: FunctionType) -> None:
        for name in names_in(caller.__code__):
            value: Any = caller.__globals__.get(name)
            is_new = isinstance(value, FunctionType) and value not in seen
            if is_new and value.__globals__ is caller.__globals__:
                seen.append(value)
                visit(value)
                found[name] = value

    if isinstance(function, FunctionType):
        visit(function)
    return found


def global_variables(*functions: object) -> dict[str, bytes]:
    """What the notebook's variables hold, of those that the functions or their helpers name."""
    found = {}
    theirs = [each for each in functions if isinstance(each, FunctionType)]
    for each in theirs + [helper for one in theirs for helper in helpers(one).values()]:
        for name in names_in(each.__code__):
            value = each.__globals__.get(name)
            if name in each.__globals__ and not isinstance(value, _HOLD_NO_DATA):
                with suppress(Exception):  # A module cannot be pickled, and holds no state.
                    found[name] = pickle.dumps(value)
    return found


def changed_since(before: Mapping[str, bytes], *functions: object) -> str:
    now = global_variables(*functions)
    return ", ".join(name for name in now if now[name] != before.get(name))


def names_in(code: CodeType) -> Iterator[str]:
    """The global names and attributes that the code uses, in its comprehensions too."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)
