"""Running a pupil's functions, for the checker and the labs, and saying in a line what failed."""

import builtins
import io
import reprlib
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import Any, NoReturn, TextIO, cast

from cellsim.language import _
from cellsim.watchdog import Endless, may_never_end, watching

Function = Callable[..., Any]
# Seconds and megabytes, for one call.
CHECK_LIMITS, LAB_LIMITS = (3, 60), (10, 250)
_LIMIT = 600  # characters


class Tail(io.TextIOBase):
    """A stand-in for stdout that keeps only the last few lines."""

    is_tail = True
    _text = ""

    def write(self, text: str) -> int:
        self._text = (self._text + text[-_LIMIT:])[-_LIMIT:]
        return len(text)

    def __str__(self) -> str:
        return "\n".join(self._text.splitlines()[-6:])


def call(function: Function, /, *arguments: object, **keywords: object) -> Any:
    """What the function returns to a lab. Watching slows it, so only a `while` is watched."""
    limits = LAB_LIMITS if may_never_end(function) else None
    return run(lambda: function(*arguments, **keywords), limits)


def call_on_each(function: Function, *columns: Iterable[object]) -> list[Any]:
    limits = LAB_LIMITS if may_never_end(function) else None
    return list(run(lambda: list(map(function, *columns)), limits))


def run(job: Callable[[], Any], limits: tuple[float, float] | None) -> Any:
    """The job's result. Whatever is raised beneath this call is the pupil's to mend."""
    ask, builtins.input = builtins.input, _no_input
    try:
        with watching(*limits) if limits else nullcontext():
            return job()
    finally:
        builtins.input = ask


def _no_input(_prompt: object = "") -> NoReturn:
    raise Unusable(_("Do not use input here: the function gets its values as parameters."))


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
    except (Exception, Endless) as error:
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
    try:
        with redirect_stdout(cast(TextIO, Tail())):
            run(lambda: function(*example), CHECK_LIMITS)
    except NotImplementedError:
        return None, _("{name} is not written yet, so the course's version runs.", name=called)
    except Endless:
        return None, _("{name} seems never to end, so the course's version runs.", name=called)
    except (Exception, SystemExit):
        pass  # It will be met again, and shown, when the lab runs.
    return function, _("Your function {name} drives this lab.", name=called)


def release(error: BaseException) -> None:
    """Free the variables of the calls that the error ended."""
    traceback.clear_frames(error.__traceback__)
    for frame, _line in traceback.walk_tb(error.__traceback__):
        frame.f_locals  # noqa: B018 (Reading it empties the copy that tracing made.)


def calls_within(error: BaseException) -> list[str]:
    """The names of the pupil's functions that the error came through, from the outermost."""
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    theirs = (
        frame for frame in frames if not str(frame.f_globals.get("__name__")).startswith("cellsim")
    )
    return [frame.f_code.co_name for frame in theirs]


def is_theirs(error: BaseException) -> bool:
    """Whether the error arose within a pupil's function."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code is run.__code__ for frame, _line in frames)


def one_line(error: BaseException) -> str:
    """The pupil's line that failed, and then Python's own words."""
    if isinstance(error, NotImplementedError):
        return _("Part of the code is not written yet.")
    if isinstance(error, Unusable):
        return str(error)
    summary = " ".join(traceback.format_exception_only(error)[0].split())[:_LIMIT]
    if isinstance(error, Endless):
        summary = (
            _("a loop that fills the memory")
            if error.out_of_memory
            else _("a loop still running after {n} seconds", n=error.seconds)
        )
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
