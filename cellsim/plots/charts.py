"""Charts: curves, bars and a timeline."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from cellsim.common.arguments import named, real
from cellsim.language import _, number
from cellsim.plots.style import BLUE, GREEN, ORANGE, PINK, RED, local_numbers, new_axes

_LOOKS = list(
    zip((BLUE, RED, GREEN, "black", PINK, ORANGE), cycle(("-", "--", ":", "-.")), "os^Dvx")
)


def curves(
    x: Iterable[float],
    series: Mapping[str, ArrayLike],
    xlabel: str = "",
    ylabel: str = "",
    *,
    log: bool = False,
    ax: Axes | None = None,
) -> None:
    """Draw each of a dict of `series` against `x`. They differ in more than colour.

    The axes are named `xlabel` and `ylabel`, and are logarithmic if `log`. It draws on `ax`, or on
    a new figure.

    >>> curves([0, 1, 2], {"glider": [5, 5, 5]}, "generation", "population")
    """
    xs, example = list(x), '{"a": [1, 2, 3]}'
    for name, ys in named(series, example).items():
        if np.shape(ys) != (len(xs),):
            raise ValueError(
                _("{name} needs {n} values, one for each x.", name=reprlib.repr(name), n=len(xs))
            )
    ax = ax or new_axes(7, 3.4)[0]
    lines = [
        ax.plot(xs, ys, color=colour, linestyle=dashes, marker=marker if len(xs) < 20 else "")[0]
        for ys, (colour, dashes, marker) in zip(series.values(), cycle(_LOOKS))
    ]
    if log:
        ax.set(xscale="log", yscale="log")
        for axis in (ax.xaxis, ax.yaxis):
            low, high = axis.get_view_interval()
            axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    local_numbers(ax.xaxis, ax.yaxis)
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)
    ax.grid(alpha=0.3)
    beside: dict[str, Any] = (
        {"loc": "center left", "bbox_to_anchor": (1, 0.5)} if len(lines) > 2 else {}
    )
    for text in ax.legend(lines, [str(name) for name in series], **beside).get_texts():
        text.set_parse_math(False)


def bars(
    values: Mapping[str, float], xlabel: str = "", *, log: bool = False, ax: Axes | None = None
) -> None:
    """Draw a bar for each name in the dict of `values`, from the top down, with its value.

    The axis is named `xlabel`, and is logarithmic if `log`. It draws on `ax`, or on a new figure.

    >>> bars({"loops": 2, "bits": 300}, "cells a second")
    """
    values = {name: real(n, str(name)) for name, n in named(values, '{"a": 1}').items()}
    ax = ax or new_axes(7, 0.9 + 0.35 * len(values))[0]
    drawn = ax.barh(range(len(values)), list(values.values()), color=BLUE, log=log)
    ax.bar_label(drawn, [number(v, 0 if v > 20 else 2) for v in values.values()], padding=3)
    ax.set_yticks(range(len(values)), [str(name) for name in values], parse_math=False)
    ax.set_xlabel(xlabel, parse_math=False)
    ax.margins(x=0.12)
    ax.invert_yaxis()
    ax.spines[["top", "right"]].set_visible(False)
    local_numbers(ax.xaxis)


def timeline(events: Mapping[int, str], *, ax: Axes | None = None) -> None:
    """Draw a dict of `events` by year, along a line that keeps to scale.

    It draws on `ax`, or on a new figure.

    >>> timeline({1970: "Life", 1984: "Langton's loop"})
    """
    ax = ax or new_axes(9, 3.2)[0]
    ax.axhline(0, color="black", linewidth=2)
    for (year, words), height in zip(
        sorted(named(events, '{1970: "a"}').items()), cycle((1.5, -1.5, 0.45, -0.45))
    ):
        ax.plot([year, year], [0, height], "o-", color=BLUE, markevery=[0], linewidth=1)
        side = "bottom" if height > 0 else "top"
        ax.text(
            year, height, words, ha="center", va=side, parse_math=False, backgroundcolor="white"
        )
    ax.set(ylim=(-2.5, 2.5), yticks=[])
    ax.margins(x=0.1)
    ax.spines[["top", "right", "left"]].set_visible(False)
