"""Giving any grid its colours: one to each state, with a legend, or a gradient, with a bar."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, is_color_like, to_hex, to_rgba_array
from matplotlib.patches import Patch
from numpy.typing import NDArray

from cellsim.arguments import choice
from cellsim.language import _
from cellsim.life.boards import Board, as_grid
from cellsim.plots import style

Colours = Sequence[Any] | Mapping[Any, Any] | str | None
MAX_STATES = 60
_DEFAULT = (
    *("white", "black", style.ORANGE, style.BLUE, style.GREEN),
    *(style.RED, style.SKY, style.PINK, style.YELLOW, style.GRID),
)
_SHADES = 256


@dataclass(frozen=True)
class Key:
    """What the colours mean: a label to each, or else a span of numbers from first to last."""

    colours: tuple[str, ...]
    labels: tuple[str, ...] = ()
    span: tuple[float, float] | None = None

    def draw(self, ax: Axes) -> None:
        """Fill a wide, low strip with the legend, or with the colour bar."""
        ax.clear()
        if self.span:
            low, high = self.span
            ax.imshow(
                to_rgba_array(list(self.colours))[None], extent=(low, high, 0, 1), aspect="auto"
            )
            ax.set_xticks(
                ticks := np.linspace(low, high, 5), map(style.short_number, ticks), size=9
            )
            ax.set(yticks=[])
            return
        ax.set_axis_off()
        squares = [Patch(facecolor=colour, edgecolor="grey") for colour in self.colours]
        rows = 1 + sum(len(label) + 6 for label in self.labels) // 75
        legend = ax.legend(
            squares,
            self.labels,
            loc="upper center",
            ncols=-(-len(squares) // min(rows, 2)),
            fontsize=10 if rows == 1 else 16 / rows,
            frameon=False,
            borderaxespad=0,
            borderpad=0,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1.2,
            labelspacing=0.2,
        )
        for text in legend.get_texts():
            text.set_parse_math(False)


def coloured(grid: object, colours: Colours, earlier: Key | None = None) -> tuple[Board, Key]:
    """Each square's place among the key's colours. A key only grows from the `earlier` one."""
    values = as_grid(grid)
    if values.dtype.kind == "f":
        _refuse(values, ~np.isfinite(values))
    if isinstance(colours, Mapping):
        return _states(values, colours)
    if not isinstance(colours, str | list | tuple | np.ndarray | None):
        raise ValueError(
            _("Give the colours as a list, such as {example}.", example=["white", "red"])
        )
    states = range(2 if colours is None else len(colours))
    is_real = values.dtype.kind == "f" and not np.isin(values, states).all()
    if isinstance(colours, str) or is_real or (earlier and earlier.span):
        return _gradient(values, colours, earlier)
    places, key = _states(values, dict(enumerate(_DEFAULT if colours is None else colours)))
    if colours is None:  # Only the states seen so far need a place in the legend.
        count = max(2, places.max() + 1, len(earlier.colours) if earlier else 0)
        key = Key(key.colours[:count], key.labels[:count])
    return places, key


def _states(values: NDArray[Any], colours: Mapping[Any, Any]) -> tuple[Board, Key]:
    """The keys are the states, unless they are names for the numbers from 0."""
    if not 1 <= len(colours) <= MAX_STATES:
        raise ValueError(_("Give from 1 to {n} colours.", n=MAX_STATES))
    named = values.dtype.kind != "U" and all(isinstance(each, str) for each in colours)
    places = np.full(values.shape, MAX_STATES, np.uint8)
    for place, state in enumerate(range(len(colours)) if named else colours):
        places[values == state] = place
    _refuse(values, places == MAX_STATES)
    return places, Key(tuple(map(_hex, colours.values())), tuple(map(str, colours)))


def _gradient(values: NDArray[Any], colours: Any, earlier: Key | None) -> tuple[Board, Key]:
    if values.dtype.kind not in "biuf":
        _refuse(values, np.ones(values.shape, bool))
    key = earlier if earlier and earlier.span else Key(_shades(colours))
    low, high = key.span or (0, 0)
    low = min(low, -style.round_up(-float(values.min())))
    high = max(high, style.round_up(float(values.max())))
    places = np.rint((values - float(low)) * ((_SHADES - 1) / (high - low or 1))).astype(np.uint8)
    return places, replace(key, span=(low, high if high > low else 1))


def _shades(colours: Any) -> tuple[str, ...]:
    if colours is None or isinstance(colours, str):
        gradient = colormaps[choice(colours or "viridis", "colours", colormaps)]
    else:
        stops = [_hex(colour) for colour in colours]
        gradient = LinearSegmentedColormap.from_list("", stops if stops[1:] else ["white", *stops])
    return tuple(map(to_hex, gradient(np.linspace(0, 1, _SHADES))))


def _hex(colour: Any) -> str:
    if not is_color_like(colour):
        raise ValueError(
            _(
                "{value} is not a colour. Use an English name, such as {name}, or a code, "
                "such as {code}.",
                name='"green"',
                code='"#2e8b57"',
                value=reprlib.repr(colour),
            )
        )
    return to_hex(colour)


def _refuse(values: NDArray[Any], colourless: NDArray[np.bool_]) -> None:
    if colourless.any():
        row, column = np.argwhere(colourless)[0]
        raise ValueError(
            _(
                "Row {row}, column {column} holds {value}, which has no colour in colours.",
                row=row,
                column=column,
                value=reprlib.repr(values.item(row, column)),
            )
        )
