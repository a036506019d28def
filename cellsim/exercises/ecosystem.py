"""Lesson 09: measuring the ecosystem."""

import math
from itertools import product

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.language import N_

_NO_ROOT = Mistake("area_for_side", N_("That is the area of the box: take its square root."))
_SIGN = Mistake("falling_curve", N_("Your curve falls: check the minus sign in the exponential."))
_HALF_TURN = Mistake("half_turn", N_("There, a particle starts to seek. Where does it stop?"))
_TWELVE = Mistake("twelve_left_out", N_("A particle with exactly 12 neighbours counts too."))
_NONE_FREE = Mistake("nutrients_left_out", N_("Not every particle ends up in a cell."))
_PROPORTION = Mistake(
    "in_proportion", N_("The nutrients left do not grow with the total: subtract them first.")
)


def _logistic(t: float, ceiling: float, rate: float, middle: float) -> float:
    return float(ceiling / (1 + np.exp(-rate * (t - middle))))


def _half_way(times: list[int], counts: list[int]) -> list[int]:
    return [time for time, count in zip(times, counts) if count >= max(counts) / 2]


EXERCISES: Exercises = {
    "crowd_for_beta": Prediction(15, {_HALF_TURN: 7.5}, tolerance=0.07),
    "division_size": Prediction(
        122,
        {Mistake("same_way", N_("A smaller beta lets a particle bear more neighbours.")): 61},
        tolerance=0.1,
    ),
    "count_free": Task(
        lambda counts: sum(count <= 12 for count in counts),
        lambda: [([3, 20, 7],), ([30],), ([12, 13],), ([21, 0, 5, 40, 11, 6],)],
        {
            _TWELVE: like(lambda counts: sum(count < 12 for count in counts)),
            EARLY_RETURN: like(lambda counts: counts[0] <= 12),
        },
    ),
    "cells_in_a_fuller_box": Prediction(9, {_NONE_FREE: 12.5, _PROPORTION: 6.75}, tolerance=0.12),
    "box_side": Task(
        lambda count, density: math.sqrt(count / density),
        lambda: [(1000, 0.1), (5000, 0.08), (500, 0.11)],
        {_NO_ROOT: like(lambda count, density: count / density)},
    ),
    "logistic": Task(
        _logistic,
        lambda: [(t, *curve) for curve, t in product(((50, 1, 0), (12, 0.01, 300)), (0, 2, 400))],
        {_SIGN: like(lambda t, ceiling, rate, middle: _logistic(t, ceiling, -rate, middle))},
    ),
    "hunt_half_way": Task(
        lambda times, counts: _half_way(times, counts)[0],
        lambda: [
            ([0, 100, 200, 300, 400], counts)
            for counts in (
                [1, 1, 2, 3, 9],
                [1, 2, 6, 9, 10],
                [1, 5, 10, 4, 8],
                [8, 9, 9, 1, 0],
                [1, 3, 4, 5, 9],
            )
        ],
        planted=lambda times, counts: _half_way(times, counts)[-1],
    ),
}
