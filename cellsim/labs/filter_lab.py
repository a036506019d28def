"""A convolution, slowly: the filter slides over a board and writes each sum."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from cellsim.labs.lab import WIDTH, Lab, Run, room_for
from cellsim.language import _
from cellsim.life import Pattern, pattern
from cellsim.life.boards import Board, as_board, framed
from cellsim.life.fast import slices
from cellsim.plots.board_plots import BoardView, outline
from cellsim.plots.style import BLUE, ORANGE, set_title
from cellsim.widgets import Player, Touch, controls

MAX_SIDE = 12
_FILTER = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])


def sliding_filter(board: ArrayLike | Pattern | None = None, *, play: bool = False) -> Player[Run]:
    """The neighbour filter on a `board` or pattern of 3 to 12 squares a side, as a torus.

    `play` starts at once. The state is the board.

    >>> sliding_filter().state.shape
    (5, 6)
    """
    board = pattern("glider") if board is None else board
    if isinstance(board, Pattern):
        board = board.to_board(room_for(board, (5, 6), MAX_SIDE, margin=1))
    grid = as_board(board).copy()
    if not 3 <= min(grid.shape) <= max(grid.shape) <= MAX_SIDE:
        raise ValueError(_("This lab takes a board of 3 to {n} squares a side.", n=MAX_SIDE))
    return Player(FilterLab(grid), play)


class FilterLab(Lab[Run]):
    colours = (BLUE, ORANGE)
    speed = 2
    film_frames = 30

    def __init__(self, board: Board) -> None:
        super().__init__(WIDTH, 290)
        self.description = _("A 3×3 filter slides over a board, and each sum is written beside it.")
        self.first = Run(board)
        left = self.touchable = self.figure.add_axes((0.01, 0.02, 0.47, 0.86))
        right = self.figure.add_axes((0.52, 0.02, 0.47, 0.86))
        set_title(left, _("Board and filter"))
        set_title(right, _("Live neighbours"))
        self._view = BoardView(left)
        BoardView(right).show(np.zeros_like(board))
        self._window = [outline(left, (0, 0)) for _weight in _FILTER.flat]
        self._weights = [
            left.text(0, 0, f"×{w}", ha="center", va="center", size=13, weight="bold", zorder=6)
            for w in _FILTER.flat
        ]
        self._target = outline(right, (0, 0), colour=BLUE)
        self._sums = [
            right.text(c, r, "", ha="center", va="center", size=14)
            for r, c in np.ndindex(board.shape)
        ]
        self.moving = [
            *self._view.artists,
            *self._window,
            *self._weights,
            *self._sums,
            self._target,
        ]
        self.notice = _("Click a square of the board to change it.")
        self.controls = [
            controls.text(_("Each square under the filter is multiplied by its weight."))
        ]

    def reset(self, state: Run, first: Run) -> Run:
        return state  # Only the filter goes back: the board is as last drawn.

    def advance(self, state: Run) -> Run:
        return state

    def clock(self, state: Run, time: int) -> str:
        row, column = divmod(time % state.world.size, state.world.shape[1])
        return _("Row {row}, column {column}", row=row, column=column)

    def show(self, state: Run, time: int) -> str:
        board = state.world
        rows, columns = board.shape
        row, column = divmod(time % board.size, columns)
        self._view.show(board)
        for (r, c), frame, weight in zip(np.ndindex(3, 3), self._window, self._weights):
            y, x = (row + r - 1) % rows, (column + c - 1) % columns
            frame.set_xy((x - 0.5, y - 0.5))
            weight.set(position=(x, y), color="white" if board[y, x] else "black")
        self._target.set_xy((column - 0.5, row - 0.5))
        for index, (text, count) in enumerate(
            zip(self._sums, slices.neighbours(board, "wrap").flat)
        ):
            text.set_text(str(count) if index <= time else "")
        products = framed(board, "wrap")[row : row + 3, column : column + 3] * _FILTER
        terms = f"{' + '.join(map(str, products.flat))} = {products.sum()}"
        return _("{name}: {n}", name=_("sum"), n=terms)

    def touch(self, state: Run, touch: Touch) -> Run:
        if touch.dragged:
            return state
        board = state.world.copy()
        board[touch.square] ^= 1
        return Run(board)
