"""The package behind the course. Each subpackage loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from cellsim.language import number, progress, set_language

if TYPE_CHECKING:
    from cellsim import automata, labs, life, particles, plots
    from cellsim.exercises import Exercise, check, score, working
    from cellsim.own.experiments import experiment

__all__ = [
    "Exercise",
    "automata",
    "check",
    "experiment",
    "labs",
    "life",
    "number",
    "particles",
    "plots",
    "progress",
    "score",
    "set_language",
    "working",
]


def __getattr__(name: str) -> object:
    if name in ("Exercise", "check", "score", "working"):
        return getattr(import_module("cellsim.exercises"), name)
    if name == "experiment":
        return import_module("cellsim.own.experiments").experiment
    if name in __all__:
        return import_module(f"cellsim.{name}")
    raise AttributeError(f"module 'cellsim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
