"""The package behind the course. Each subpackage loads on first use."""

import builtins
from importlib import import_module
from typing import TYPE_CHECKING

from cellsim import language as _language
from cellsim.language import number, progress

if TYPE_CHECKING:
    from cellsim import automata, labs, life, particles, plots
    from cellsim.checker.examples import Exercise
    from cellsim.exercises.answers import check, score, working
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


_HOMES = {
    "Exercise": "checker.examples",
    "check": "exercises.answers",
    "score": "exercises.answers",
    "working": "exercises.answers",
    "experiment": "own.experiments",
}


def set_language(language: str) -> None:
    """Show labels, feedback and errors in a `language`: "pt", "fr" or "en". "pt-BR" is "pt".

    In a notebook, "pt" and "fr" also explain a cell's error in one line, in place of a traceback.

    >>> set_language("en")
    """
    _language.set_language(language)
    if hasattr(builtins, "get_ipython"):
        import_module("cellsim.own.cell_errors").explain_errors(builtins.get_ipython())


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"cellsim.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"cellsim.{name}")
    raise AttributeError(f"module 'cellsim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
