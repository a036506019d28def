"""Lessons 08 and 09: finding neighbours, and measuring the ecosystem."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.exercises.first_steps import EARLY_RETURN
from cellsim.language import N_

Points = list[tuple[float, float]]
_ITSELF = Mistake("counts_itself", N_("A particle is not its own neighbour."))
_STRICT = Mistake("strictly_closer", N_("A distance of exactly the radius counts: use <=."))
_SQUARED = Mistake(
    "squared_distance", N_("You compare a squared distance with a radius that is not squared.")
)
_SAME_PLACE = Mistake("same_place", N_("Two particles at the very same place are neighbours too."))
_FEW_BINS = Mistake("bins_missed", N_("Some neighbours are missed: look in all nine bins."))
_LINEAR = Mistake(
    "linear_cost", N_("Ten times the particles is far more than ten times the pairs.")
)
_ROUNDED = Mistake("not_floored", N_("A bin's number is rounded down: use //."))
_NO_ROOT = Mistake("area_for_side", N_("That is the area of the box: take its square root."))
_SIGN = Mistake("falling_curve", N_("Your curve falls: check the minus sign in the exponential."))
_AREA = Mistake("side_for_area", N_("Twice the side is four times the area."))
_HALF_TURN = Mistake("half_turn", N_("There, a particle starts to seek. Where does it stop?"))
_TWELVE = Mistake("twelve_left_out", N_("A particle with exactly 12 neighbours counts too."))
_NONE_FREE = Mistake("nutrients_left_out", N_("Not every particle ends up in a cell."))
_PROPORTION = Mistake(
    "in_proportion", N_("The nutrients left do not grow with the total: subtract them first.")
)
_ONE_SEED = Mistake(
    "one_seed", N_("Every run gets the same seed, so it is one experiment, repeated.")
)


def _within(points: Points, radius: float) -> list[int]:
    return [sum(math.dist(a, b) <= radius for b in points) - 1 for a in points]


def _without_corner_bins(points: Points, radius: float) -> list[int]:
    def seen(a: tuple[float, float], b: tuple[float, float]) -> bool:
        in_line = a[0] // radius == b[0] // radius or a[1] // radius == b[1] // radius
        return in_line and math.dist(a, b) <= radius

    return [sum(seen(a, b) for b in points) - 1 for a in points]


def _crowds() -> Iterator[Case]:
    yield [(1.0, 1.0)], 5
    yield [(1.0, 1.0), (3.0, 4.0), (12.0, 1.0)], 5
    yield [(4.0, 4.0), (6.0, 6.0)], 5
    yield [(0.0, 0.0), (3.0, 4.0)], 5
    yield [(2.0, 2.0), (2.5, 2.0)], 1
    yield [(2.0, 2.0), (2.0, 2.0)], 1
    for seed, radius in enumerate((3, 5, 7)):
        yield (
            list(map(tuple, np.random.default_rng(seed).uniform(0, 20, (12, 2)).round(2).tolist())),
            radius,
        )


def _logistic(t: float, ceiling: float, rate: float, middle: float) -> float:
    return float(ceiling / (1 + np.exp(-rate * (t - middle))))


class _Experiment:
    def __call__(self, seed: int) -> int:
        return 100 + seed

    def __repr__(self) -> str:
        return "lambda s: 100 + s"


EXERCISES: Exercises = {
    "all_pairs": Task(
        _within,
        _crowds,
        {
            _ITSELF: like(lambda points, radius: np.add(_within(points, radius), 1)),
            _STRICT: like(lambda points, radius: _within(points, radius - 1e-9)),
            _SQUARED: like(lambda points, radius: _within(points, math.sqrt(radius))),
            _SAME_PLACE: like(
                lambda points, r: [sum(0 < math.dist(a, b) <= r for b in points) for a in points]
            ),
            EARLY_RETURN: like(lambda points, radius: _within(points, radius)[:1]),
            _FEW_BINS: like(_without_corner_bins),
        },
    ),
    "cost_of_ten_thousand": Prediction(10, {_LINEAR: 1}, tolerance=0.05),
    "bin_of": Task(
        lambda x, y, width: (int(x // width), int(y // width)),
        lambda: [
            (1, 2, 5),
            (12, 3, 5),
            (4.9, 19.5, 5),
            (10, 5, 5),
            (7.5, 0, 2),
            (1, 9, 2),
            (30, 47, 12),
        ],
        {
            _ROUNDED: like(
                lambda x, y, width: (x / width, y / width),
                lambda x, y, width: (round(x / width), round(y / width)),
            )
        },
    ),
    "nearest_offset": Task(
        lambda a, b, size: (b - a + size / 2) % size - size / 2,
        lambda: [
            (10, 13, 100),
            (13, 10, 100),
            (98, 1, 100),
            (1, 98, 100),
            (2.5, 19, 20),
            (4, 4, 9),
            *((10, b, 100) for b in (59, 61)),
            *((a, 10, 100) for a in (59, 61)),
            (1, 5.6, 9),
            (5.4, 1, 9),
        ],
    ),
    "crowd_for_beta": Prediction(15, {_HALF_TURN: 7.5}, tolerance=0.07),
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
    "cell_estimate": Prediction(12),
    "logistic": Task(
        _logistic,
        lambda: [(t, *curve) for curve, t in product(((50, 1, 0), (12, 0.01, 300)), (0, 2, 400))],
        {_SIGN: like(lambda t, ceiling, rate, middle: _logistic(t, ceiling, -rate, middle))},
    ),
    "cells_in_a_wider_box": Prediction(200, {_AREA: 100}, tolerance=0.05),
    "repeat_experiment": Task(
        lambda experiment, times: [experiment(seed) for seed in range(times)],
        lambda: [(_Experiment(), times) for times in (3, 5)],
        {_ONE_SEED: like(*(lambda f, times, s=s: [f(s)] * times for s in (0, 1)))},
        planted=lambda experiment, times: [experiment(0)] * times,
    ),
}
