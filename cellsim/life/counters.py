"""Conway's method with counters of two colours, from Gardner's column of October 1970."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from cellsim.life.boards import Board, as_board, widened
from cellsim.life.engines import step

EMPTY, BLACK, STACK, WHITE = range(4)


def mark(board: ArrayLike, *, edges: str = "wrap") -> Board:
    """The counters once every square is counted: a STACK will die, a WHITE will be born.

    The `edges` of the `board` are "wrap" or "dead".

    >>> mark([[1, 1, 1], [0, 0, 0]], edges="dead").tolist() == [
    ...     [STACK, BLACK, STACK], [EMPTY, WHITE, EMPTY]]
    True
    """
    now = as_board(board)
    by_now_and_next = np.array([[EMPTY, WHITE], [STACK, BLACK]], np.int64)
    return by_now_and_next[now, step(now, edges=edges)]


def resolve(counters: ArrayLike) -> Board:
    """The next board: among the `counters`, stacks are removed, and whites become black.

    >>> resolve([[EMPTY, BLACK, STACK, WHITE]]).tolist()
    [[0, 1, 0, 1]]
    """
    return widened(np.isin(as_board(counters, states=4), (BLACK, WHITE)))


def living(counters: Board) -> Board:
    """The board as it is counted: a stack is still one live cell, and a white is none yet."""
    return np.isin(counters, (BLACK, STACK)).view(np.uint8)
