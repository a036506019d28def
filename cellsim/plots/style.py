"""Colours and axes that all the pictures share."""

import math
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from cellsim.language import _, number

# From Okabe and Ito's palette, which holds for every kind of colour vision.
BLUE, ORANGE, GREEN, RED = "#0072b2", "#e69f00", "#009e73", "#d55e00"
PINK, SKY, YELLOW = "#cc79a7", "#56b4e9", "#f0e442"
GRID = "#b6b6b6"


def new_axes(width: float, height: float, count: int = 1) -> list[Axes]:
    """A row of axes on a new pyplot figure, sized in inches."""
    import matplotlib.pyplot as plt  # Labs draw outside pyplot, and need not load it.

    figure = plt.figure(figsize=(width, height), layout="constrained")
    return [figure.add_subplot(1, count, index + 1) for index in range(count)]


def side_by_side(count: int, widest: float) -> float:
    """How wide each of so many pictures can be, in inches."""
    if not 1 <= count <= 12:
        raise ValueError(_("From 1 to 12 pictures fit side by side, not {n}.", n=count))
    return min(widest, 9 / count)


def set_title(ax: Axes, title: str) -> None:
    ax.set_title(title, parse_math=False, fontsize=12)


def bare(ax: Axes) -> None:
    """Square units and no ticks."""
    ax.set(xticks=[], yticks=[], aspect="equal")


def wipe(ax: Axes) -> None:
    """Ready the axes for another drawing. `clear` also remakes the ticks, which halves the pace."""
    drawn = [*ax.lines, *ax.collections, *ax.patches, *ax.images, *ax.texts, *ax.artists]
    for artist in filter(None, [*drawn, *ax.tables, *ax.child_axes, ax.get_legend()]):
        artist.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()
    ax.viewLim.set_points(np.array([[0.0, 0.0], [1.0, 1.0]]))
    ax.set(title="", xlabel="", ylabel="", autoscale_on=True)


def local_numbers(*axes: Any) -> None:
    """Have each axis write its numbers as the current language does."""
    for axis in axes:
        axis.set_major_formatter(FuncFormatter(lambda value, _place: number(value, 6)))
        axis.set_minor_formatter(NullFormatter())


def round_up(value: float) -> float:
    """The first of 1, 2, 4 or 6 times a power of ten that reaches the value; 0 if that does."""
    if value <= 0:
        return 0
    power = 10.0 ** math.floor(math.log10(value))
    return next(factor * power for factor in (1, 2, 4, 6, 10, 20) if factor * power >= value)


def short_number(value: float) -> str:
    """A number in the current language, with three significant digits or all its whole ones."""
    return number(value, max(0, 2 - math.floor(math.log10(abs(value) or 1))))


@contextmanager
def without_pyplot() -> Iterator[None]:
    """Refuse what the block draws through pyplot, which would go to a figure that nobody sees."""
    before = _on_pyplot()
    yield
    if (after := _on_pyplot()) != before:
        for figure in after.keys() - before.keys():
            sys.modules["matplotlib.pyplot"].close(figure)
        words = _("Draw on the axes that you are given, as in ax.plot(…) or plots.board(…, ax=ax).")
        raise ValueError(words)


def _on_pyplot() -> dict[int, int]:
    """How many artists each of pyplot's figures holds. It draws on an open one, if it can."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return {n: len(pyplot.figure(n).findobj()) for n in pyplot.get_fignums()} if pyplot else {}


def as_html(figure: Figure, description: str) -> str:
    figure.savefig(file := BytesIO(), format="png", dpi=100)
    source = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
    return f'<img alt="{escape(description)}" src="{source}">'


def described(figure: Figure) -> str:
    """The figure's own titles, labels and legends, as a line for those who cannot see it."""
    legends = [*figure.legends, *filter(None, (ax.get_legend() for ax in figure.axes))]
    words = [
        each for ax in figure.axes for each in (ax.get_title(), ax.get_ylabel(), ax.get_xlabel())
    ]
    words += [text.get_text() for legend in legends for text in legend.get_texts()]
    listed = " · ".join(dict.fromkeys(filter(None, words)))
    return _("{name}: {n}", name=_("Figure"), n=listed) if listed else ""
