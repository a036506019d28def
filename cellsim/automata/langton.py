"""Langton's loop: eight states, and a ring of cells that builds its own copy."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from cellsim.common.arguments import whole
from cellsim.language import _
from cellsim.life.boards import Board, as_grid, widened

MAX_GENERATIONS = 5000


def langton_loop(generations: int) -> Board:
    """The colony's own rectangle after so many `generations`, in states from 0 to 7.

    >>> langton_loop(0).shape, int(np.count_nonzero(langton_loop(151)))
    ((10, 15), 171)
    """
    grid = _published()[0].copy()
    for _generation in range(whole(generations, "generations", 0, MAX_GENERATIONS)):
        grid = step(np.pad(grid, 1))
        rows, columns = np.flatnonzero(grid.any(axis=1)), np.flatnonzero(grid.any(axis=0))
        grid = grid[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return widened(grid)


def langton_step(grid: ArrayLike) -> Board:
    """The next generation of a `grid` of states from 0 to 7, with nothing past its edges.

    >>> int(np.count_nonzero(langton_step(np.pad(langton_loop(0), 1))))
    86
    """
    states = as_grid(grid)
    if not np.isin(states, range(8)).all():
        raise ValueError(_("The states of Langton's loop are the whole numbers from 0 to 7."))
    return widened(step(states.astype(np.uint8)))


def step(grid: Board) -> Board:
    frame = np.pad(grid, 1).astype(np.uint16)
    case = frame[1:-1, 1:-1]
    for neighbour in (frame[:-2, 1:-1], frame[1:-1, 2:], frame[2:, 1:-1], frame[1:-1, :-2]):
        case = 8 * case + neighbour
    return _published()[1].take(case)


@cache
def _published() -> tuple[Board, Board]:
    """The first loop, and the new state by [centre, north, east, south, west]."""
    data = json.loads((files("cellsim.automata") / "langton.json").read_text("utf-8"))
    table = np.indices((8,) * 5, np.uint8)[0]  # An unlisted case changes nothing.
    for transition in data["transitions"].split():
        centre, *around, new = map(int, transition)
        for turn in range(4):
            table[centre, *around[turn:], *around[:turn]] = new
    return np.array([list(map(int, row)) for row in data["start"]], np.uint8), table
