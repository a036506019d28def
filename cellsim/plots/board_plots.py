"""Pictures of boards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.patches import Rectangle
from matplotlib.transforms import ScaledTranslation, blended_transform_factory
from numpy.typing import ArrayLike, NDArray

from cellsim.language import _, number
from cellsim.life.boards import Board, as_grid
from cellsim.life.patterns import Pattern
from cellsim.plots.colouring import Colours, coloured
from cellsim.plots.keys import Key
from cellsim.plots.style import GRID, ORANGE, bare, new_axes, set_title, side_by_side

BLACK_ON_WHITE = ("white", "black")
# A lab draws each step on the same axes, where a state must keep its colour.
_chosen_on: WeakKeyDictionary[Axes, Key] = WeakKeyDictionary()


class Squares(Artist):
    """An image of whole squares. `imshow` gives the same picture, but takes four times as long."""

    def __init__(self, ax: Axes, colours: Sequence[str]) -> None:
        super().__init__()
        self._ax = ax
        self.grid: Board = np.zeros((1, 1), np.uint8)
        self.colours = colours

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        left, bottom, right, top = np.rint(self._ax.bbox.extents).astype(int)
        magnification = renderer.get_image_magnification()
        rgba = _pixels(tuple(self.colours))
        grid = self.grid
        for axis, pixels in enumerate((top - bottom, right - left)):
            pixels = max(1, round(pixels * magnification))
            firsts = ((np.arange(pixels) + 0.5) * grid.shape[axis] / pixels).astype(int)
            if pixels < grid.shape[axis]:  # Several squares to a pixel: no live one is lost.
                firsts[0] = 0
                grid = np.maximum.reduceat(grid, firsts, axis)
            else:
                grid = grid.take(firsts, axis)
        context = renderer.new_gc()
        renderer.draw_image(context, left, bottom, rgba.take(grid[::-1])[..., None].view(np.uint8))
        context.restore()


@lru_cache(maxsize=16)
def _pixels(colours: tuple[str, ...]) -> NDArray[np.uint32]:
    return np.asarray(np.rint(255 * to_rgba_array(list(colours))), np.uint8).view(np.uint32)


class BoardView:
    """A board on some axes, where a square's x is its column and its y is its row."""

    def __init__(self, ax: Axes, colours: Sequence[str] = BLACK_ON_WHITE) -> None:
        self.ax = ax
        self.squares = Squares(ax, colours)
        self._lines = LineCollection([], colors=GRID, linewidths=0.7, antialiased=False, zorder=1)
        self._shape = (0, 0)
        ax.add_artist(self.squares)
        ax.add_collection(self._lines)
        bare(ax)
        self.artists: list[Artist] = [self.squares, self._lines, *ax.spines.values()]

    def show(self, grid: Board, with_lines: bool = True) -> None:
        """Lines between the squares would hide a gradient's pale end."""
        self.squares.grid = grid
        if grid.shape != self._shape:
            rows, columns = self._shape = grid.shape
            self.ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
            box = self.ax.get_position(original=True).transformed(self.ax.figure.transSubfigure)
            lines = []
            if with_lines and min(box.width / columns, box.height / rows) >= 8:
                lines += [[(-1, r - 0.5), (columns, r - 0.5)] for r in range(1, rows)]
                lines += [[(c - 0.5, -1), (c - 0.5, rows)] for c in range(1, columns)]
            self._lines.set_segments(lines)


def outline(ax: Axes, square: tuple[int, int], side: int = 1, colour: str = ORANGE) -> Rectangle:
    """A frame of so many squares a side, centred on a square."""
    corner = square[1] - side / 2, square[0] - side / 2
    frame = Rectangle(corner, side, side, fill=False, edgecolor=colour, linewidth=3, zorder=5)
    ax.add_patch(frame)
    return frame


def board(
    board: ArrayLike | Pattern,
    title: str = "",
    *,
    colours: Colours = None,
    numbers: ArrayLike | None = None,
    highlight: Iterable[tuple[int, int]] = (),
    indices: bool = False,
    ax: Axes | None = None,
) -> None:
    """Draw a `board` or a pattern black on white, or any grid in `colours`, under a `title`.

    `colours` are as for `labs.animate`. `numbers` are written in the squares, the (row, column)
    squares of `highlight` are framed, and `indices` numbers the rows and columns. It draws on
    `ax`, or on a new figure.

    >>> board([[0, 1, 2]], colours=["white", "green", "red"])
    """
    earlier = _chosen_on.get(ax) if ax and colours is None else None
    grid, key = coloured(_grid(board), colours, earlier)
    has_key = colours is not None or key.states != (0, 1)
    if ax is None:
        scale = min(0.45, 7 / grid.shape[1], 3.6 / grid.shape[0])
        width, height = max(2, scale * grid.shape[1]) + 0.3, scale * grid.shape[0] + 0.6
        (ax,) = new_axes(max(width, 5), height + 0.5) if has_key else new_axes(width, height)
    if key.states:
        _chosen_on[ax] = key
    BoardView(ax, key.colours).show(grid, with_lines=not key.span)
    if has_key:
        key.draw(_strip_under(ax, 0.4 if indices else 0.2))
    set_title(ax, title)
    if numbers is not None:
        values = np.asarray(numbers)
        if values.shape != grid.shape or grid.size > 2500:
            raise ValueError(_("Numbers need the board's shape, and at most 2500 squares."))
        for (row, column), value in np.ndenumerate(values):
            is_dark = np.dot(to_rgb(key.colours[grid[row, column]]), (0.3, 0.6, 0.1)) < 0.5
            colour = "white" if is_dark else "black"
            ax.text(column, row, number(value + 0), ha="center", va="center", color=colour)
    for square in highlight:
        outline(ax, square)
    if indices:
        ax.set_xticks(range(0, grid.shape[1], grid.shape[1] // 20 + 1))
        ax.set_yticks(range(0, grid.shape[0], grid.shape[0] // 20 + 1))
        ax.tick_params(length=0)


def boards(boards: Mapping[str, ArrayLike | Pattern] | Iterable[ArrayLike | Pattern]) -> None:
    """Draw `boards` side by side: a dict by title, or a list of successive generations.

    >>> boards({"before": [[1, 1]], "after": [[0, 0]]})
    """
    if not isinstance(boards, Mapping):
        boards = {_("Generation {n}", n=n): each for n, each in enumerate(boards)}
    grids = {str(title): _grid(each) for title, each in boards.items()}
    large = any(grid.shape[1] > 17 for grid in grids.values())
    width = side_by_side(len(grids), 4.2 if large else 2.3)
    height = min(4, width * max(grid.shape[0] / grid.shape[1] for grid in grids.values()))
    for ax, (title, grid) in zip(
        new_axes(width * len(grids), height + 0.4, len(grids)), grids.items()
    ):
        board(grid, title, ax=ax)


def _grid(board: ArrayLike | Pattern) -> NDArray[Any]:
    return np.pad(board.to_board(), 1) if isinstance(board, Pattern) else as_grid(board)


def _strip_under(ax: Axes, gap: float) -> Axes:
    """Low axes as wide as these, so many inches below them."""
    corner = ScaledTranslation(0, 0, ax.transAxes)  # type: ignore[arg-type]
    inches = ax.figure.dpi_scale_trans + corner
    place = blended_transform_factory(ax.transAxes, inches)
    return ax.inset_axes((0, -gap, 1, 0.12), transform=place)
