"""Checks on what users pass in, with errors that name the cause in their language."""

import inspect
import math
import random
import reprlib
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from difflib import get_close_matches
from functools import wraps
from numbers import Integral, Real
from typing import Any, TypeVar, cast

import numpy as np

from cellsim.language import _, number

Seed = int | np.random.Generator | None
Chance = tuple[Any, Any]
MAX_SEED = 2**32 - 1
Function = TypeVar("Function", bound=Callable[..., Any])


class Unusable(ValueError):
    """What a pupil's function returned, or how it was called, is of no use."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this line in place of a traceback through the package."""
        return [str(self)]


def spelt_right(**synonyms: str) -> Callable[[Function], Function]:
    """Have a function answer a wrong call in the pupil's language, and not with a TypeError."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)

        @wraps(function)
        def checked(*arguments: object, **given: object) -> Any:
            keywords = {synonyms.get(name, name): value for name, value in given.items()}
            free = [n for n in list(signature.parameters)[len(arguments) :] if n not in keywords]
            for name in keywords.keys() - signature.parameters.keys():
                words = _("{f} has no argument {name}.", f=function.__name__, name=name)
                near = get_close_matches(name, free, 1, 0.66)
                advice = _("Did you mean {near}?", near=near[0]) if near else _usage(function)
                raise Unusable(f"{words} {advice}")
            for name in free:
                parameter = signature.parameters[name]
                if (
                    parameter.kind is parameter.KEYWORD_ONLY
                    and parameter.default is parameter.empty
                ):
                    words = _("{f} also needs {name}=…", f=function.__name__, name=name)
                    raise Unusable(f"{words} {_usage(function)}")
            try:
                signature.bind(*arguments, **keywords)
            except TypeError:
                raise Unusable(_usage(function)) from None
            return function(*arguments, **keywords)

        return cast(Function, checked)

    return decorate


def _usage(function: Callable[..., Any]) -> str:
    """A sentence that shows a call, such as f(a, b, c=…)."""
    parameters = inspect.signature(function).parameters.values()
    names = [each.name + "=…" * (each.kind is each.KEYWORD_ONLY) for each in parameters]
    return _("Call it like this: {call}", call=f"{function.__name__}({', '.join(names)})")


def whole(value: object, name: str, low: float = 0, high: float = math.inf) -> int:
    """The value as an int from low to high. A float such as 3e12 counts as whole."""
    checked = _between(value, name, low, high)
    if checked != int(checked):
        raise ValueError(
            _("{name} must be a whole number, not {value}.", name=name, value=_exactly(checked))
        )
    return int(checked)


def real(value: object, name: str, low: float = -1e300, high: float = 1e300) -> float:
    """The value as a finite float from low to high."""
    return float(_between(value, name, low, high))


def _between(value: Any, name: str, low: float, high: float) -> float:
    """An int stays one, since past 2**53 a float would not tell it from its neighbours."""
    if not isinstance(value, Real) or value != value or abs(value) == math.inf:
        shown = reprlib.repr(value)
        raise ValueError(_("{name} must be a finite number, not {value}.", name=name, value=shown))
    checked = int(value) if isinstance(value, Integral) else float(value)
    if low <= checked <= high:
        return checked
    fields = {"name": name, "low": _exactly(low), "value": _exactly(checked)}
    if checked < low and high >= 1e300:
        raise ValueError(_("{name} must be at least {low}, not {value}.", **fields))
    raise ValueError(
        _("{name} must be from {low} to {high}, not {value}.", high=_exactly(high), **fields)
    )


def _exactly(value: float) -> str:
    """With every digit that tells it from a limit, unless there are too many to read."""
    if value and not 1e-15 < abs(value) < 1e60:
        return f"{Decimal(value):.3g}"
    return number(value, 30)


def choice(value: object, name: str, valid: Collection[str]) -> str:
    """The value, if it is one of the valid names."""
    if isinstance(value, str) and value in valid:
        return value
    raise unknown(value, name, valid)


def unknown(value: object, name: str, valid: Collection[str]) -> ValueError:
    """The error for a name that is not valid, with the nearest that are."""
    folded = {option.casefold(): option for option in valid}
    nearest = get_close_matches(str(value)[:80].casefold(), folded, n=5, cutoff=0)
    return ValueError(
        _(
            "Unknown value for {name}: {value}. The nearest valid ones: {valid}.",
            name=name,
            value=reprlib.repr(value),
            valid=", ".join(repr(folded[option]) for option in nearest),
        )
    )


def named(value: Mapping[Any, Any], example: str) -> Mapping[Any, Any]:
    """The value, if it is a dict with something in it."""
    if not isinstance(value, Mapping) or not value:
        shown = reprlib.repr(value)
        raise ValueError(
            _("Expected a dict such as {example}, not {value}.", example=example, value=shown)
        )
    return value


def generator(seed: Seed) -> np.random.Generator:
    """The seed's random generator; a generator is passed through."""
    if seed is None:  # By way of numpy.random, which `animate` and `experiment` seed.
        return np.random.default_rng(np.random.randint(2**31 - 1, size=4))
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole(seed, "seed"))


def seed_everything(seed: int) -> None:
    """Seed the two generators that a pupil's code draws from."""
    random.seed(seed := whole(seed, "seed", 0, MAX_SEED))
    np.random.seed(seed)


def chance_now() -> Chance:
    """The state of those two generators."""
    return random.getstate(), np.random.get_state()


def restore_chance(chance: Chance) -> None:
    random.setstate(chance[0])
    np.random.set_state(chance[1])


def fixed_seed(seed: Seed) -> int:
    """A number that gives the same draws each time it is used. An int is its own."""
    if seed is None or isinstance(seed, np.random.Generator):
        return int(generator(seed).integers(2**62))
    return whole(seed, "seed")
