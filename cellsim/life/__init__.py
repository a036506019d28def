"""Conway's Life and its B/S relatives, on boards and on the infinite plane.

Read `loop` first: it is lesson 03's program. `convolution` is lesson 04's, `counters` is lesson
02's method, and the rule itself is `rules.conway`. Then `boards` and `patterns` are the two kinds
of world. The folders `fast`, `formats` and `recognition` can wait.
"""

from cellsim.common import compiler
from cellsim.life import engines
from cellsim.life.boards import random_board
from cellsim.life.catalogue import pattern
from cellsim.life.counters import BLACK, EMPTY, STACK, WHITE, mark, resolve
from cellsim.life.engines import run, step
from cellsim.life.fast.hashlife import population
from cellsim.life.formats.reading import parse, read
from cellsim.life.parents import find_parent
from cellsim.life.patterns import Pattern
from cellsim.life.recognition.identity import Identity, identify

ENGINES: tuple[str, ...]  # those that run here, found out when first asked
__all__ = [
    "BLACK",
    "EMPTY",
    "ENGINES",
    "STACK",
    "WHITE",
    "Identity",
    "Pattern",
    "find_parent",
    "identify",
    "mark",
    "parse",
    "pattern",
    "population",
    "random_board",
    "read",
    "resolve",
    "run",
    "step",
]


def __getattr__(name: str) -> object:
    if name == "ENGINES":
        return compiler.usable(engines.NAMES)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
