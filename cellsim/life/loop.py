"""The `loop` engine: one cell at a time, in plain Python."""

from __future__ import annotations

import numpy as np

from cellsim.life.boards import Board
from cellsim.life.rules import Rule


def count_neighbours(board: list[list[int]], row: int, column: int, edges: str = "wrap") -> int:
    """The sum of the 3×3 window, less the cell itself."""
    rows, columns = len(board), len(board[0])
    total = 0
    for r in (row - 1, row, row + 1):
        for c in (column - 1, column, column + 1):
            if edges == "wrap" or (0 <= r < rows and 0 <= c < columns):
                total += board[r % rows][c % columns]
    return total - board[row][column]


def run(board: Board, generations: int, rule: Rule, edges: str) -> Board:
    old = board.tolist()
    for _generation in range(generations):
        # A second board, so that nothing changes until every cell is counted.
        new = [[0] * len(cells) for cells in old]
        for row, cells in enumerate(old):
            for column, alive in enumerate(cells):
                neighbours = count_neighbours(old, row, column, edges)
                new[row][column] = int(neighbours in (rule.survival if alive else rule.birth))
        old = new
    return np.array(old, np.uint8)
