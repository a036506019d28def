"""The functions that `animate` and `experiment` take: which values go to each, by name."""

import dis
import inspect
import pickle
import reprlib
import sys
import warnings
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from copy import deepcopy
from numbers import Real
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from cellsim.common.arguments import Unusable, real
from cellsim.language import N_, _
from cellsim.own import calls, errors

# What each function is given before any value that goes by name.
_GIVEN = {
    "start": (),
    "step": (N_("world"),),
    "draw": ("world", "ax"),
    "measure": ("world",),
    "until": ("world",),
    "click": ("world", N_("row"), N_("column")),
}
NO_DEFAULT = inspect.Parameter.empty
MAX_MEASURES = 6


class OwnFunction:
    """One of the user's functions, and which of the `names` it takes, with their defaults."""

    def __init__(self, role: str, function: object, names: Collection[str]) -> None:
        self.function = calls.as_function(function)
        self.name, self.role = calls.name_of(self.function), role
        self.defaults: dict[str, object] = {}
        self._filled: list[str] = []
        self._unfilled: list[str] = []
        try:
            signature = inspect.signature(self.function)
        except ValueError:  # Some built-in functions do not tell, and take no value by name.
            return
        try:
            self._filled = list(signature.bind_partial(*_GIVEN[role]).arguments)
        except TypeError:
            call = f"{self.name}({', '.join(_(word) for word in _GIVEN[role])})"
            raise Unusable(
                _("{name} lacks a parameter: it is called as {call}.", name=self.name, call=call)
            ) from None
        for name, parameter in signature.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                self.defaults = dict.fromkeys(names, NO_DEFAULT) | self.defaults
            elif name in self._filled or parameter.kind is parameter.VAR_POSITIONAL:
                continue
            elif name in names:
                self.defaults[name] = parameter.default
            elif parameter.default is NO_DEFAULT:
                self._unfilled.append(name)

    def refuse_unfilled(self, state: object = None) -> None:
        """Every parameter needs a value. Those without may be meant for the state's parts."""
        if not self._unfilled:
            return
        parts = self._filled + self._unfilled
        if isinstance(state, tuple) and len(state) == len(parts):
            raise Unusable(
                _(
                    "{name} gets the whole world in one parameter. Write def {name}({state}): "
                    "and then, as its first line, {parts} = {state}",
                    name=self.name,
                    state=_("world"),
                    parts=", ".join(parts),
                )
            )
        if self.role == "until":
            raise Unusable(
                _(
                    "until gets one value, the world, so {name} must have one parameter.",
                    name=self.name,
                )
            )
        raise Unusable(
            _(
                "{name} needs a value for {parameter}. Give it a default, as in {parameter}=1, "
                "or keep it inside the world.",
                name=self.name,
                parameter=self._unfilled[0],
            )
        )

    def ignores(self, name: str) -> bool:
        """Whether it has this parameter, and no line of it names the parameter."""
        if not isinstance(self.function, FunctionType):
            return False
        code = self.function.__code__
        named = [each.argval for each in dis.get_instructions(code)]
        pairs = [each for each in named if isinstance(each, tuple)]  # from Python 3.13
        return name in code.co_varnames and not any(name in each for each in [named, *pairs])

    def taken(self, values: Mapping[str, object]) -> dict[str, object]:
        return {name: values[name] for name in self.defaults}

    def call(self, values: Mapping[str, object], *arguments: object) -> Any:
        try:
            return calls.call(self.function, *arguments, **self.taken(values))
        except Exception as error:
            has_a_line = errors.their_lines(error)  # A built-in function has none to point at.
            given = listed(values) if has_a_line else f"{self.role}={self.name}"
            errors.add_circumstances(error, given)
            raise

    def result(self, values: Mapping[str, object], *arguments: object) -> Any:
        return calls.require_result(self.call(values, *arguments), self.function)


