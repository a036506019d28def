"""Checks on what users pass in, with errors that name the cause in their language."""

import math
import reprlib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, cast

import numpy as np

from cellsim.language import _

Seed = int | np.random.Generator | None


def whole(value: object, name: str, low: float = 0, high: float = math.inf) -> int:
    """The value as an int from low to high. A float such as 3e12 counts as whole."""
    checked = real(value, name, low, high)
    if not checked.is_integer():
        raise ValueError(_("{name} must be a whole number, not {value}.", name=name, value=value))
    return int(value) if isinstance(value, Integral) else int(checked)


def real(value: object, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """The value as a finite float from low to high."""
    if not isinstance(value, Real) or not -1e300 < cast(float, value) < 1e300:
        shown = reprlib.repr(value)
        raise ValueError(_("{name} must be a finite number, not {value}.", name=name, value=shown))
    if low <= float(value) <= high:
        return float(value)
    if high == math.inf:
        message = _("{name} must be at least {low}, not {value}.", name=name, low=low, value=value)
    else:
        message = _(
            "{name} must be from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=value,
        )
    raise ValueError(message)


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
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(whole(seed, "seed"))


def fixed_seed(seed: Seed) -> int:
    """A number that gives the same draws each time it is used. An int is its own."""
    if seed is None or isinstance(seed, np.random.Generator):
        return int(generator(seed).integers(2**62))
    return whole(seed, "seed")
