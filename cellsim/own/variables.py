"""The notebook's variables that a pupil's function names."""

import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType

import numpy as np


def global_variables(*functions: object) -> dict[str, bytes]:
    """What the notebook's variables hold, of those that the functions or their helpers name."""
    found, seen = {}, set()
    waiting = list(functions)
    while waiting:
        each = waiting.pop()
        if not isinstance(each, FunctionType) or each in seen:
            continue
        seen.add(each)
        for name in names_in(each.__code__):
            value = each.__globals__.get(name)
            if isinstance(value, FunctionType):
                waiting += [value] if value.__globals__ is each.__globals__ else []
            elif name in each.__globals__ and not isinstance(value, np.random.Generator):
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
