"""Cellular automata besides Life: other dimensions, states and neighbourhoods."""

from cellsim.automata.langton import langton_loop, langton_step
from cellsim.automata.ring_rules import RING_RULES, Ring, rings
from cellsim.automata.silverman import brain
from cellsim.automata.ulam import crystal
from cellsim.automata.wolfram import elementary

__all__ = [
    "RING_RULES",
    "Ring",
    "brain",
    "crystal",
    "elementary",
    "langton_loop",
    "langton_step",
    "rings",
]
