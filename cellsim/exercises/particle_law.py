"""Lesson 07: moving, telling left from right, and turning."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from cellsim import plots
from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.language import N_
from cellsim.own import Function

_RADIANS = Mistake("degrees_as_radians", N_("cos and sin take radians: convert the degrees first."))
_SWAPPED = Mistake(
    "sides_swapped",
    N_("Left and right are exchanged: check the sign, or the order of a subtraction."),
)
_AXES = Mistake("cos_and_sin_swapped", N_("The cosine goes with x, and the sine with y."))
_ABOVE = Mistake(
    "above_the_line",
    N_("Above the line is on the left only when heading right: use the cross product."),
)
_TIE = Mistake("tie_turns", N_("With as many on each side, beta plays no part: sign(0) is 0."))
_NO_ALPHA = Mistake(
    "no_alpha", N_("Alpha is missing: the particle turns by it whatever its neighbours.")
)
_CROWD = Mistake(
    "crowd_left_out", N_("Beta is multiplied by the number of neighbours, left + right.")
)


def _move(x: float, y: float, heading: float, speed: float) -> tuple[float, float]:
    return x + speed * math.cos(math.radians(heading)), y + speed * math.sin(math.radians(heading))


def _side(heading: float, dx: float, dy: float) -> int:
    cos, sin = _move(0, 0, heading, 1)
    return -1 if cos * dy - sin * dx > 0 else 1


def _by_the_line(angle: Function, above: int) -> Function:
    return lambda heading, dx, dy: above if dy > math.tan(angle(heading)) * dx else -above


def _neighbours() -> Iterator[Case]:
    places = (1, 3), (3, -1), (-2, 3), (-1, -2), (0, 2), (-3, 0)
    for heading, (dx, dy) in product((0, 90, 180, 270, 30, 135, 200, 310), places):
        if abs(math.sin(math.atan2(dy, dx) - math.radians(heading))) > 0.05:  # never dead ahead
            yield heading, dx, dy


def _turning(sign: Function, alpha_counts: int = 1) -> Function:
    return lambda left, right, alpha, beta: (
        alpha_counts * alpha + beta * (left + right) * sign(right - left)
    )


EXERCISES: Exercises = {
    "move": Task(
        _move,
        lambda: [(0, 0, 0, 1), (0, 0, 90, 1), (2, 1, 180, 2), (5, -3, 30, 0.67), (1, 4, 250, 3)],
        {
            _RADIANS: like(lambda x, y, heading, speed: _move(x, y, math.degrees(heading), speed)),
            _AXES: like(lambda x, y, heading, speed: _move(x, y, 90 - heading, speed)),
        },
    ),
    "side": Task(
        _side,
        _neighbours,
        {
            _SWAPPED: like(lambda *case: -_side(*case)),
            _RADIANS: like(
                lambda heading, dx, dy: _side(math.degrees(heading), dx, dy),
                lambda heading, dx, dy: -_side(math.degrees(heading), dx, dy),
            ),
            _ABOVE: like(*(_by_the_line(a, s) for a in (math.radians, float) for s in (1, -1))),
        },
        plots.side,
    ),
    "turn": Task(
        _turning(np.sign),
        lambda: [
            (*sides, *angles)
            for angles in ((180, 17), (45, -4), (0, 13))
            for sides in ((0, 0), (0, 1), (1, 0), (1, 1), (1, 3), (5, 2), (4, 4), (9, 14))
        ],
        {
            _SWAPPED: like(_turning(lambda d: -np.sign(d))),
            _TIE: like(
                _turning(lambda d: 1 if d > 0 else -1), _turning(lambda d: -1 if d < 0 else 1)
            ),
            _NO_ALPHA: like(_turning(np.sign, 0)),
            _CROWD: like(
                lambda left, right, alpha, beta: alpha + beta * np.sign(right - left),
                lambda left, right, alpha, beta: alpha + beta * (right - left),
            ),
        },
        period=360,
    ),
    "flees_again": Prediction(
        22, {Mistake("last_to_seek", N_("Nearly: 21 × 17° is still short of a whole turn.")): 21}
    ),
    "steps_to_close": Prediction(5),
}
