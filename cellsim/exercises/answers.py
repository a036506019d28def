"""Checking an answer, carrying on without one, and adding up."""

import inspect
import linecache
import traceback
from collections.abc import Sequence
from dataclasses import replace
from functools import wraps
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from cellsim.checker.examples import Exercise
from cellsim.checker.scores import Core, Score, code_digest
from cellsim.checker.tasks import Task
from cellsim.checker.verdicts import Verdict
from cellsim.common.arguments import choice, unknown
from cellsim.exercises import EXERCISES
from cellsim.language import _
from cellsim.own import Function, name_of, stood_in

_latest: dict[str, tuple[object, Verdict]] = {}  # the last answer to each exercise, in this kernel
_of_this_cell: dict[str, Verdict] = {}
saved_marks: dict[str, str] = {}  # The site tells a new kernel of the verdicts in its notebook.


def check(name: str | Exercise, answer: object) -> Verdict:
    """The verdict on an `answer`: a function, or a prediction. No answer makes it raise.

    `name` is one of the course's exercises, or an Exercise. A verdict is true only when right.

    >>> check("glider_cells", ...).status, bool(check("glider_cells", 5))
    ('todo', True)
    """
    answer = _own(answer)
    if isinstance(name, Exercise):
        verdict, name = name.judge(answer), name.name
    else:
        verdict = EXERCISES[choice(name, _("exercise"), EXERCISES)].judge(answer)
    verdict = replace(verdict, exercise=name, code=_calling_cell())
    _latest[name] = answer, verdict
    if shell := get_ipython():
        _of_this_cell[name] = verdict
        if _show_the_unseen not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _show_the_unseen)
    return verdict


def _show_the_unseen(_result: object) -> None:
    """Jupyter shows only a cell's last value, and a line after `check` must hide no verdict."""
    display(*(verdict for verdict in _of_this_cell.values() if not verdict.was_read))
    _of_this_cell.clear()


def _calling_cell() -> str:
    """The digest of the cell that is running, by which a report sees that it has changed since."""
    frames = (frame for frame, _line in traceback.walk_stack(None))
    cell = next((frame for frame in frames if frame.f_code.co_name == "<module>"), None)
    code = "".join(linecache.getlines(cell.f_code.co_filename)) if cell else ""
    is_as_typed = code and "get_ipython()" not in code  # IPython rewrites a line with a %.
    return code_digest(code) if is_as_typed else ""


def score(core: Core | None = None, practice: Sequence[str] = ()) -> Score:
    """The exercises checked so far in this notebook, as a row of marks.

    Those named in `core`, and those of the programming half in `practice`, are counted apart from
    the others. A list within `core` stands for any one of its exercises. Handing a lesson out
    fills both in.

    >>> verdict = check("glider_cells", 5)
    >>> score(core=["glider_cells"]).marks["glider_cells"]
    'right'
    """
    marks = {name: verdict.status for name, (_answer, verdict) in _latest.items()}
    return Score(saved_marks | marks, core, practice)


def working(name: str, function: Function | None = None) -> Function:
    """The pupil's `function` if it is right. If not, the course's own, and a line that says so.

    Without a function, it takes the one last checked under this `name`, if there is one.

    >>> working("count_alive", sum)([1, 0, 1])
    2
    """
    if isinstance(name, Exercise):
        raise ValueError(_("An exercise of your own has no solution that could stand in."))
    task = EXERCISES.get(name) if isinstance(name, str) else None
    if not isinstance(task, Task):
        tasks = [key for key, each in EXERCISES.items() if isinstance(each, Task)]
        raise unknown(name, _("exercise"), tasks)
    if function is None:
        answer, verdict = _latest.get(name, (None, Verdict("todo")))
    else:
        answer, verdict = _own(function), task.judge(_own(function))
    if callable(answer) and verdict.status == "right":
        return answer
    if callable(answer):
        name = name_of(answer)
        print(_("{name} is not right yet, so the course's version stands in for it.", name=name))
    else:
        print(_("{name} has not been checked yet, so the course's version stands in.", name=name))
    return _stand_in(task.right, answer, name)


def _stand_in(right: Function, theirs: Any, name: str) -> Function:
    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        stood_in.add(name)
        if keywords and callable(theirs):  # They are the names of the pupil's parameters.
            bound = inspect.signature(theirs).bind(*arguments, **keywords)
            bound.apply_defaults()
            return right(*bound.arguments.values())
        return right(*arguments, *keywords.values())

    result: Any = wraps(theirs)(stand_in) if callable(theirs) else stand_in
    result.stands_in_for = ... if theirs is None else theirs
    return result  # type: ignore[no-any-return]


def _own(answer: Any) -> Any:
    """What the pupil wrote: a stand-in earns them nothing."""
    return getattr(answer, "stands_in_for", answer) if type(answer) is FunctionType else answer
