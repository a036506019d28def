"""Pictures of worlds of particles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from cellsim.common.arguments import named
from cellsim.language import N_, _, number
from cellsim.particles.law import Counts
from cellsim.particles.measures import colours
from cellsim.particles.world import World, as_world
from cellsim.plots.board_plots import Squares
from cellsim.plots.style import bare, local_numbers, new_axes, set_title, side_by_side

# In the order of COLOURS. They differ in shape, size and lightness too.
LOOKS = (
    (N_("nutrient"), "#7fcf9b", "o", 0.7),
    (N_("young spore"), "#8c510a", "^", 1.2),
    (N_("hull"), "#0b4fa8", "o", 1.0),
    (N_("core"), "#f5b800", "D", 1.0),
    (N_("mature spore"), "#e0009c", "s", 1.2),
)
_MOST_DOTS = 30_000  # More would be a pixel each, and slow to draw as dots.


class WorldView:
    def __init__(self, ax: Axes) -> None:
        self._ax = ax
        self._dots = [
            ax.plot([], [], marker, color=colour, markeredgewidth=0)[0]
            for _name, colour, marker, _size in LOOKS
        ]
        ax.set(xlim=(0, 1), ylim=(0, 1))
        bare(ax)
        self._pixels = Squares(ax, ["white", *(look[1] for look in LOOKS)])
        ax.add_artist(self._pixels)
        self.artists: list[Artist] = [self._pixels, *self._dots, *ax.spines.values()]

    def show(self, world: World, shades: Counts) -> None:
        box = self._ax.get_position(original=True).transformed(self._ax.figure.transSubfigure)
        as_dots = len(world) <= _MOST_DOTS
        self._pixels.set_visible(not as_dots)
        for dots in self._dots:
            dots.set_visible(as_dots)
        if as_dots:
            self._show_dots(world, shades, 72 / self._ax.figure.dpi * min(box.size) / world.size)
        else:
            self._show_pixels(world, shades, round(min(box.size)))

    def _show_dots(self, world: World, shades: Counts, points_to_a_unit: float) -> None:
        for shade, (dots, look) in enumerate(zip(self._dots, LOOKS)):
            dots.set_data(*(world.positions[shades == shade] / world.size).T)
            dots.set_markersize(look[3] * np.clip(1.25 * points_to_a_unit, 1.2, 8))

    def _show_pixels(self, world: World, shades: Counts, side: int) -> None:
        """Each pixel takes the colour of the most crowded particle in it."""
        x, y = (world.positions * ((side - 1e-6) / world.size)).astype(np.intp).T
        pixels = np.zeros(side * side, np.uint8)
        np.maximum.at(pixels, y * side + x, shades.astype(np.uint8) + 1)
        self._pixels.grid = pixels.reshape(side, side)[::-1]


def legend(figure: FigureBase, where: Any, columns: int) -> None:
    """The five colours, under the names that the paper gives them."""
    handles = [
        Line2D(
            [], [], linestyle="", marker=marker, color=colour, markersize=7 * size, label=_(name)
        )
        for name, colour, marker, size in LOOKS
    ]
    figure.legend(
        handles=handles, loc=where, ncols=columns, frameon=False, handletextpad=0, columnspacing=0.8
    )


def world(world: World, title: str = "", *, radius: float = 5, ax: Axes | None = None) -> None:
    """Draw a `world` under a `title`, coloured by the number of neighbours within `radius`.

    It draws on `ax`, or on a new figure.

    >>> from cellsim.particles import random_world
    >>> world(random_world(100))
    """
    shades = colours(as_world(world), radius)
    if ax is None:
        (ax,) = new_axes(6, 4.2)
        legend(ax.figure, "outside right center", 1)
    WorldView(ax).show(world, shades)
    set_title(ax, title)


def worlds(worlds: Mapping[str, World], *, radius: float = 5) -> None:
    """Draw a dict of `worlds` side by side, by title. `radius` is as for `world`.

    >>> from cellsim.particles import random_world
    >>> worlds({"few": random_world(10), "more": random_world(100)})
    """
    side = side_by_side(len(named(worlds, '{"a": world}')), 3.8)
    axes = new_axes(max(7, side * len(worlds)), side + 0.7, len(worlds))
    for ax, (title, each) in zip(axes, worlds.items()):
        world(each, str(title), radius=radius, ax=ax)
    legend(axes[0].figure, "outside lower center", 5)


def law_map(
    alphas: Sequence[float], betas: Sequence[float], shares: ArrayLike, *, ax: Axes | None = None
) -> None:
    """Draw the `shares` that `particles.sweep` returns, with `alphas` across and `betas` up.

    It draws on `ax`, or on a new figure.

    >>> law_map([0, 180], [0, 17], [[0, 0.1], [0, 0.2]])
    """
    ax = ax or new_axes(7, 3.8)[0]
    image = ax.imshow(100 * np.transpose(shares), origin="lower", aspect="auto", vmin=0)
    ax.set_xticks(range(len(alphas)), [f"{number(alpha)}°" for alpha in alphas])
    ax.set_yticks(range(len(betas)), [f"{number(beta)}°" for beta in betas])
    ax.set(xlabel="α", ylabel="β")
    scale = ax.figure.colorbar(image, ax=ax, label=_("crowded share of the box (%)"))
    local_numbers(scale.ax.yaxis)
