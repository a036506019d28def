"""Running a pupil's functions, for the checker and the labs, and saying in a line what failed."""

import io
import reprlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from cellsim.language import _

Function = Callable[..., Any]
_LIMIT = 600  # characters


class Tail(io.TextIOBase):
    """A stand-in for stdout that keeps only the last few lines."""

    _text = ""

    def write(self, text: str) -> int:
        self._text = (self._text + text[-_LIMIT:])[-_LIMIT:]
        return len(text)

    def __str__(self) -> str:
        return "\n".join(self._text.splitlines()[-6:])


def call(function: Function, /, *arguments: object, **keywords: object) -> Any:
    """What the function returns. Whatever is raised beneath this call is the pupil's to mend."""
    return function(*arguments, **keywords)


def answer(function: Function, /, *arguments: object, **keywords: object) -> Any:
    """What the function returns, which must be something."""
    return returned(call(function, *arguments, **keywords), function)


def returned(value: object, function: Function) -> Any:
    if value is None:
        raise Unusable(_("{name} returned nothing. Is the return missing?", name=name(function)))
    return value


class Unusable(ValueError):
    """What a pupil's function returned, or how it was called, is of no use to a lab."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this line in place of a traceback through the package."""
        return [str(self)]


@contextmanager
def blamed() -> Iterator[None]:
    """A refusal within the block is of what a pupil's function returned."""
    try:
        yield
    except ValueError as error:
        raise Unusable(error) from None


@contextmanager
def in_one_line() -> Iterator[None]:
    """A refusal within the block, or an error in a pupil's function, shows as a single line."""
    try:
        yield
    except Exception as error:
        if is_theirs(error):
            raise Unusable(one_line(error)) from error
        if isinstance(error, ValueError):
            raise Unusable(error) from None
        raise


def name(function: Function) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def as_function(value: object) -> Function:
    if not callable(value):
        raise Unusable(
            _(
                "Expected a function, not {value}. Give its name, without parentheses.",
                value=reprlib.repr(value),
            )
        )
    return value


def written(function: Function | None, *example: object) -> tuple[Function | None, str]:
    """The function if it has been written, and the notice that says whose code will run."""
    if function is None:
        return None, ""
    called = name(as_function(function))
    # Any other error will be met again, and shown, when the lab runs.
    with suppress(Exception, SystemExit), redirect_stdout(cast(TextIO, Tail())):
        try:
            call(function, *example)
        except NotImplementedError:
            return None, _("{name} is not written yet, so the course's version runs.", name=called)
    return function, _("Your function {name} drives this lab.", name=called)


def is_theirs(error: BaseException) -> bool:
    """Whether the error arose within a pupil's function."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code is call.__code__ for frame, _line in frames)


def one_line(error: BaseException) -> str:
    """The pupil's line that failed, and then Python's own words."""
    if isinstance(error, NotImplementedError):
        return _("Part of the code is not written yet.")
    summary = " ".join(traceback.format_exception_only(error)[0].split())[:_LIMIT]
    theirs = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    if not theirs:
        return _("The code stopped on an error ({error}).", error=summary)
    where = traceback.StackSummary.extract(iter(theirs[-1:]))[0]
    return _(
        "{name} stopped at line {n}: {code} ({error}).",
        name=where.name,
        n=where.lineno,
        code=(where.line or "")[:200],
        error=summary,
    )
