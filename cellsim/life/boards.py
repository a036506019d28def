"""Boards: 2-D arrays of 0 and 1, indexed [row, column].

The engines work on bytes, for speed. A sum of bytes wraps round at 256, so every board that
reaches a pupil is first `widened`.
"""

from __future__ import annotations

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cellsim.common.arguments import Seed, generator, real, whole
from cellsim.language import _

Board = NDArray[np.integer[Any]]
EDGES = ("wrap", "dead")
MAX_SQUARES = 100_000_000
BAND = 500_000  # squares at a time, wherever each needs several bytes


def as_board(board: object, states: int = 2) -> Board:
    """The board as a uint8 array of states from 0; one that is so already is not copied."""
    array = as_grid(board)
    if array.dtype.kind not in "biu" or not 0 <= array.min() <= array.max() < states:
        _refuse_strange_values(array, states)
    return array.astype(np.uint8, copy=False)


def widened(board: NDArray[Any]) -> Board:
    """A new board, whose squares add and subtract as ordinary integers do."""
    return board.astype(np.int64)


def as_grid(board: object) -> NDArray[Any]:
    """Rows of any values, as a 2-D array."""
    if hasattr(board, "to_board"):
        raise ValueError(_("This is a pattern. Lay it on a board first, with .to_board(shape)."))
    try:
        array = np.asarray(board)
    except ValueError:
        raise ValueError(_("The board is ragged: its rows must all have one length.")) from None
    if array.ndim != 2:
        raise ValueError(
            _("A board has 2 dimensions, rows and columns; this one has {n}.", n=array.ndim)
        )
    as_shape(array.shape)
    return array


def _refuse_strange_values(array: NDArray[np.generic], states: int) -> None:
    valid = np.zeros(array.shape, bool)
    for state in range(states):
        valid |= array == state
    if not valid.all():
        row, column = np.unravel_index(valid.argmin(), valid.shape)
        raise ValueError(
            _(
                "This board may hold only {valid}, but row {row}, column {column} holds {value}.",
                valid=", ".join(map(str, range(states))),
                row=row,
                column=column,
                value=reprlib.repr(array.item(row, column)),
            )
        )


def as_shape(shape: object) -> tuple[int, int]:
    """The shape as (rows, columns), if a board may have it."""
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise ValueError(
            _("A shape is a pair (rows, columns), not {value}.", value=reprlib.repr(shape))
        )
    rows, columns = (whole(size, name, 1) for size, name in zip(shape, (_("rows"), _("columns"))))
    if rows * columns > MAX_SQUARES:
        raise ValueError(
            _(
                "A board of {rows} × {columns} is too large: the limit is {limit} squares.",
                rows=rows,
                columns=columns,
                limit=MAX_SQUARES,
            )
        )
    return rows, columns


def random_board(shape: tuple[int, int], density: float = 0.5, seed: Seed = None) -> Board:
    """A board on which each cell is alive with probability `density`.

    Its `shape` is (rows, columns). The same `seed` gives the same board.

    >>> random_board((2, 3), density=1).tolist()
    [[1, 1, 1], [1, 1, 1]]
    """
    shape, density = as_shape(shape), real(density, "density", 0, 1)
    board, random = np.empty(shape, np.int64), generator(seed)
    for part in np.array_split(board.ravel(), board.size // BAND + 1):
        part[:] = random.random(len(part), dtype=np.float32) < density
    return board


def framed(board: Board, edges: str, width: int = 1) -> Board:
    """The board inside a frame of what lies past its edges: the far side, or dead cells."""
    return np.pad(board, width, mode="wrap") if edges == "wrap" else np.pad(board, width)
