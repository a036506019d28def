"""Stepping a world, by any of the engines. They all count the same neighbours."""

from types import ModuleType

from cellsim.common.arguments import Seed, choice, generator, real, whole
from cellsim.common.compiler import engine_module, worth_compiling
from cellsim.language import _
from cellsim.particles.crowds import refuse_if_spread
from cellsim.particles.law import MAX_LENGTH, Counts, Law, draw
from cellsim.particles.world import World, as_world

NAMES = ("pairs", "tree", "compiled")
ORDERS = ("simultaneous", "sequential")
_TREE_SECONDS = 1.5e-6  # roughly, for one particle and one step


def count_sides(world: World, radius: float = 5, *, engine: str = "auto") -> tuple[Counts, Counts]:
    """How many neighbours each particle of a `world` has on its left, and on its right.

    A distance of exactly `radius` counts. Dead ahead and dead behind count as right. `engine` is as
    for `step`.

    >>> left, right = count_sides(World([(5, 5), (5, 6)], [0, 0], size=20))
    >>> left.tolist(), right.tolist()
    ([1, 0], [0, 1])
    """
    radius = real(radius, "radius", 0, MAX_LENGTH)
    left, right = _engine(engine, world, radius, 1).count_sides(world, radius)
    return left, right


def step(
    world: World,
    law: Law = Law(),
    *,
    order: str = "simultaneous",
    engine: str = "auto",
    seed: Seed = None,
) -> World:
    """The `world` one step later, under a `law`.

    In the "sequential" `order`, particles move one at a time. Each `engine` in ENGINES is another
    way to find the same neighbours. The `seed` draws the noise, and the sequential order.

    >>> step(World([(5, 5)], [0], size=20), Law(alpha=90, speed=1)).positions.tolist()
    [[5.0, 4.0]]
    """
    return run(world, 1, law, order=order, engine=engine, seed=seed)


def run(
    world: World,
    steps: int,
    law: Law = Law(),
    *,
    order: str = "simultaneous",
    engine: str = "auto",
    seed: Seed = None,
) -> World:
    """The `world` after so many `steps`. `law`, `order`, `engine` and `seed` are as for `step`.

    >>> run(World([(5, 5)], [0], size=20), 3, Law(alpha=0, speed=1)).positions.tolist()
    [[8.0, 5.0]]
    """
    steps, law, random = whole(steps, "steps"), as_law(law), generator(seed)
    sequential = choice(order, "order", ORDERS) == "sequential"
    module = _engine(engine, world, law.radius, steps * (3 if sequential else 1))
    draws = (draw(random, len(world), sequential, law.noise) for _step in range(steps))
    result: World = module.run(world, law, draws)
    return result


def as_law(law: object) -> Law:
    if not isinstance(law, Law):
        kind = type(law).__name__
        raise ValueError(_("Expected a {wanted}, not a {kind}.", wanted="Law", kind=kind))
    return law


def _engine(name: str, world: World, radius: float, steps: int) -> ModuleType:
    refuse_if_spread(as_world(world), radius)
    if name == "auto":
        seconds = _TREE_SECONDS * len(world) * steps
        name = "compiled" if worth_compiling("cellsim.particles", seconds) else "tree"
    return engine_module("cellsim.particles", name, NAMES)
