"""The primordial particle system of Schmickl, Stefanec and Crailsheim (2016).

The world is a square torus, with x to the right and y up. Every angle is in degrees.
"""

from cellsim.common import compiler
from cellsim.particles import engines
from cellsim.particles.engines import count_sides, run, step
from cellsim.particles.law import PRESETS, Law
from cellsim.particles.measures import Census, census
from cellsim.particles.sweeps import sweep
from cellsim.particles.world import World, plant, random_world

ENGINES: tuple[str, ...]  # those that run here, found out when first asked
__all__ = [
    "ENGINES",
    "PRESETS",
    "Census",
    "Law",
    "World",
    "census",
    "count_sides",
    "plant",
    "random_world",
    "run",
    "step",
    "sweep",
]


def __getattr__(name: str) -> object:
    if name == "ENGINES":
        return compiler.usable(engines.NAMES)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