def by_role(given: Mapping[str, object], names: Collection[str]) -> dict[str, OwnFunction]:
    start, step = (getattr(given[role], "__code__", None) for role in ("start", "step"))
    if start and step and start.co_argcount > step.co_argcount == 0:
        raise Unusable(_("The start comes first, and then the step. Are they swapped?"))
    return {role: OwnFunction(role, f, names) for role, f in given.items() if f is not None}


def listed(values: Mapping[str, object]) -> str:
    simple = {name: n for name, n in values.items() if isinstance(n, int | float | str)}
    return ", ".join(f"{name} = {value!r}" for name, value in simple.items())


def takers(name: str, functions: Collection[OwnFunction]) -> list[OwnFunction]:
    """Those that have this parameter, which must be some."""
    if found := [each for each in functions if name in each.defaults]:
        return found
    raise Unusable(
        _(
            "None of these has a parameter called {name}: {all}. If it is the start's, give that "
            "function without parentheses. Or else check its spelling, or add {name}=0 to the one "
            "that needs it, and write {name} in its calls to your helpers.",
            name=name,
            all=", ".join(each.name for each in functions),
        )
    )


def is_a_range(values: Any) -> bool:
    """Whether three numbers, such as [0, 1, 0.05], mean a slider's least, most and step."""
    if not isinstance(values, list | tuple) or len(values) != 3:
        return False
    least, most, step = values
    return all(isinstance(n, Real) for n in values) and bool(0 < step <= (most - least) / 2)


def first_state(start: object) -> tuple[Any, int]:
    if start is None:
        raise Unusable(_("The start is None. Does the function that made it lack a return?"))
    return copied(start)


def copied(state: object) -> tuple[Any, int]:
    """A copy that no function can alter, and roughly how many bytes it takes."""
    copies: dict[int, Any] = {}
    try:
        return deepcopy(state, copies), sum(map(sys.getsizeof, copies.values()))
    except Exception as error:  # a generator, or an open file
        raise Unusable(_("The world cannot be copied ({error}).", error=error)) from None


def as_measures(result: object, function: OwnFunction, names: Collection[str]) -> dict[str, float]:
    """A measure's numbers, under the `names` of earlier ones. A lone one has its function's."""
    if not isinstance(result, Mapping):
        result = {function.name if function.name.isidentifier() else _("measure"): result}
    found: dict[str, Any] = {
        str(k): v.item() if isinstance(v, np.generic) else v for k, v in result.items()
    }
    if (names and set(found) != set(names)) or not 1 <= len(found) <= MAX_MEASURES:
        raise Unusable(
            _(
                "The measure must have the same names at each step, from 1 to {n} of them. "
                "These are {names}.",
                n=MAX_MEASURES,
                names=reprlib.repr(list(found)),
            )
        )
    for name, value in found.items():
        if isinstance(value, list | tuple):
            example = '{"a": 1, "b": 2}'
            raise Unusable(
                _("A measure is one number, or a dict such as {example}.", example=example)
            )
        if isinstance(value, float) and np.isnan(value):
            raise Unusable(
                _("{name} gives nan, no number, as the mean of an empty list does.", name=name)
            )
        with errors.refusals_are_theirs():
            real(value, name)
    return {name: found[name] + 0 for name in names or found}  # True counts as 1.


def no_warning_of_empty_mean() -> AbstractContextManager[None]:
    """numpy's is in English, and `as_measures` has its own words for it."""
    return warnings.catch_warnings(action="ignore", category=RuntimeWarning)


def shared_rows(world: Any) -> str:
    """A warning if [row] * n made the grid, and it shows: a square takes its column with it."""
    if not isinstance(world, list) or len(world) < 2 or not isinstance(world[0], list):
        return ""
    if any(row is not world[0] for row in world) or all(n == world[0][0] for n in world[0]):
        return ""
    return _("All your rows are one and the same list, as [row] * n makes them: build each anew.")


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
