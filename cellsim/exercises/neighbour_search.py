"""Lesson 08: finding the neighbours without looking at every pair."""

import math
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from cellsim.checker.predictions import Prediction
from cellsim.checker.tasks import EARLY_RETURN, Exercises, Mistake, Task, like
from cellsim.checker.trials import Case, shown
from cellsim.exercises.particles import ITSELF, RADIUS, SQUARED, STRICT, Particle, offset, scattered
from cellsim.language import N_

Points = list[tuple[float, float]]
_SAME_PLACE = Mistake("same_place", N_("Two particles at the very same place are neighbours too."))
_FEW_BINS = Mistake("bins_missed", N_("Some neighbours are missed: look in all nine bins."))
_LINEAR = Mistake(
    "linear_cost", N_("Ten times the particles is far more than ten times the pairs.")
)
_ROUNDED = Mistake("not_floored", N_("A bin's number is rounded down: use //."))
_ONE_TO_A_BIN = Mistake("one_to_a_bin", N_("A bin keeps only one particle: add to its list."))
_EMPTY_BIN = Mistake("empty_bin", N_("An empty bin is not in the dictionary: ask with in first."))
_NO_JOIN = Mistake("dead_border", N_("The bins on opposite edges touch: % joins them."))
_POINTS = [(0.0, 0.0), (6.0, 8.0), (20.0, 0.0), (6.0, 11.0)]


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


def _closest(points: Points) -> float:
    return min((math.dist(a, b) for a, b in combinations(points, 2)), default=math.inf)


def _bins(particles: list[Particle], width: float) -> dict[tuple[int, int], list[int]]:
    bins: dict[tuple[int, int], list[int]] = {}
    for i, (x, y, _heading) in enumerate(particles):
        bins.setdefault((int(x // width), int(y // width)), []).append(i)
    return bins


def _candidates(particles: list[Particle], box: int) -> list[list[int]]:
    bins, count, found = _bins(particles, RADIUS), box // RADIUS, []
    for x, y, _heading in particles:
        column, row = x // RADIUS, y // RADIUS
        nine = product((column - 1, column, column + 1), (row - 1, row, row + 1))
        found.append(
            sorted(i for a, b in nine for i in bins.get((int(a % count), int(b % count)), ()))
        )
    return found


def _worlds() -> list[Case]:
    return [
        ([(12, 12, 0), (16, 11, 0), (27, 12, 0)], 30),
        ([(12, 12, 0), (13, 11, 0), (9, 9, 0), (16, 16, 0), (9, 16, 0)], 30),
        ([(1, 12, 0), (28, 13, 0), (12, 1, 0), (12, 29, 0)], 30),
        *((scattered(12, box, box), box) for box in (20, 25)),
    ]


EXERCISES: Exercises = {
    "all_pairs": Task(
        _within,
        _crowds,
        {
            ITSELF: like(lambda points, radius: np.add(_within(points, radius), 1)),
            STRICT: like(lambda points, radius: _within(points, radius - 1e-9)),
            SQUARED: like(lambda points, radius: _within(points, math.sqrt(radius))),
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
        offset,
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
    "fill_bins": Task(
        _bins,
        lambda: [(world, width) for width in (5, 8) for world, _box in _worlds()],
        {
            _ONE_TO_A_BIN: like(
                lambda *case: {key: found[-1:] for key, found in _bins(*case).items()},
                lambda *case: {key: found[:1] for key, found in _bins(*case).items()},
            ),
            EARLY_RETURN: like(lambda world, width: _bins(world[:1], width)),
        },
    ),
    "bin_candidates": Task(
        _candidates,
        _worlds,
        {
            _EMPTY_BIN: lambda done: isinstance(shown(done).error, KeyError),
            _NO_JOIN: like(lambda world, box: _candidates(world, 100 * box)),
            EARLY_RETURN: like(lambda *case: _candidates(*case)[:1]),
        },
        tidy=lambda lists: [sorted(each) for each in lists],
    ),
    "hunt_closest_pair": Task(
        _closest,
        lambda: (
            [(list(map(tuple, np.roll(_POINTS, turn, 0).tolist())),) for turn in (2, 0, 1, 3)]
            + [(_POINTS[:2],)]
        ),
        planted=lambda points: _closest(points[:-1]),
    ),
}
