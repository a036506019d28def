"""The report's spreadsheet: a row to a notebook."""

from collections.abc import Mapping

from cellsim.common.spreadsheets import as_csv
from cellsim.language import N_, _
from cellsim.teacher.marking.classwork import WORDS, Work, advice
from cellsim.teacher.marking.marks import Mark
from cellsim.teacher.marking.returns import Returned

_FIRST = N_("notebook"), N_("lesson"), N_("exercises right"), N_("exercises in all")
_LAST = (
    N_("copy that counts"),
    N_("programming exercises right"),
    N_("programming exercises in all"),
    N_("written answers given"),
    N_("core exercises right"),
    N_("core exercises in all"),
)


def spreadsheet(rows: list[Work | Returned], counted: Mapping[Work, Work]) -> bytes:
    works = sorted(counted, key=lambda work: work.lesson)
    exercises = list(dict.fromkeys(name for work in works for name in work.marked.marks))
    headings = [*map(_, _FIRST), *exercises, *map(_, _LAST)]
    lines: list[list[object]] = [list(headings)]
    for row in rows:
        if isinstance(row, Work):
            lines.append(_line(row, exercises, counted[row]))
        elif row.trouble:
            lines.append([row.name, row.trouble(), *[""] * (len(headings) - 2)])
    return as_csv(lines)


def _line(work: Work, exercises: list[str], best: Work) -> list[object]:
    marked = work.marked
    return [
        work.label,
        marked.stamp["lesson"],
        *_tally(marked.statuses),
        *(_cell(marked.marks[name]) if name in marked.marks else "" for name in exercises),
        _("this one") if best is work else best.path,
        *_tally(marked.practice),
        marked.answers_given,
        *_tally(marked.core),
    ]


def _tally(statuses: Mapping[str, str]) -> tuple[int, int]:
    return list(statuses.values()).count("right"), len(statuses)


def _cell(mark: Mark) -> str:
    if mark.status == "wrong" and advice(mark):
        return _("{name}: {n}", name=_(WORDS["wrong"]), n=advice(mark))
    return _(WORDS[mark.status])
