"""The curves that grow under a running lab."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from cellsim.language import _
from cellsim.plots import style
from cellsim.plots.keys import in_the_font

Floats = NDArray[np.float64]
_COLOURS = (style.BLUE, style.RED, style.GREEN, "black", style.PINK, style.ORANGE)
_TOO_FLAT = 1 / 30  # of the tallest curve


class LiveCurves:
    """Values against time. The axes grow in jumps, because redrawing them is slow."""

    def __init__(self, ax: Axes, colours: Sequence[str], xlabel: str, ylabel: str = "") -> None:
        self.ax = ax
        self.lines = [
            ax.plot([], [], dashes, color=colour, linewidth=1.5)[0]
            for colour, dashes in zip(colours, cycle(("-", "--", ":", "-.")))
        ]
        self.artists: list[Artist] = list(self.lines)
        ax.set_xlabel(xlabel, size=9, labelpad=1)
        ax.set_ylabel(ylabel, size=9, labelpad=2)
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 2.5, 5, 10]))
        _dress(ax)

    def show(self, trail: Floats) -> None:
        """Draw the points: a row to each, with its time and then a value for each line."""
        times, values = trail[:, 0], trail[:, 1:]
        for line, ys in zip(self.lines, values.T):
            line.set_data(times, ys)
        if self.ax.get_xlim() != (span := (0, style.round_up(max(times[-1], 100)))):
            self.ax.set_xlim(span)
        _make_room(self.ax, values)


class NamedCurves(LiveCurves):
    """Curves under a legend. Those that the tallest would flatten get a scale on the right."""

    def __init__(self, ax: Axes, names: Sequence[str], xlabel: str) -> None:
        self.colours: Sequence[str] = _COLOURS[: len(names)]
        super().__init__(ax, self.colours, xlabel)
        self._names, self._states = names, dict[str, str]()
        self._on_the_right = np.zeros(len(names), bool)
        self._right = ax.twinx()
        _dress(self._right)
        self._relabel()

    def colour_like(self, states: Mapping[str, str]) -> None:
        """Give a curve that is named after a state its colour, or grey in place of white."""
        self._states = {name.casefold(): colour for name, colour in states.items()}
        own = [self._states.get(name.casefold()) for name in self._names]
        own = ["grey" if colour and min(to_rgb(colour)) > 0.9 else colour for colour in own]
        spare = [colour for colour in _COLOURS if to_hex(colour) not in own]
        self.colours = [colour or spare.pop(0) for colour in own]
        for line, colour in zip(self.lines, self.colours):
            line.set_color(colour)
        self._relabel()

    def show(self, trail: Floats) -> None:
        super().show(trail)
        heights = np.abs(trail[:, 1:]).max(axis=0)
        counts_a_state = np.array([name.casefold() in self._states for name in self._names])
        flat = (heights > 0) & (heights < _TOO_FLAT * heights.max()) & ~counts_a_state
        if (flat != self._on_the_right).any():
            self._on_the_right = flat
            self._relabel()
        if flat.any():
            _make_room(self._right, trail[:, 1:][:, flat])

    def _relabel(self) -> None:
        self._right.set_visible(bool(self._on_the_right.any()))
        labels = []
        for line, name, is_right in zip(self.lines, self._names, self._on_the_right):
            line.set_transform((self._right if is_right else self.ax).transData)
            labels.append(_("{name} (right scale)", name=name) if is_right else name)
        legend = self.ax.legend(
            self.lines,
            map(in_the_font, labels),
            loc="lower center",
            bbox_to_anchor=(0.5, 0.97),
            ncols=len(labels),
            frameon=False,
            fontsize=9,
            columnspacing=1,
        )
        for text, handle in zip(legend.get_texts(), legend.get_lines()):
            text.set_parse_math(False)
            handle.set_animated(False)


def _dress(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=9)
    ticks = 2 if ax.bbox.height < 80 else 4
    ax.yaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 3, 5, 10]))
    style.local_numbers(ax.xaxis, ax.yaxis)


def _make_room(ax: Axes, values: Floats) -> None:
    values = np.nan_to_num(values)  # A gap in the curve takes no room.
    low, high = -style.round_up(-1.05 * values.min()), style.round_up(1.05 * values.max())
    if ax.get_ylim() != (span := (low, high if high > low else 1)):
        ax.set_ylim(span)
