"""Calling a pupil's function: under the watchdog, without `input`, and saying whose code ran."""

import builtins
import io
import reprlib
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NoReturn, TextIO, cast

from cellsim.common.arguments import Unusable
from cellsim.language import _
from cellsim.own.errors import mark_as_theirs
from cellsim.own.watchdog import Endless, Limits, watching

Function = Callable[..., Any]
CHECK_LIMITS, LAB_LIMITS = Limits(3, 60), Limits(4.5, 250)  # for one call
EXPERIMENT_LIMITS = Limits(15, 500, clock_seconds=60)  # seconds to a step, and MB to a run
stood_in: set[str] = set()  # the pupil's functions in whose place the course's have lately run


class Printed(io.TextIOBase):
    """A stand-in for stdout that keeps only the last few lines."""

    is_tail = True
    _CHARACTERS, _LINES = 600, 6
    _text = ""

    def write(self, text: str) -> int:
        self._text = (self._text + text[-self._CHARACTERS :])[-self._CHARACTERS :]
        return len(text)

    def __str__(self) -> str:
        return "\n".join(self._text.splitlines()[-self._LINES :])


def run(job: Callable[[], Any], limits: Limits) -> Any:
    """The job's result. Whatever is raised beneath this call is the pupil's to mend."""
    ask, builtins.input = builtins.input, _no_input
    try:
        with watching(limits, sys._getframe()):
            return job()
    except BaseException as error:
        mark_as_theirs(error)
        raise
    finally:
        builtins.input = ask


def _no_input(_prompt: object = "") -> NoReturn:
    raise Unusable(_("Do not use input here: the function gets its values as parameters."))


def call(function: Function, /, *arguments: object, **keywords: object) -> Any:
    """What the function returns to a lab."""
    return run(lambda: function(*arguments, **keywords), LAB_LIMITS)


def call_for_result(function: Function, /, *arguments: object) -> Any:
    return require_result(call(function, *arguments), function)


def require_result(value: object, function: Function) -> Any:
    if value is None:
        name = name_of(function)
        raise Unusable(_("{name} returned nothing. Is the return missing?", name=name))
    return value


def name_of(function: Function) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def as_function(value: object) -> Function:
    if isinstance(value, list | tuple) and value and all(map(callable, value)):
        raise Unusable(_("Give one function here, and not a list of them."))
    if not callable(value):
        raise Unusable(
            _(
                "Expected a function, not {value}. Give its bare name: no quotes, no parentheses.",
                value=reprlib.repr(value),
            )
        )
    return value


def usable_or_none(function: Function | None, *example: object) -> tuple[Function | None, str]:
    """The function if it has been written, and the notice that says whose code will run."""
    if function is None:
        return None, ""
    name = name_of(as_function(function))
    stood_in.clear()
    try:
        with redirect_stdout(cast(TextIO, Printed())):
            run(lambda: function(*example), CHECK_LIMITS)
    except NotImplementedError:
        return None, _("{name} is not written yet, so the course's version runs.", name=name)
    except Endless:
        return None, _("{name} seems never to end, so the course's version runs.", name=name)
    except (Exception, SystemExit):
        pass  # It will be met again, and shown, when the lab runs.
    return function, stand_in_notice() or _("The function {name} drives this lab.", name=name)


def stand_in_notice() -> str:
    """What to say if the course's code has stood in since `stood_in` was cleared."""
    names = ", ".join(sorted(stood_in))
    return names and _("The course's version runs here in place of: {names}.", names=names)
