"""Ulam's crystal: a cell is born beside exactly one live cell, and none ever dies."""

from __future__ import annotations

import numpy as np

from cellsim.common.arguments import whole
from cellsim.life.boards import Board, widened

MAX_GENERATIONS = 1024


def crystal(generations: int) -> Board:
    """The crystal grown from one cell, on a board of 2 · `generations` + 1 squares a side.

    >>> crystal(1).tolist()
    [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    """
    board = np.ones((1, 1), np.uint8)
    for _generation in range(whole(generations, "generations", 0, MAX_GENERATIONS)):
        frame = np.pad(board, 2)
        neighbours = frame[:-2, 1:-1] + frame[2:, 1:-1] + frame[1:-1, :-2] + frame[1:-1, 2:]
        board = frame[1:-1, 1:-1] | (neighbours == 1)
    return widened(board)
