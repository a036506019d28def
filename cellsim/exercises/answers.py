"""Checking an answer, carrying on without one, and adding up."""

import linecache
import traceback
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from IPython.core.getipython import get_ipython
from IPython.display import display

from cellsim.checker.examples import Exercise
from cellsim.checker.scores import Core, Score, code_digest
from cellsim.checker.tasks import Task
from cellsim.checker.verdicts import Verdict
from cellsim.common.arguments import choice, unknown
from cellsim.exercises import EXERCISES, blame, lending
from cellsim.language import _
from cellsim.own import Function, name_of
from cellsim.own.variables import global_variables, helpers

_latest: dict[str, tuple[object, Verdict]] = {}  # the last answer to each exercise, in this kernel
_lately_judged: dict[str, tuple[object, tuple[Verdict, list[str]]]] = {}
_being_judged: list[str] = []
_of_this_cell: dict[str, Verdict] = {}
saved_marks: dict[str, str] = {}  # The site tells a new kernel of the verdicts in its notebook.


def check(name: str | Exercise, answer: object) -> Verdict:
    """The verdict on an `answer`: a function, or a prediction. No answer makes it raise.

    `name` is one of the course's exercises, or an Exercise. A verdict is true only when right.

    >>> check("glider_cells", ...).status, bool(check("glider_cells", 5))
    ('todo', True)
    """
    answer = lending.as_written(answer)
    if isinstance(name, Exercise):
        with blame.helpers_made_right(name.name, answer) as faulty:
            verdict, name = name.judge(answer), name.name
    else:
        verdict, faulty = _on_its_own(choice(name, _("exercise"), EXERCISES), answer)
        if isinstance(EXERCISES[name], Task):
            blame.record(name, answer)
    verdict = replace(verdict, exercise=name, code=_calling_cell(), stood_in=tuple(faulty))
    _latest[name] = answer, verdict
    if shell := get_ipython():
        _of_this_cell[name] = verdict
        if _show_the_unseen not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _show_the_unseen)
    return verdict


def _on_its_own(name: str, answer: object) -> tuple[Verdict, list[str]]:
    """The verdict on the answer's own lines, and the earlier functions that are not right."""
    _being_judged.append(name)
    try:
        with blame.helpers_made_right(name, answer) as faulty:
            return lending.judged(name, answer), faulty
    finally:
        _being_judged.pop()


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
    """The pupil's `function` if it is right now. If not, the course's own, and a line that says so.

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
    answer = lending.as_written(function) if function else _latest.get(name, [None])[0]
    if name in _being_judged:  # The answer itself has asked.
        return lending.stand_in(name, answer, name)
    if not callable(answer):
        print(_("{name} has not been checked yet, so the course's version stands in.", name=name))
        return lending.stand_in(name, answer, name)
    verdict, faulty = _as_it_is_now(name, answer)
    if verdict.status != "right":
        words = _("{name} is not right yet, so the course's version stands in for it.")
    elif faulty:
        words = _(
            "{name} calls {other}, which is not right yet, so the course's version stands in."
        )
    else:
        return cast(Function, answer)
    print(words.format(name=name_of(answer), other=", ".join(faulty)))
    return lending.stand_in(name, answer, name_of(answer))


def _as_it_is_now(name: str, answer: Function) -> tuple[Verdict, list[str]]:
    """It is judged again only if something that it names has changed: a loop may be asking."""
    state = answer, helpers(answer), global_variables(answer)
    if name not in _lately_judged or _lately_judged[name][0] != state:
        _lately_judged[name] = state, _on_its_own(name, answer)
    return _lately_judged[name][1]
