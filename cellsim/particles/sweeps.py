"""The map of alpha against beta: one short run for each pair."""

from collections.abc import Iterable
from concurrent.futures import Executor
from itertools import islice, product

import numpy as np

from cellsim.common.arguments import Seed, whole
from cellsim.language import _, progress
from cellsim.particles.engines import run
from cellsim.particles.law import Floats, Law
from cellsim.particles.measures import crowded_share
from cellsim.particles.world import World, random_world

MAX_RUNS = 100_000


def sweep(
    alphas: Iterable[float],
    betas: Iterable[float],
    *,
    count: int = 300,
    density: float = 0.12,
    steps: int = 150,
    seed: Seed = 0,
    executor: Executor | None = None,
) -> Floats:
    """The crowded share of the box at the end of each run, indexed [alpha, beta].

    There is a run of so many `steps` for each of the `alphas` with each of the `betas`. A point is
    crowded when over 14 particles are within the radius. All runs start from one world of `count`
    particles at this `density`, drawn from `seed`. An `executor`, such as a process pool, shares
    them out, with the same result.

    >>> sweep([0, 180], [17], count=50, steps=2).shape
    (2, 1)
    """
    alphas, betas, steps = _angles(alphas, "alphas"), _angles(betas, "betas"), whole(steps, "steps")
    whole(len(alphas) * len(betas), "len(alphas) * len(betas)", 0, MAX_RUNS)
    laws = [Law(alpha, beta) for alpha, beta in product(alphas, betas)]
    world = random_world(count, density, seed)
    if executor is None:
        shares = [_outcome(world, steps, law) for law in progress(laws, _("Runs"))]
    else:
        runs = [executor.submit(_outcome, world, steps, law) for law in laws]
        try:
            shares = [each.result() for each in progress(runs, _("Runs"))]
        finally:
            for each in runs:  # After an Interrupt, the pool is not left with the rest.
                each.cancel()
    return np.reshape(np.array(shares), (len(alphas), len(betas)))


def _angles(angles: Iterable[float], name: str) -> list[float]:
    if not np.iterable(angles):
        raise ValueError(_("{name} must be an array of numbers.", name=name))
    return list(islice(angles, MAX_RUNS + 1))


def _outcome(world: World, steps: int, law: Law) -> float:
    # One engine by name: a worker may have numba where another has not.
    return crowded_share(run(world, steps, law, engine="tree"), law.radius)
