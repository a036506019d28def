"""The paper's measurements: five colours, a census, and how much of the box is crowded."""

from dataclasses import dataclass

import numpy as np

from cellsim.particles.engines import count_sides
from cellsim.particles.law import Counts
from cellsim.particles.world import World, kd_tree

COLOURS = ("green", "brown", "blue", "yellow", "magenta")
_TOUCHING = 1.3
_IN_A_CELL, _IN_A_SPORE = 48, 18


@dataclass(frozen=True)
class Census:
    """The `fractions` of each colour, and the paper's estimates of `cells` and `spores`.

    The estimates mean something only near the paper's law and density.

    >>> census(World([(1, 1)], [0], size=50)).cells
    0.0
    """

    fractions: dict[str, float]
    cells: float
    spores: float


def colours(world: World, radius: float = 5, sides: tuple[Counts, Counts] | None = None) -> Counts:
    """Each particle's place in COLOURS, by how crowded it is. `sides` saves counting."""
    near = np.add(*(sides or count_sides(world, radius)))
    result = np.digitize(near, (13, 16, 36))
    # Sixteen that touch a particle are all within reach of one another, so only crowds matter.
    crowded = (near > 15) | (radius <= 2 * _TOUCHING)
    crowd = World(world.positions[crowded], world.headings[crowded], world.size)
    touching = np.add(*count_sides(crowd, _TOUCHING))
    result[np.flatnonzero(crowded)[touching > 15]] = COLOURS.index("magenta")
    return result


def census(world: World, radius: float = 5) -> Census:
    """The census of a `world`, whose colours count the neighbours within `radius`.

    A cell is 48 blue or yellow particles, and a spore 18 magenta ones.

    >>> census(World([(1, 1)] * 18, [0] * 18, size=50)).spores
    1.0
    """
    return tally(colours(world, radius))


def tally(shades: Counts) -> Census:
    counts = dict(zip(COLOURS, np.bincount(shades, minlength=len(COLOURS)).tolist()))
    return Census(
        fractions={name: count / max(len(shades), 1) for name, count in counts.items()},
        cells=(counts["blue"] + counts["yellow"]) / _IN_A_CELL,
        spores=counts["magenta"] / _IN_A_SPORE,
    )


def crowded_share(world: World, radius: float = 5) -> float:
    """The share of points, on a grid about one unit apart, with over 14 particles in reach."""
    ticks = np.linspace(0, world.size, min(max(round(world.size), 1), 500), endpoint=False)
    points = np.dstack(np.meshgrid(ticks, ticks))
    tree = kd_tree(world)
    return float(np.mean(tree.query_ball_point(points, radius, return_length=True) > 14))
