"""The `compiled` engine: a grid of bins, in numba.

Particles are kept sorted by bin, so that neighbours in space are neighbours in memory, and three
bins in a row are one stretch of it.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import config, njit

from cellsim.particles.crowds import MAX_PAIRS, bins_a_side, refuse_as_it_stands
from cellsim.particles.law import Counts, Draw, Floats, Law, direction
from cellsim.particles.world import World

X, Y, HEADING, COS, SIN, INDEX = range(6)  # the rows of a state; INDEX is the place in the world
_SHARE = 10_000  # particles to a task
_direction = njit(direction, cache=True)


@njit("i8[::1](f8[:, ::1], f8[:, ::1], f8, i8)", cache=True, nogil=True)
def _sort(state: Floats, into: Floats, size: float, side: int) -> Counts:
    """Counting sort by bin. Returns where each bin starts."""
    bins = np.empty(state.shape[1], np.int64)
    starts = np.zeros(side * side + 2, np.int64)
    for i in range(len(bins)):
        row, column = int(state[Y, i] * (side / size)), int(state[X, i] * (side / size))
        bins[i] = min(row, side - 1) * side + min(column, side - 1)
        starts[bins[i] + 2] += 1
    for place in range(2, len(starts)):
        starts[place] += starts[place - 1]
    for i in range(len(bins)):
        place = starts[bins[i] + 1]
        starts[bins[i] + 1] += 1
        for field in range(6):
            into[field, place] = state[field, i]
    return starts[:-1]


@njit(cache=True, inline="always")
def _look(
    state: Floats, i: int, starts: Counts, side: int, size: float, radius: float
) -> tuple[int, int]:
    """The neighbours on the left and on the right, among the nine bins round particle i."""
    x, y, cos, sin = state[X, i], state[Y, i], state[COS, i], state[SIN, i]
    row, column = min(int(y * (side / size)), side - 1), min(int(x * (side / size)), side - 1)
    reach, inner = min(1, side - 1), 0 < column < side - 1
    left = near = 0
    for r in range(row - reach, row + reach + 1):
        base = (r + side if r < 0 else r - side if r == side else r) * side
        for stretch in range(1 if inner else 2 * reach + 1):
            first = base + (column - 1 if inner else (column - reach + stretch) % side)
            for j in range(np.uint64(starts[first]), np.uint64(starts[first + 1 + 2 * inner])):
                dx, dy = state[X, j] - x, state[Y, j] - y
                dx = dx - size if dx > size / 2 else dx + size if dx < -size / 2 else dx
                dy = dy - size if dy > size / 2 else dy + size if dy < -size / 2 else dy
                close = dx * dx + dy * dy <= radius * radius
                near += close
                left += close & (cos * dy > sin * dx)
    return left, near - left - 1


@njit(cache=True, inline="always")
def _wrapped(value: float, size: float) -> float:
    return value if 0 <= value < size else value % size % size


@njit(
    "void(f8[:, ::1], f8[:, ::1], i8[::1], i8[::1], i8, f8, UniTuple(f8, 4), f8[::1])",
    cache=True,
    nogil=True,
)
def _move(
    state: Floats,
    into: Floats,
    who: Counts,
    starts: Counts,
    side: int,
    size: float,
    law: tuple[float, float, float, float],
    noise: Floats,
) -> None:
    """Move these particles. Written into the state itself, they move one at a time."""
    alpha, beta, speed, radius = law
    for i in who:
        left, right = _look(state, i, starts, side, size, radius)
        turn = alpha + beta * (left + right) * np.sign(right - left)
        turn += noise[int(state[INDEX, i])] if len(noise) else 0.0
        heading = (state[HEADING, i] - turn) % 360.0
        heading = _wrapped(heading, 360.0)
        cos, sin = _direction(heading)
        into[X, i] = _wrapped(state[X, i] + speed * cos, size)
        into[Y, i] = _wrapped(state[Y, i] + speed * sin, size)
        into[HEADING, i], into[COS, i], into[SIN, i] = heading, cos, sin
        into[INDEX, i] = state[INDEX, i]


@njit("i8[:, ::1](f8[:, ::1], i8[::1], i8, f8, f8)", cache=True, nogil=True)
def _count(state: Floats, starts: Counts, side: int, size: float, radius: float) -> Counts:
    sides = np.empty((2, state.shape[1]), np.int64)
    for i in range(state.shape[1]):
        index = int(state[INDEX, i])
        sides[0, index], sides[1, index] = _look(state, i, starts, side, size, radius)
    return sides


def _state(world: World) -> Floats:
    fields = *world.positions.T, world.headings, *world.directions, np.arange(len(world))
    return np.array(fields)


def _world(state: Floats, size: float) -> World:
    fields = np.empty((state.shape[1], 3))
    fields[state[INDEX].astype(np.int64)] = state[:COS].T
    return World(fields[:, :2], fields[:, HEADING], size)


def _binned(state: Floats, into: Floats, size: float, side: int, radius: float) -> Counts:
    starts = _sort(state, into, size, side)
    crowds = np.diff(starts)
    if crowds @ crowds > 2 * MAX_PAIRS:
        refuse_as_it_stands(_world(state, size), radius)
    return starts


def count_sides(world: World, radius: float) -> tuple[Counts, Counts]:
    state, side = np.empty((6, len(world))), bins_a_side(world, radius)
    starts = _binned(_state(world), state, world.size, side, radius)
    left, right = _count(state, starts, side, world.size, radius)
    return left, right


def run(world: World, law: Law, draws: Iterable[Draw]) -> World:
    state, binned, size = _state(world), np.empty((6, len(world))), world.size
    numbers = float(law.alpha), float(law.beta), float(law.speed), float(law.radius)
    tasks = len(world) // _SHARE + 1
    shares = np.array_split(np.arange(len(world)), tasks)
    with ThreadPoolExecutor(config.NUMBA_NUM_THREADS) as threads:  # type: ignore[attr-defined]
        for order, noise in draws:
            # One at a time, a neighbour may have moved since it was put in its bin.
            side = bins_a_side(world, law.radius + (0 if order is None else law.speed))
            starts = _binned(state, binned, size, side, law.radius)
            rest = starts, side, size, numbers, noise if law.noise else noise[:0]
            if order is not None:
                places = np.empty(len(world), np.int64)
                places[binned[INDEX].astype(np.int64)] = np.arange(len(world))
                for share in np.array_split(places[order], tasks):
                    _move(binned, binned, share, *rest)
                state, binned = binned, state
            elif tasks == 1:
                _move(binned, state, shares[0], *rest)
            else:
                for task in [threads.submit(_move, binned, state, s, *rest) for s in shares]:
                    task.result()
    return _world(state, size)
