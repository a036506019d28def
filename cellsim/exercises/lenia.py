"""Lesson 13: a Lenia of straight lines, and the tools to study it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from cellsim.checker.tasks import Exercises, Mistake, Task, like
from cellsim.checker.trials import Case
from cellsim.exercises.life_mistakes import DEAD_BORDER, SWAPPED
from cellsim.language import N_
from cellsim.own import Function


def _arrays(*tables: Any) -> Case:
    return tuple(np.array(table, float) for table in tables)


def _wounded(grid: Any, row: int, column: int, radius: int, distance: Function = np.hypot) -> Any:
    rows, columns = np.indices(grid.shape)
    return grid * (distance(rows - row, columns - column) > radius)


def _wounds() -> Iterator[Case]:
    yield np.ones((2, 3)), 0, 0, 1
    yield np.ones((2, 4)), 0, 3, 1
    yield np.full((3, 4), 0.5), 2, 0, 2
    yield np.ones((4, 5)), 0, 0, 3  # From this radius on, a disc is no diamond.
    yield np.ones((5, 4)), 4, 3, 3


def _centre(grid: Any) -> tuple[float, float]:
    rows, columns = np.indices(grid.shape)
    mass = grid.sum() or 1
    return (rows * grid).sum() / mass, (columns * grid).sum() / mass


def _step(grid: Any, weights: Any, edge: Any = "wrap", least: float = -1) -> Any:
    """The filters here are symmetric, so it does not matter which way round they are laid."""
    frame = np.pad(grid, [(side // 2,) * 2 for side in weights.shape], edge)
    windows = np.lib.stride_tricks.sliding_window_view(frame, weights.shape)
    means = (windows * weights).sum(axis=(2, 3))
    return np.clip(grid + 0.1 * np.maximum(1 - abs(means - 0.15) / 0.02, least), 0, 1)


def _steps() -> Iterator[Case]:
    yield _arrays([[0.15, 0.14, 0.5, 0.05]], [[1]])
    yield _arrays([[0.13, 0.16, 0.17, 0.18, 0.19]], [[1]])
    yield _arrays([[1, 0.1, 0.5, 0.2]], [[0.5, 0, 0.5]])
    yield _arrays([[1, 0.5, 0], [0.1, 0, 0], [0.5, 0, 0], [0.2, 0, 0.3]], [[0.5], [0], [0.5]])


EXERCISES: Exercises = {
    "lenia_weights": Task(
        lambda weights: weights / weights.sum(),
        lambda: map(_arrays, ([1, 0, 3], [[2, 2], [0, 4]], [0.1, 0.4])),
        planted=lambda weights: weights / weights.size,
    ),
    "lenia_wound": Task(
        _wounded,
        _wounds,
        {
            Mistake(
                "diamond", N_("Your hole is a diamond. For a disc, use Pythagoras' theorem.")
            ): like(partial(_wounded, distance=lambda a, b: abs(a) + abs(b))),
            Mistake(
                "strictly_closer", N_("A distance of exactly the radius counts: use <=.")
            ): like(partial(_wounded, distance=lambda a, b: np.hypot(a, b) + 1e-9)),
        },
    ),
    "lenia_centre": Task(
        _centre,
        lambda: map(
            _arrays,
            (
                [[0, 0, 0], [0, 0, 1]],
                [[0.1, 0, 0.3]],
                [[0.5, 0, 0], [0, 0, 0], [0, 0, 0], [0.5, 1, 0]],
                [[0, 0, 0], [0, 0, 0]],
            ),
        ),
        {SWAPPED: like(lambda grid: _centre(grid)[::-1])},
    ),
    "lenia_step": Task(
        _step,
        _steps,
        {
            DEAD_BORDER: like(partial(_step, edge="constant")),
            Mistake("no_floor", N_("The growth must not go below -1.")): like(
                partial(_step, least=-np.inf)
            ),
        },
    ),
}
