"""Whose fault it is, when an answer calls the pupil's answers to earlier exercises.

Those are judged again, as they are now. The course's version takes the place of any that is not
right, for as long as the answer is tried, so that its verdict is about its own lines.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from cellsim.exercises import lending
from cellsim.own import name_of
from cellsim.own.variables import helpers

_RECORD = "_cellsim_exercises"  # among a notebook's variables: what each function was checked as


def _notebook_of(answer: object) -> dict[str, Any]:
    return answer.__globals__ if type(answer) is FunctionType else {}


def record(exercise: str, answer: Any) -> None:
    variables = _notebook_of(answer)
    if variables and variables.get(name := name_of(answer)) is answer:
        checked_as = variables.setdefault(_RECORD, {}).setdefault(name, [])
        checked_as += [] if exercise in checked_as else [exercise]


@contextmanager
def helpers_made_right(exercise: str, answer: Any) -> Iterator[list[str]]:
    """Gives the names of those that had to be replaced."""
    variables, replaced = _notebook_of(answer), {}
    try:
        for name, helper in helpers(answer).items():
            checked_as = variables.get(_RECORD, {}).get(helper.__name__, [])
            if not checked_as or lending.same_job(exercise) & set(checked_as):
                continue
            if not any(lending.judged(each, helper).status == "right" for each in checked_as):
                replaced[name] = helper
                variables[name] = lending.stand_in(checked_as[0], helper, name)
        yield list(replaced)
    finally:
        variables.update(replaced)
