"""Life on the infinite plane, at a cost that follows the population and not the area.

A cell is one integer key, row · 2³² + column, so that moving it is an addition. A generation
is a sorted array of keys.
"""

import numpy as np
from numpy.typing import NDArray

from cellsim.language import _
from cellsim.life.rules import Rule

Keys = NDArray[np.int64]
Cells = NDArray[np.int64]  # (n, 2): row, column
MAX_COORDINATE = 500_000_000
MAX_POPULATION = 1_000_000
_ROW = 1 << 32
_WINDOW = np.array([r * _ROW + c for r in (-1, 0, 1) for c in (-1, 0, 1)])


def to_keys(cells: Cells) -> Keys:
    """Sorted, and each only once. This is quicker than np.unique, which hashes."""
    keys = np.sort(cells[:, 0] * _ROW + cells[:, 1])
    is_repeat = np.zeros(len(keys), bool)
    is_repeat[1:] = keys[1:] == keys[:-1]
    return keys[~is_repeat]


def to_cells(keys: Keys) -> Cells:
    rows = (keys + _ROW // 2) >> 32
    return np.column_stack([rows, keys - rows * _ROW])


def limit_population(population: int) -> None:
    if population > MAX_POPULATION:
        raise ValueError(_("A pattern may have at most {limit} live cells.", limit=MAX_POPULATION))


def step(keys: Keys, rule: Rule) -> Keys:
    """The next generation. Each live cell names its neighbours, and the names are counted."""
    if not len(keys):
        return keys
    # Each live cell names itself too, so that one with no neighbour is still considered.
    cells, mentions = np.unique((keys + _WINDOW[:, None]).ravel(), return_counts=True)
    alive = np.zeros(len(cells), np.uint8)
    alive[np.searchsorted(cells, keys)] = 1
    result: Keys = cells[rule.apply(alive, mentions - alive).view(bool)]
    limit_population(len(result))
    return result
