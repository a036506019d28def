"""What goes back: a page for the teacher, and a slip for each piece of work."""

import re
from collections.abc import Sequence
from functools import partial

from cellsim.checker.scores import STATUSES
from cellsim.language import N_, _, current_language
from cellsim.teacher.marking.classwork import WORDS, Lesson, advice
from cellsim.teacher.marking.marks import Mark
from cellsim.teacher.marking.pupils import READINGS, Work
from cellsim.teacher.templates import render

_NEXT = {
    "wrong": N_("Work this case out by hand, then follow your code line by line."),
    "changed": N_("You changed this cell after it was checked. Run it again, to get a verdict."),
    "never run": N_("Run the lesson's first code cell, and then this one, to get a verdict."),
    "todo": N_("Start here. The hint under the exercise gives the first step."),
    "missing": N_("This exercise's cell is gone. Ask for a fresh copy of the lesson."),
}


def pages(
    lessons: Sequence[Lesson], notes: Sequence[str], names: Sequence[str]
) -> dict[str, bytes]:
    """`names` are those of the class list, if there is one."""
    works = [work for lesson in lessons for work in lesson.works + lesson.others]
    slips = {work: _file_name(place, work) for place, work in enumerate(works, 1)}
    words = {status: _(WORDS[status]) for status in STATUSES[::-1]}
    page = partial(render, language=current_language(), words=words)
    index = page("class.html", lessons=lessons, notes=notes, slips=slips, names=names)
    return {"index.html": index} | {
        name: page("slip.html", work=work, next_step=_next_step, meanings=READINGS)
        for work, name in slips.items()
    }


def _file_name(place: int, work: Work) -> str:
    """The number keeps two pupils of one name apart."""
    letters = "-".join(re.findall(r"[^\W_]+", f"{work.who[:60]} {work.lesson[0][:20]}"))
    return f"{place:03d}-{letters}.html"


def _next_step(mark: Mark) -> str:
    has_advice = mark.status == "wrong" and advice(mark)
    return has_advice or _(_NEXT[mark.status])
