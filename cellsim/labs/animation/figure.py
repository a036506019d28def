"""The figure of `animate`: from the top down, the world, its key, and the measures' curves."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter

from cellsim.labs.animation.pictures import Grid, Points
from cellsim.labs.lab import WIDTH, Lab
from cellsim.language import _
from cellsim.plots import style
from cellsim.plots.board_plots import BoardView
from cellsim.plots.keys import Key
from cellsim.plots.live_curves import NamedCurves

# In pixels. With its buttons, the taller figure just fits a screen of 1366 by 768.
_HEIGHT, _HEIGHT_WITH_CURVES = 440, 510
_KEY_ROOM, _CURVES_ROOM, _TICKS_ROOM, _TITLE_ROOM = 36, 176, 44, 28


class AnimationFigure:
    @staticmethod
    def size(measures: Sequence[str]) -> tuple[int, int]:
        return WIDTH, _HEIGHT_WITH_CURVES if measures else _HEIGHT

    def __init__(self, lab: Lab[Any], is_grid: bool, measures: Sequence[str]) -> None:
        self._lab, self._key = lab, Key(())
        top, foot = self.size(measures)[1], _CURVES_ROOM if measures else 0
        lab.colours = None
        if is_grid:
            self.ax = lab.place(2, foot + _KEY_ROOM + 2, 600, top - foot - _KEY_ROOM - 4)
            self._board = BoardView(self.ax)
            lab.moving = list(self._board.artists)
        else:
            self.ax = lab.place(60, foot + _TICKS_ROOM, 520, top - foot - _TICKS_ROOM - _TITLE_ROOM)
        self._frame = self.ax.get_position(original=True)
        self._key_axes = lab.place(102, foot + (20 if is_grid else 6), 400, 12)
        self._key_axes.set_axis_off()
        self._curves = None
        if measures:
            self._curves = NamedCurves(lab.place(62, 37, 484, 115), measures, _("step"))
            lab.curve = self._curves
            lab.moving += self._curves.artists
        self._own_axes = set(lab.figure.axes)

    @property
    def is_blank(self) -> bool:
        ax = self.ax
        return not (ax.has_data() or ax.texts or ax.artists or ax.tables or ax.child_axes)

    def show(self, picture: Grid | Points) -> None:
        if isinstance(picture, Grid):
            self._board.show(picture.places, with_lines=not picture.key.span)
            self._board.squares.colours = picture.key.colours
        else:
            self.draw(picture.draw)
        if picture.key == self._key:
            return
        key = self._key = picture.key
        (Key(()) if key.as_html() else key).draw(self._key_axes)
        if self._curves:
            self._curves.colour_like(dict(zip(key.labels, key.colours)))
        if isinstance(picture, Grid):
            lines = self._curves.colours if self._curves else ()
            self._lab.colours = None if key.span else (*key.colours, *lines)

    def draw(self, draw: Callable[[Axes], object]) -> None:
        """Have a function draw on clean axes."""
        ax, figure = self.ax, self._lab.figure
        for added in set(figure.axes) - self._own_axes:  # a colour bar, or a twin
            figure.delaxes(added)
        style.wipe(ax)
        ax.set(position=self._frame, anchor="C")
        with style.without_pyplot():
            draw(ax)
        axes = (ax.xaxis, ax.yaxis)
        style.local_numbers(*(a for a in axes if type(a.get_major_formatter()) is ScalarFormatter))
        self._lab.stride = 1 if ax.images else float(np.ptp(ax.get_xlim())) / 40
