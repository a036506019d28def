"""Whether numba works here, and when it is worth waiting for."""

import sys
from functools import cache
from importlib import import_module
from types import ModuleType

from cellsim.common.arguments import choice
from cellsim.language import _

_WORTH_COMPILING = 5.0  # seconds that the job would take without


@cache
def _numba_fault() -> str:
    """Why numba cannot be imported, or "". Only trying tells: on Windows, it may lack a DLL."""
    try:
        import_module("numba")
    except (ImportError, OSError) as error:
        return str(error).strip().partition("\n")[0]
    return ""


def usable(engines: tuple[str, ...]) -> tuple[str, ...]:
    """The engines that run here. Finding out loads numba, which is slow."""
    return tuple(name for name in engines if name != "compiled" or not _numba_fault())


def engine_module(package: str, name: str, engines: tuple[str, ...]) -> ModuleType:
    """The module of an engine. It is imported only now: scipy and numba are slow to load."""
    if choice(name, "engine", ("auto", *engines)) == "compiled" and _numba_fault():
        raise ValueError(
            _(
                "The compiled engine needs numba, which does not load here ({cause}). "
                "The other engines give the same results.",
                cause=_numba_fault(),
            )
        )
    return import_module(f"{package}.{name}")


def worth_compiling(package: str, seconds: float) -> bool:
    """Whether a job that would take so long is better left to the package's compiled engine."""
    wanted = f"{package}.compiled" in sys.modules or seconds > _WORTH_COMPILING
    return wanted and not _numba_fault()
