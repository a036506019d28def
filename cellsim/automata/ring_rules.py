"""Wide neighbourhoods: rings of neighbours, each counted by a convolution."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cellsim.common.arguments import choice, whole
from cellsim.language import N_, _
from cellsim.life.boards import BAND, Board, as_board, framed, widened

MAX_RADIUS = 50


@dataclass(frozen=True)
class Ring:
    """The squares from `inner` to `outer` away, where 0 is the cell itself.

    `birth` and `survival` are the (least, most) live cells in the ring that allow each. The ring is
    square, or else `round`.

    >>> Ring(1, 1, birth=(3, 3), survival=(2, 3)).filter.tolist()
    [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    """

    inner: int
    outer: int
    birth: tuple[int, int]
    survival: tuple[int, int]
    round: bool = False

    def __post_init__(self) -> None:
        outer = whole(self.outer, "outer", 1, MAX_RADIUS)
        object.__setattr__(self, "outer", outer)
        object.__setattr__(self, "inner", whole(self.inner, "inner", 0, outer))
        for name in ("birth", "survival"):
            span = getattr(self, name)
            if not isinstance(span, tuple | list) or len(span) != 2:
                raise ValueError(_("{name} must be a pair (least, most).", name=name))
            least = whole(span[0], f"{name}[0]")
            object.__setattr__(self, name, (least, whole(span[1], f"{name}[1]", least)))

    @property
    def filter(self) -> Board:
        rows, columns = np.abs(np.indices((2 * self.outer + 1,) * 2) - self.outer)
        away = np.rint(np.hypot(rows, columns)) if self.round else np.maximum(rows, columns)
        return np.asarray((self.inner <= away) & (away <= self.outer), np.int64)


RING_RULES = {
    N_("Bosco"): (Ring(0, 5, birth=(34, 45), survival=(34, 58)),),
    N_("majority"): (Ring(0, 4, birth=(41, 81), survival=(41, 81)),),
    N_("leopard"): (
        Ring(0, 2, birth=(7, 21), survival=(7, 21), round=True),
        Ring(3, 7, birth=(0, 40), survival=(0, 50), round=True),
    ),
    N_("worms"): (
        Ring(0, 2, birth=(10, 21), survival=(10, 21), round=True),
        Ring(3, 7, birth=(0, 75), survival=(0, 85), round=True),
    ),
}


def rings(board: ArrayLike, rule: str | Sequence[Ring], generations: int = 1) -> Board:
    """The `board` after so many `generations`. The edges wrap.

    The `rule` is a list of rings, or a name from RING_RULES. A cell is born, or survives, only if
    every ring allows it.

    >>> life = [Ring(1, 1, birth=(3, 3), survival=(2, 3))]
    >>> rings(np.pad([[1, 1, 1]], 2), life)[:, 3].tolist()
    [0, 1, 1, 1, 0]
    """
    grid, rule = as_board(board).copy(), as_rings(rule)
    rows, columns = grid.shape
    band = max(1, BAND // columns)
    for _generation in range(whole(generations, "generations")):
        lives = np.ones(grid.shape, bool)
        for ring in rule:
            frame = framed(grid, "wrap", ring.outer)
            for top in range(0, rows, band):
                around = frame[top : top + band + 2 * ring.outer]
                lives[top : top + band] &= _allows(ring, grid[top : top + band], around)
        grid = lives.view(np.uint8)
    return widened(grid)


def _allows(ring: Ring, cells: Board, around: Board) -> NDArray[np.bool_]:
    from scipy.signal import fftconvolve  # Slow to load, and only one lesson needs it here.

    count = np.rint(fftconvolve(around.astype(float), ring.filter.astype(float), "valid"))
    least, most = (np.where(cells, s, b) for b, s in zip(ring.birth, ring.survival))
    return np.asarray((least <= count) & (count <= most))


def as_rings(rule: object) -> tuple[Ring, ...]:
    if isinstance(rule, str):
        names = {_(name): name for name in RING_RULES} | {name: name for name in RING_RULES}
        return RING_RULES[names[choice(rule, "rule", names)]]
    if isinstance(rule, list | tuple) and rule and all(isinstance(r, Ring) for r in rule):
        return tuple(rule)
    raise ValueError(_("The rule must be a list of Ring, not {value}.", value=reprlib.repr(rule)))
