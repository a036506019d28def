"""The law of motion, and the geometry that every engine shares."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cellsim.common.arguments import real
from cellsim.language import N_

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
MAX_LENGTH = 1e9


@dataclass(frozen=True)
class Law:
    """Each step: turn right by `alpha` + `beta` · (L + R) · sign(R − L), then move by `speed`.

    L and R count the neighbours within `radius`. `noise` is the standard deviation, in degrees, of
    a random extra turn. The defaults are the paper's.

    >>> float(Law().turn(left=1, right=2))
    231.0
    """

    alpha: float = 180
    beta: float = 17
    speed: float = 0.67
    radius: float = 5
    noise: float = 0

    def __post_init__(self) -> None:
        for name in ("alpha", "beta"):
            real(getattr(self, name), name, -MAX_LENGTH, MAX_LENGTH)
        for name in ("speed", "radius", "noise"):
            real(getattr(self, name), name, 0, MAX_LENGTH)

    def turn(self, left: Any, right: Any) -> Any:
        """The turn to the right, in degrees, for counts or for arrays of counts."""
        return float(self.alpha) + float(self.beta) * (left + right) * np.sign(right - left)


PRESETS = {
    N_("cells"): Law(180, 17),
    N_("continents"): Law(180, -15),
    N_("big cells"): Law(180, -7),
    N_("crystal"): Law(180, 5),
    N_("gas"): Law(0, -10),
    N_("knots"): Law(0, 1),
    N_("rings"): Law(45, 4),
    N_("islands"): Law(0, 13),
}


class Draw(NamedTuple):
    """The chance in a step, drawn in one place so that every engine makes the same run."""

    order: Counts | None  # who moves when, or None if all move at once
    noise: Floats  # each particle's extra turn


def draw(random: np.random.Generator, count: int, sequential: bool, noise: float) -> Draw:
    order = random.permutation(count) if sequential else None
    return Draw(order, random.normal(0, noise, count) if noise else np.zeros(count))


def direction(heading: Any) -> tuple[Any, Any]:
    """The cosine and the sine. Adding 6 rounds the last bits away, so cos 90° is exactly 0."""
    angle = np.radians(heading)
    return (np.cos(angle) + 6.0) - 6.0, (np.sin(angle) + 6.0) - 6.0


def nearest(offset: Any, size: float) -> Any:
    """The offset to the nearest image on the torus."""
    return offset - size * np.rint(offset / size)


def wrapped(value: Any, size: float) -> Any:
    """The value from 0 to just under size. One % is not enough: -1e-17 % 100 is 100."""
    return value % size % size
