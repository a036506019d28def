"""The `convolution` engine: scipy slides a filter over the board."""

from __future__ import annotations

import numpy as np
from scipy.signal import convolve2d

from cellsim.life.boards import Board
from cellsim.life.rules import Rule

FILTER = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


def run(board: Board, generations: int, rule: Rule, edges: str) -> Board:
    for _generation in range(generations):
        neighbours = convolve2d(board, FILTER, "same", "wrap" if edges == "wrap" else "fill")
        board = rule.apply(board, neighbours)
    return board
