"""Conway's Life and its B/S relatives, on boards and on the infinite plane."""

from cellsim import compiler
from cellsim.life import engines
from cellsim.life.boards import random_board
from cellsim.life.catalogue import pattern
from cellsim.life.counters import BLACK, EMPTY, STACK, WHITE, mark, resolve
from cellsim.life.engines import run, step
from cellsim.life.formats import parse, read
from cellsim.life.hashlife import population
from cellsim.life.parents import find_parent
from cellsim.life.patterns import Pattern
from cellsim.life.recognition import Identity, identify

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
