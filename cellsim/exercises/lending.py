"""The course's code in a pupil's answer: it may stand in for another exercise, not for this one."""

import inspect
import sys
from functools import wraps
from types import FrameType, FunctionType
from typing import Any

from cellsim.checker.tasks import Mistake, Task
from cellsim.checker.trials import trial
from cellsim.checker.verdicts import Verdict
from cellsim.exercises import EXERCISES
from cellsim.language import N_
from cellsim.own import Function, stood_in
from cellsim.own.watchdog import is_theirs

HANDED_OVER = Mistake(
    "handed_over",
    N_(
        "The results are right, but they come from the course's {name}. Here it is your turn to "
        "do that work: you may call your functions from earlier exercises."
    ),
)
_SAME_JOBS = (
    {"life_step", "convolution_step", "slices_step", "any_rule_step"},
    {"next_state", "array_rule"},
    {"count_neighbours", "neighbour_counts"},
    {"hunt_offset", "nearest_offset"},
)
# What does an exercise's work, by how its name starts under cellsim.
_STEPPERS = (
    *("life.engines", "life.loop", "life.convolution", "life.fast", "life.counters"),
    *("life.plane", "life.rules.conway", "life.patterns.Pattern.advance"),
)
_SOLVERS = ("life.formats", "life.recognition", "automata", "particles")
_MAY_CALL = {
    **dict.fromkeys(("board_period", "period", "ship_motion", "hunt_populations"), _STEPPERS),
    "own_tests": _STEPPERS + _SOLVERS,
}
_lent: set[str] = set()  # the exercises whose stand-ins have lately run


def same_job(exercise: str) -> set[str]:
    return next((each for each in _SAME_JOBS if exercise in each), {exercise})


def stand_in(exercise: str, theirs: Any, name: str) -> Function:
    """The course's solution, which takes its arguments as the pupil's function does."""
    task = EXERCISES[exercise]
    assert isinstance(task, Task)

    def solution(*arguments: Any, **keywords: Any) -> Any:
        stood_in.add(name)
        _lent.add(exercise)
        if keywords and callable(theirs):
            bound = inspect.signature(theirs).bind(*arguments, **keywords)
            bound.apply_defaults()
            return task.right(*bound.arguments.values())
        return task.right(*arguments, *keywords.values())

    result: Any = wraps(theirs)(solution) if callable(theirs) else solution
    result.stands_in_for = ... if theirs is None else theirs
    return result  # type: ignore[no-any-return]


def as_written(answer: Any) -> Any:
    """What the pupil wrote: a stand-in earns them nothing."""
    return getattr(answer, "stands_in_for", answer) if type(answer) is FunctionType else answer


def judged(exercise: str, answer: Any) -> Verdict:
    """The exercise's verdict, unless the answer is right only by handing its work over."""
    task = EXERCISES[exercise]
    _lent.difference_update(same_job(exercise))
    verdict = task.judge(answer)
    if verdict.status != "right" or not isinstance(task, Task):
        return verdict
    if _lent & same_job(exercise):
        return HANDED_OVER.verdict(name="working")
    denied = tuple(set(_STEPPERS + _SOLVERS) - set(_MAY_CALL.get(exercise, ())))
    borrowed = [name for name in _called_by(answer, task) if name.startswith(denied)]
    return HANDED_OVER.verdict(name=borrowed[0].rpartition(".")[2]) if borrowed else verdict


def _called_by(answer: Function, task: Task) -> list[str]:
    """The course's functions that the pupil's own lines call, on the first case and the last."""
    called = []

    def note(frame: FrameType, event: str, _argument: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        is_answer = frame.f_code is getattr(answer, "__code__", None)
        is_direct = is_answer or (frame.f_back and is_theirs(frame.f_back))
        if event == "call" and is_direct and module.startswith("cellsim."):
            called.append(f"{module.removeprefix('cellsim.')}.{frame.f_code.co_qualname}")

    def watched(*case: object) -> None:
        profiler = sys.getprofile()
        sys.setprofile(note)
        try:
            answer(*case)
        finally:
            sys.setprofile(profiler)

    cases = list(task.cases())
    for case in cases[0], cases[-1]:
        trial(watched, case, None)
    return called
