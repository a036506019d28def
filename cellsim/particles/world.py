"""Worlds: where the particles are, and which way they face."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from cellsim.common.arguments import Seed, generator, real, whole
from cellsim.language import _
from cellsim.particles.law import MAX_LENGTH, Floats, direction, nearest, wrapped

if TYPE_CHECKING:
    from scipy.spatial import cKDTree

MAX_PARTICLES = 5_000_000
CLUMP_RADIUS = 2


@dataclass(frozen=True, init=False, eq=False, repr=False)
class World:
    """Particles on a square torus of side `size`.

    `positions`, (n, 2), and `headings`, (n,) in degrees, are copied, wrapped and read-only.

    >>> World([(11, -1)], [370], size=10).positions.tolist()
    [[1.0, 9.0]]
    """

    positions: Floats
    headings: Floats
    size: float

    def __init__(self, positions: ArrayLike, headings: ArrayLike, size: float) -> None:
        size = real(size, "size", 1e-6, MAX_LENGTH)
        points, angles = _numbers(positions, "positions"), _numbers(headings, "headings")
        points = points if points.size else points.reshape(0, 2)
        if angles.ndim != 1 or points.shape != (len(angles), 2):
            raise ValueError(
                _(
                    "For n particles, positions must have the shape (n, 2) and headings (n,). "
                    "These have {positions} and {headings}.",
                    positions=points.shape,
                    headings=angles.shape,
                )
            )
        whole(len(angles), "count", 0, MAX_PARTICLES)
        for name, array, period in (("positions", points, size), ("headings", angles, 360)):
            outside = (array < 0) | (array >= period)
            array[outside] = wrapped(array[outside], period)
            array.flags.writeable = False
            object.__setattr__(self, name, array)
        object.__setattr__(self, "size", size)

    @cached_property
    def directions(self) -> tuple[Floats, Floats]:
        """The cosine and the sine of each heading."""
        return direction(self.headings)

    @property
    def nbytes(self) -> int:
        return self.positions.nbytes + self.headings.nbytes

    def __len__(self) -> int:
        return len(self.headings)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, World)
            and self.size == other.size
            and np.array_equal(self.positions, other.positions)
            and np.array_equal(self.headings, other.headings)
        )

    def __reduce__(self) -> tuple[type[World], tuple[Floats, Floats, float]]:
        return World, (self.positions, self.headings, self.size)  # so a copy is read-only too

    def __repr__(self) -> str:
        return f"World(count={len(self)}, size={self.size:g})"


def _numbers(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.array(values, float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_("{name} must be an array of numbers.", name=name)) from None
    if not np.isfinite(array).all():
        raise ValueError(_("{name} must be finite, with no NaN and no infinity.", name=name))
    return array


def as_world(world: object) -> World:
    if not isinstance(world, World):
        kind = type(world).__name__
        raise ValueError(_("Expected a {wanted}, not a {kind}.", wanted="World", kind=kind))
    return world


def random_world(count: int, density: float = 0.1, seed: Seed = None) -> World:
    """`count` particles drawn from `seed`, in the box that holds `density` per unit of area.

    >>> random_world(1000, density=0.1)
    World(count=1000, size=100)
    """
    count, random = whole(count, "count", 0, MAX_PARTICLES), generator(seed)
    size = math.sqrt(max(count, 1) / real(density, "density", 1e-6, 1e6))
    return World(random.uniform(0, size, (count, 2)), random.uniform(0, 360, count), size)


def plant(world: World, at: tuple[float, float], count: int = 24, seed: Seed = None) -> World:
    """The `world` with `count` particles, or all if it has fewer, gathered `at` a point (x, y).

    They are taken at random, by `seed`, from everywhere, so the food near the clump stays where it
    is.

    >>> plant(random_world(1000, density=0.1), at=(50, 50))
    World(count=1000, size=100)
    """
    centre, random = _numbers(at, "at"), generator(seed)
    if centre.shape != (2,):
        raise ValueError(_("at must be a point (x, y)."))
    count = min(whole(count, "count"), len(as_world(world)))
    distances = CLUMP_RADIUS * np.sqrt(random.random((count, 1)))
    offsets = distances * np.column_stack(direction(random.uniform(0, 360, count)))
    positions = world.positions.copy()
    positions[random.choice(len(world), count, replace=False)] = centre + offsets
    return World(positions, world.headings, world.size)


def moved(world: World, turns: Floats, speed: float) -> World:
    """The world once every particle has turned right by its angle, then moved."""
    headings = (world.headings - turns) % 360.0
    cos, sin = direction(headings)
    result = World(world.positions + speed * np.column_stack([cos, sin]), headings, world.size)
    vars(result)["directions"] = (
        cos,
        sin,
    )  # The next step needs them, and they are slow to work out.
    return result


def kd_tree(world: World) -> cKDTree[Any, Any]:
    """The particles in a tree that knows the torus. It serves once, so it is built in haste."""
    from scipy.spatial import cKDTree  # Seconds to load in a browser, and only particles need it.

    box = np.full(2, world.size)
    return cKDTree(world.positions, 10, compact_nodes=False, balanced_tree=False, boxsize=box)


def offsets(world: World, origins: ArrayLike, targets: ArrayLike) -> tuple[Floats, Floats]:
    """dx and dy from each of the origins to the nearest image of its target, by index."""
    x, y = np.ascontiguousarray(world.positions.T)
    i, j = np.asarray(origins), np.asarray(targets)
    return nearest(x[j] - x[i], world.size), nearest(y[j] - y[i], world.size)
