"""Live labs. Each returns its player, which has `.state` and `.save_gif(path, frames)`."""

from cellsim.labs.animation.lab import animate
from cellsim.labs.brain_lab import brain
from cellsim.labs.butterfly_lab import butterfly
from cellsim.labs.counters_lab import counters
from cellsim.labs.crystal_lab import crystal
from cellsim.labs.elementary_lab import elementary
from cellsim.labs.filter_lab import sliding_filter
from cellsim.labs.langton_lab import langton_loop
from cellsim.labs.life_lab import life
from cellsim.labs.life_like_lab import life_like
from cellsim.labs.neighbourhood_lab import neighbourhood
from cellsim.labs.one_particle_lab import one_particle
from cellsim.labs.particles_lab import particles
from cellsim.labs.rings_lab import rings

__all__ = [
    "animate",
    "brain",
    "butterfly",
    "counters",
    "crystal",
    "elementary",
    "langton_loop",
    "life",
    "life_like",
    "neighbourhood",
    "one_particle",
    "particles",
    "rings",
    "sliding_filter",
]
