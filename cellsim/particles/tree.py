"""The `tree` engine: scipy's k-d tree lists the close pairs, and only those are looked at."""

from collections.abc import Iterable, Iterator

import numpy as np

from cellsim.particles.crowds import MAX_PAIRS, refuse_as_it_stands
from cellsim.particles.law import Counts, Draw, Floats, Law, nearest
from cellsim.particles.world import World, kd_tree, moved, offsets


def close_pairs(world: World, radius: float, limit: int = MAX_PAIRS) -> Counts:
    """Each pair once, as (2, n) indices. It errs on the wide side: callers test the distance."""
    refuse_as_it_stands(world, radius, limit)
    tree = kd_tree(world)
    reach = radius + 1e-12 * (radius + world.size)
    return np.asarray(tree.query_pairs(reach, output_type="ndarray").T, np.int64)


def neighbours(world: World, radius: float) -> Iterator[tuple[Counts, Counts, Floats, Floats]]:
    """Blocks of neighbours i and j, each pair once, with dx and dy from i to j."""
    pairs = close_pairs(world, radius)
    for block in np.array_split(pairs, pairs.shape[1] // max(100_000, len(world)) + 1, axis=1):
        i, j = np.ascontiguousarray(block)
        dx, dy = offsets(world, i, j)
        near = dx * dx + dy * dy <= radius * radius
        yield (i, j, dx, dy) if near.all() else (i[near], j[near], dx[near], dy[near])


def count_sides(world: World, radius: float) -> tuple[Counts, Counts]:
    cos, sin = world.directions
    tally = np.zeros(2 * len(world), np.int64)  # right, left, right, left...
    for i, j, dx, dy in neighbours(world, radius):
        tally += np.bincount(2 * i + (cos[i] * dy > sin[i] * dx), minlength=len(tally))
        tally += np.bincount(2 * j + (cos[j] * dy < sin[j] * dx), minlength=len(tally))
    return tally[1::2], tally[::2]


def run(world: World, law: Law, draws: Iterable[Draw]) -> World:
    for order, noise in draws:
        if order is None:
            world = moved(world, law.turn(*count_sides(world, law.radius)) + noise, law.speed)
        else:
            world = _one_at_a_time(world, law, order, noise)
    return world


def _one_at_a_time(world: World, law: Law, order: Counts, noise: Floats) -> World:
    """Exactly the sequential step, with no loop over particles.

    Guess where everyone goes, let each see the guesses of those that move before it, and repeat.
    The first mover is right at once, hence the second, and so on; a few passes settle them all.
    """
    rank = np.argsort(order)
    i, j = close_pairs(world, law.radius + law.speed, MAX_PAIRS // 4)
    early, late = np.where(rank[i] < rank[j], (i, j), (j, i))
    cos, sin = world.directions

    def sides(who: Counts, seen: Floats) -> Counts:
        """Where each pair is tallied: 3 · who, plus 0 if too far, 1 if right, 2 if left."""
        dx, dy = nearest(seen - world.positions.take(who, axis=0), world.size).T
        near = dx * dx + dy * dy <= law.radius * law.radius
        return np.asarray(3 * who + near * (1 + (cos[who] * dy > sin[who] * dx)))

    size = 3 * len(world)
    fixed = np.bincount(sides(early, world.positions.take(late, axis=0)), minlength=size)
    guessed = sides(late, world.positions.take(early, axis=0))
    turns, guess = np.full(len(world), np.nan), world
    while True:
        tally = fixed + np.bincount(guessed, minlength=size)
        before, turns = turns, law.turn(tally[2::3], tally[1::3]) + noise
        changed = turns != before
        if not changed.any():
            return guess
        guess = moved(world, turns, law.speed)
        again = np.flatnonzero(changed[early])
        guessed[again] = sides(late[again], guess.positions.take(early[again], axis=0))
