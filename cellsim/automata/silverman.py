"""Brian Silverman's Brian's Brain: cells that fire, then must rest."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from cellsim.common.arguments import whole
from cellsim.life.boards import Board, as_board, widened
from cellsim.life.fast.slices import neighbours

READY, FIRING, REFRACTORY = range(3)


def brain(board: ArrayLike, generations: int = 1) -> Board:
    """A `board` of states 0 (ready), 1 (firing) and 2 (refractory), after some `generations`.

    A ready cell fires when exactly two neighbours are firing. It then rests for one generation. The
    edges wrap.

    >>> brain([[0, 1, 2, 0], [0, 1, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0]])[0].tolist()
    [1, 2, 0, 0]
    """
    grid = as_board(board, states=3).copy()
    for _generation in range(whole(generations, "generations")):
        firing = (grid == FIRING).view(np.uint8)
        grid = REFRACTORY * firing + ((grid == READY) & (neighbours(firing, "wrap") == 2))
    return widened(grid)
