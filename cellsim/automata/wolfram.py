"""Wolfram's elementary automata: one row of cells, and two neighbours each."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from cellsim.common.arguments import whole
from cellsim.language import _
from cellsim.life.boards import Board, as_board, as_shape


def elementary(rule: int, row: ArrayLike, generations: int) -> Board:
    """The `row` and its descendants, `generations` + 1 rows in all. The edges wrap.

    A cell and its neighbours, read in binary, give the bit of the `rule` that is its next state.

    >>> elementary(90, [0, 0, 1, 0, 0], 2).tolist()
    [[0, 0, 1, 0, 0], [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]]
    """
    rule, generations = whole(rule, "rule", 0, 255), whole(generations, "generations")
    if np.asarray(row, object).ndim != 1:
        raise ValueError(_("A row is one flat list of 0 and 1."))
    (first,) = as_board([row])
    rows = np.empty(as_shape((generations + 1, len(first))), np.int64)
    rows[0] = first
    for old, new in zip(rows, rows[1:]):
        new[:] = rule >> (4 * np.roll(old, 1) + 2 * old + np.roll(old, -1)) & 1
    return rows
