"""Pictures of Gardner's board, whose squares are named as on a chessboard."""

from __future__ import annotations

from string import ascii_uppercase

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from numpy.typing import ArrayLike

from cellsim.language import _
from cellsim.life.boards import Board, as_board
from cellsim.life.counters import BLACK, STACK, WHITE
from cellsim.plots.board_plots import BoardView, outline
from cellsim.plots.style import new_axes, set_title, side_by_side

WOOD = ("#eddcb8", "#dcc294")
MAX_SIDE = len(ascii_uppercase)
# Each disc: on which counters it is drawn, its shift, its diameter, its face and its rim.
_DISCS = (
    ((BLACK,), 0.0, 0.78, "black", "black"),
    ((BLACK,), 0.0, 0.52, "black", "#6d6d6d"),
    ((STACK,), 0.09, 0.72, "black", "black"),
    ((STACK,), -0.09, 0.72, "black", "white"),
    ((STACK,), -0.09, 0.44, "black", "#6d6d6d"),
    ((WHITE,), 0.0, 0.78, "white", "black"),
    ((WHITE,), 0.0, 0.52, "white", "#b6b6b6"),
)


def square_name(square: tuple[int, int]) -> str:
    """The name of a (row, column): (0, 1) is B1."""
    return f"{ascii_uppercase[square[1]]}{square[0] + 1}"


class CountersView:
    def __init__(self, ax: Axes, shape: tuple[int, ...], wood: tuple[str, str] = WOOD) -> None:
        rows, columns = shape
        if max(shape) > MAX_SIDE:
            raise ValueError(_("A board for counters has at most {n} squares a side.", n=MAX_SIDE))
        BoardView(ax, wood).show((np.indices(shape).sum(axis=0) % 2).astype(np.uint8))
        ax.set_xticks(range(columns), list(ascii_uppercase[:columns]))
        ax.set_yticks(range(rows), [str(row + 1) for row in range(rows)])
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        self._discs = [
            EllipseCollection(
                [size],
                [size],
                [0],
                units="xy",
                offsets=np.empty((0, 2)),
                offset_transform=ax.transData,
                facecolors=face,
                edgecolors=rim,
                linewidths=1.2,
                zorder=3,
            )
            for _kinds, _shift, size, face, rim in _DISCS
        ]
        self.artists: list[Artist] = [ax.add_collection(d, autolim=False) for d in self._discs]

    def show(self, counters: Board) -> None:
        for discs, (kinds, shift, *_look) in zip(self._discs, _DISCS):
            places = np.argwhere(np.isin(counters, kinds))[:, ::-1] + shift
            discs.set_offsets(places)
            discs.set_visible(len(places) > 0)


def counters(
    *boards: ArrayLike,
    titles: list[str] | None = None,
    highlight: tuple[int, int] | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw `boards` of counters side by side under their `titles`, or one on `ax`.

    The (row, column) square `highlight` is framed on each.

    >>> counters([[0, 1, 2, 3]], titles=["one of each"])
    """
    grids = [as_board(board, states=4) for board in boards]
    width = side_by_side(len(grids), 3.0)
    height = min(5, width * grids[0].shape[0] / grids[0].shape[1]) + 0.4
    axes = [ax] if ax else new_axes(width * len(grids), height, len(grids))
    for each, grid, title in zip(axes, grids, [*(titles or []), *[""] * len(grids)]):
        CountersView(each, grid.shape).show(grid)
        set_title(each, title)
        if highlight:
            outline(each, highlight)
