"""Live labs. Each returns its player, which has `.state` and `.save_gif(path, frames)`.

Each loads on first use, so that a lesson waits only for its own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cellsim.labs.animation.lab import animate as animate
    from cellsim.labs.brain_lab import brain as brain
    from cellsim.labs.butterfly_lab import butterfly as butterfly
    from cellsim.labs.counters_lab import counters as counters
    from cellsim.labs.crystal_lab import crystal as crystal
    from cellsim.labs.elementary_lab import elementary as elementary
    from cellsim.labs.filter_lab import sliding_filter as sliding_filter
    from cellsim.labs.langton_lab import langton_loop as langton_loop
    from cellsim.labs.life_lab import life as life
    from cellsim.labs.life_like_lab import life_like as life_like
    from cellsim.labs.neighbourhood_lab import neighbourhood as neighbourhood
    from cellsim.labs.one_particle_lab import one_particle as one_particle
    from cellsim.labs.particles_lab import particles as particles
    from cellsim.labs.rings_lab import rings as rings

_HOMES = {
    "animate": "animation.lab",
    "brain": "brain_lab",
    "butterfly": "butterfly_lab",
    "counters": "counters_lab",
    "crystal": "crystal_lab",
    "elementary": "elementary_lab",
    "langton_loop": "langton_lab",
    "life": "life_lab",
    "life_like": "life_like_lab",
    "neighbourhood": "neighbourhood_lab",
    "one_particle": "one_particle_lab",
    "particles": "particles_lab",
    "rings": "rings_lab",
    "sliding_filter": "filter_lab",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
