"""The `pairs` engine: every particle measures its distance to every other."""

from collections.abc import Iterable

import numpy as np

from cellsim.particles.law import Counts, Draw, Floats, Law, direction, nearest, wrapped
from cellsim.particles.world import World, moved

_BLOCK = 100_000  # distances at a time, so that memory stays flat


def count_sides(world: World, radius: float) -> tuple[Counts, Counts]:
    left, right = np.zeros((2, len(world)), np.int64)
    rows = _BLOCK // (len(world) + 1) + 1
    for start in range(0, len(world), rows):
        block = slice(start, start + rows)
        left[block], right[block] = _look(
            world.positions, world.headings, block, world.size, radius
        )
    return left, right


def _look(
    positions: Floats, headings: Floats, who: slice, size: float, radius: float
) -> tuple[Counts, Counts]:
    """What some of the particles see, on their left and on their right."""
    x, y = positions.T
    dx, dy = nearest(x - x[who, None], size), nearest(y - y[who, None], size)
    cos, sin = direction(headings[who, None])
    near = dx * dx + dy * dy <= radius * radius
    left = (near & (cos * dy - sin * dx > 0)).sum(axis=1)
    return left, near.sum(axis=1) - left - 1  # Each has found itself, on its right.


def run(world: World, law: Law, draws: Iterable[Draw]) -> World:
    for order, noise in draws:
        if order is None:
            world = moved(world, law.turn(*count_sides(world, law.radius)) + noise, law.speed)
            continue
        positions, headings = world.positions.copy(), world.headings.copy()
        for i in order:
            one = slice(i, i + 1)
            turn = law.turn(*_look(positions, headings, one, world.size, law.radius)) + noise[i]
            headings[one] = wrapped(headings[one] - turn, 360.0)
            step = law.speed * np.array(direction(headings[i]))
            positions[i] = wrapped(positions[i] + step, world.size)
        world = World(positions, headings, world.size)
    return world
