"""What one particle sees: its left and its right, and who is within reach."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, Rectangle, Wedge
from numpy.typing import ArrayLike, NDArray

from cellsim.common.arguments import named, real, whole
from cellsim.language import _
from cellsim.particles.law import Floats, direction
from cellsim.particles.world import World, as_world, offsets
from cellsim.plots.style import (
    BLUE,
    GRID,
    RED,
    bare,
    local_numbers,
    new_axes,
    set_title,
    side_by_side,
)

LEFT_TINT, RIGHT_TINT = "#cfe6f5", "#fae0c8"


class SidesView:
    """A particle at the origin, with the two halves of its disc and the others round it."""

    def __init__(self, ax: Axes, reach: float) -> None:
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
        bare(ax)
        self._halves = [Wedge((0, 0), 1, 0, 1, fc=c, ec="grey") for c in (LEFT_TINT, RIGHT_TINT)]
        self._arrow = arrow(ax, color="black", linewidth=2.5)
        self._names = [
            ax.text(0, 0, name, color=colour, ha="center", va="center", weight="bold")
            for name, colour in ((_("left"), BLUE), (_("right"), RED))
        ]
        self._others = [
            ax.plot([], [], marker, color=colour, markersize=11, zorder=4)[0]
            for marker, colour in (("o", BLUE), ("s", RED), ("X", "grey"))
        ]
        (centre,) = ax.plot(0, 0, "ko", markersize=9, zorder=5)
        halves = [ax.add_patch(half) for half in self._halves]
        self.artists: list[Artist] = [*halves, *self._names, self._arrow, centre, *self._others]

    def show(self, heading: float, radius: float, others: Floats) -> tuple[int, int]:
        """Draw it, and return how many of the others are on its left and on its right."""
        cos, sin = direction(heading)
        for half, name, sign in zip(self._halves, self._names, (1, -1)):
            start = heading if sign > 0 else heading - 180
            half.set(radius=radius, theta1=start, theta2=start + 180)
            # Of a few places in its half, a name takes the first that no dot would cover.
            spots = (
                0.62 * radius * np.transpose(direction(heading + sign * np.array([90, 135, 45])))
            )
            gaps = np.abs(spots[:, None] - others) / (0.4 * radius, 0.17 * radius)
            name.set_position(spots[(gaps < 1).all(axis=2).any(axis=1).argmin()])
        self._arrow.set_positions((0, 0), (0.8 * radius * cos, 0.8 * radius * sin))
        left, right = sides(heading, radius, others)
        for dots, which in zip(self._others, (left, right, ~left & ~right)):
            dots.set_data(*others[which].T)
        return int(left.sum()), int(right.sum())


def sides(heading: float, radius: float, others: Floats) -> tuple[NDArray[Any], NDArray[Any]]:
    """Which of the others are neighbours on the left, and which on the right."""
    (cos, sin), (dx, dy) = direction(heading), others.T
    near, left = dx * dx + dy * dy <= radius * radius, cos * dy > sin * dx
    return near & left, near & ~left


def arrow(ax: Axes, **look: object) -> FancyArrowPatch:
    patch = FancyArrowPatch(
        (0, 0), (1, 0), arrowstyle="-|>", mutation_scale=20, shrinkA=0, shrinkB=0
    )
    patch.set(zorder=3, **look)
    ax.add_patch(patch)
    return patch


def side(heading: float, dx: float, dy: float, title: str = "", *, ax: Axes | None = None) -> None:
    """Draw a particle with this `heading`, and a neighbour at (`dx`, `dy`) from it, with y up.

    It draws under a `title`, on `ax` or on a new figure.

    >>> side(90, -1, 2)
    """
    ax = ax or new_axes(3.2, 3.2)[0]
    other = np.array([[real(dx, "dx"), real(dy, "dy")]])
    radius = max(5, 1.1 * float(np.hypot(dx, dy)))
    SidesView(ax, 1.1 * radius).show(real(heading, "heading"), radius, other)
    set_title(ax, title)


def neighbours(
    world: World, index: int, radius: float = 5, *, bins: bool = False, ax: Axes | None = None
) -> None:
    """Draw the disc of this `radius` round particle `index` of a `world`, and its neighbours.

    With `bins`, also draw a grid of squares as wide as the radius, and shade the nine round it. It
    draws on `ax`, or on a new figure.

    >>> from cellsim.particles import random_world
    >>> neighbours(random_world(100), 0, bins=True)
    """
    index, size = whole(index, "index", 0, len(as_world(world)) - 1), world.size
    radius = real(radius, "radius", size / 200 if bins else 0)
    ax = ax or new_axes(4.2, 4.2)[0]
    centre = world.positions[index]
    for image in size * (np.array(list(np.ndindex(3, 3))) - 1):
        if bins:
            corner = (centre // radius - 1) * radius + image
            ax.add_patch(Rectangle(corner, 3 * radius, 3 * radius, color=RIGHT_TINT, zorder=0))
        ax.add_patch(
            Circle(centre + image, radius, facecolor=LEFT_TINT, edgecolor=BLUE, zorder=0.5)
        )
    if bins:
        ax.hlines(np.arange(0, size, radius), 0, size, GRID, linewidth=0.8, zorder=1)
        ax.vlines(np.arange(0, size, radius), 0, size, GRID, linewidth=0.8, zorder=1)
    near = np.hypot(*offsets(world, index, np.arange(len(world)))) <= radius
    ax.plot(*world.positions[~near].T, ".", color="dimgrey")
    ax.plot(*world.positions[near].T, "o", color=BLUE)
    ax.plot(*centre, "*", color=RED, markersize=16)
    ax.set(xlim=(0, size), ylim=(0, size), aspect="equal", xlabel="x", ylabel="y")
    local_numbers(ax.xaxis, ax.yaxis)


def paths(paths: Mapping[str, ArrayLike]) -> None:
    """Draw `paths`, lists of (x, y) points, by title, each from a star at its start.

    >>> paths({"corner": [(0, 0), (1, 0), (1, 1)]})
    """
    width = side_by_side(len(named(paths, '{"a": [(0, 0), (1, 2)]}')), 2.4)
    axes = new_axes(width * len(paths), width + 0.3, len(paths))
    for ax, (title, path) in zip(axes, paths.items()):
        points = np.asarray(path, float)
        ax.plot(*points.T, ".-", color=BLUE)
        ax.plot(*points[0], "*", color=RED, markersize=14)
        middle, reach = (
            (points.min(axis=0) + points.max(axis=0)) / 2,
            0.6 * np.ptp(points, axis=0).max() + 1,
        )
        ax.set(
            xlim=(middle[0] - reach, middle[0] + reach), ylim=(middle[1] - reach, middle[1] + reach)
        )
        bare(ax)
        set_title(ax, str(title))
