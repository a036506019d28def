"""The bug hunts: for each, the right function, and the faulty one that the lesson gives."""

import math
from itertools import accumulate, combinations, islice, product

import numpy as np

from cellsim.checker.tasks import Exercises, Task
from cellsim.exercises import life_mistakes as known
from cellsim.life import pattern


def _mirrored_in_place(board: list[list[int]]) -> list[list[int]]:
    for row in board:
        for column in range(len(row)):
            row[column] = row[-1 - column]
    return board


def _closest(points: list[tuple[float, float]]) -> float:
    return min((math.dist(a, b) for a, b in combinations(points, 2)), default=math.inf)


def _half_way(times: list[int], counts: list[int]) -> list[int]:
    return [time for time, count in zip(times, counts) if count >= max(counts) / 2]


_POINTS = [(0.0, 0.0), (6.0, 8.0), (20.0, 0.0), (6.0, 11.0)]
_RULES: tuple[tuple[list[int], list[int]], ...] = (([3], [2, 3]), ([3, 6], [2, 3]), ([2], []))

EXERCISES: Exercises = {
    "hunt_mirror": Task(
        lambda board: [row[::-1] for row in board],
        lambda: [(board.tolist(),) for board in islice(known.boards(), 4)],
        planted=_mirrored_in_place,
    ),
    "hunt_crowded_cells": Task(
        lambda board: (board == 1) & (known.counts(board) > 3),
        lambda: [(board,) for board in known.boards()],
        planted=lambda board: board == 1 & (known.counts(board) > 3),
    ),
    "hunt_populations": Task(
        lambda start, count: [start.advance(n).population for n in range(count)],
        lambda: product(map(pattern, ("block", "R-pentomino", "acorn")), (2, 4, 7)),
        planted=lambda start, count: [
            start.advance(n).population for n in accumulate(range(count))
        ],
    ),
    "hunt_any_rule": Task(
        lambda alive, n, birth, survival: int(n in (survival if alive else birth)),
        lambda: [(alive, n, *rule) for rule, alive, n in product(_RULES, (0, 1), range(9))],
        planted=lambda alive, n, birth, survival: n in birth or (alive and n in survival),
    ),
    "hunt_bounce": Task(
        lambda heading: (180 - heading) % 360,
        lambda: [(heading,) for heading in (0, 180, 30, 315, 100, 200)],
        period=360,
        planted=lambda heading: (heading + 180) % 360,
    ),
    "hunt_closest_pair": Task(
        _closest,
        lambda: [(np.roll(_POINTS, turn, 0).tolist(),) for turn in (2, 0, 1, 3)] + [(_POINTS[:2],)],
        planted=lambda points: _closest(points[:-1]),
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
    "hunt_bit_count": Task(
        int.bit_count,
        lambda: [(word,) for word in (0, 0b1011, 1, 0b10, 0b11110000, 2**64 - 1)],
        planted=lambda word: max(word.bit_count() - 1, 0),
    ),
}
