"""The functions that `animate` and `experiment` take: which values go to each, by name."""

import dis
import inspect
import reprlib
import sys
from collections.abc import Collection, Mapping
from copy import deepcopy
from numbers import Real
from types import FunctionType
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
_MOST_PARTS = 20  # in a world such as (grid, counts)
_SAFE_WHOLE_NUMBERS = {"int32": 2**27, "int64": 2**53}  # In a browser, NumPy takes the first.


class PupilFunction:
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
        """Refuse a parameter that gets no value, as in step(xs, ys) for a world (xs, ys)."""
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

    def refuse_in_place_of_the_world(self, name: str) -> None:
        if name in self._filled[:1]:
            words = _(
                "The first parameter of {f} gets the world, so it cannot be {name}. "
                "Write def {f}({state}, {name})."
            )
            raise Unusable(words.format(f=self.name, name=name, state=_("world")))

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


def by_role(given: Mapping[str, object], names: Collection[str]) -> dict[str, PupilFunction]:
    if isinstance(given.get("measure"), list | tuple):
        words = _("For several measures, give one function that returns a dict: {example}.")
        raise Unusable(words.format(example='{"a": 1, "b": 2}'))
    start, step = (getattr(given[role], "__code__", None) for role in ("start", "step"))
    if start and step and start.co_argcount > step.co_argcount == 0:
        raise Unusable(_("The start comes first, and then the step. Are they swapped?"))
    return {role: PupilFunction(role, f, names) for role, f in given.items() if f is not None}


def listed(values: Mapping[str, object]) -> str:
    simple = {name: n for name, n in values.items() if isinstance(n, int | float | str)}
    return ", ".join(f"{name} = {value!r}" for name, value in simple.items())


def with_parameter(name: str, functions: Collection[PupilFunction]) -> list[PupilFunction]:
    """The functions that take a value by this name. It is refused if none does."""
    if found := [each for each in functions if name in each.defaults]:
        return found
    for each in functions:
        each.refuse_in_place_of_the_world(name)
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


def as_measures(
    result: object, function: PupilFunction, names: Collection[str]
) -> dict[str, float]:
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


def require_a_world(new: object, old: object, step: PupilFunction) -> None:
    """A step that has finished often returns -1, False or "end" in place of the world."""
    lone = int | float | str | np.generic
    if isinstance(new, lone) and not isinstance(old, lone):
        words = _(
            "{name} returned {value}, and not a world. Always return the world: "
            "to stop, give until= a function that says when."
        )
        raise Unusable(words.format(name=step.name, value=reprlib.repr(new)))


def refuse_overflow(world: object) -> None:
    """An array's whole numbers wrap round in silence, so they are stopped well short of that."""
    parts = list(world.values()) if isinstance(world, Mapping) else world
    is_record = isinstance(parts, list | tuple) and len(parts) <= _MOST_PARTS
    for part in parts if is_record else [world]:  # type: ignore[attr-defined]
        if isinstance(part, np.ndarray | np.generic) and part.size:
            most = _SAFE_WHOLE_NUMBERS.get(part.dtype.name)
            if most and (part.max() >= most or part.min() <= -most):
                raise Unusable(
                    _(
                        "A whole number in an array has grown so large that it would soon be "
                        "wrong. Use decimals, as in np.array([1.0]), or a plain list."
                    )
                )


def shared_rows(world: Any) -> str:
    """A warning if [row] * n made the grid, and it shows: a square takes its column with it."""
    if not isinstance(world, list) or len(world) < 2 or not isinstance(world[0], list):
        return ""
    if any(row is not world[0] for row in world) or all(n == world[0][0] for n in world[0]):
        return ""
    return _("All your rows are one and the same list, as [row] * n makes them: build each anew.")
