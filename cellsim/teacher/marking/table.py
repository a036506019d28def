"""The report's spreadsheet: a row to a notebook."""

from collections.abc import Mapping

from cellsim.common.spreadsheets import as_csv
from cellsim.language import N_, _
from cellsim.teacher.marking.classwork import WORDS, advice
from cellsim.teacher.marking.marks import Mark
from cellsim.teacher.marking.pupils import Work
from cellsim.teacher.marking.returns import Returned
from cellsim.teacher.stamps import ListedExercise

_FIRST = N_("notebook"), N_("lesson"), N_("exercises right"), N_("exercises in all")
_LAST = (
    N_("copy that counts"),
    N_("programming exercises right"),
    N_("programming exercises in all"),
    N_("written answers given"),
    N_("core exercises right"),
    N_("core exercises in all"),
)


def exercise_name(lesson: str, task: ListedExercise) -> str:
    """As the lesson has it, beside its key."""
    if task["title"] == task["name"]:
        return task["name"]
    return f"{lesson} · {task['title']} ({task['name']})"


def spreadsheet(rows: list[Work | Returned], counted: Mapping[Work, Work]) -> bytes:
    exercises: dict[str, str] = {}
    for work in sorted(counted, key=lambda work: work.lesson):
        for name, task in work.marked.tasks.items():
            exercises.setdefault(name, exercise_name(work.lesson[0], task))
    headings = [*map(_, _FIRST), *exercises.values(), *map(_, _LAST)]
    lines: list[list[object]] = [list(headings)]
    for row in rows:
        if isinstance(row, Work):
            lines.append(_line(row, list(exercises), counted[row]))
        elif row.trouble:
            lines.append([row.name, row.trouble(), *[""] * (len(headings) - 2)])
    return as_csv(lines)


def _line(work: Work, exercises: list[str], best: Work) -> list[object]:
    marked = work.marked

    def tally(statuses: Mapping[str, str]) -> tuple[object, object]:
        """A lesson with nothing to check, such as a whole program, gets no mark."""
        right = list(statuses.values()).count("right")
        return (right, len(statuses)) if marked.marks else ("", "")

    return [
        work.label,
        marked.stamp["lesson"],
        *tally(marked.statuses),
        *(_cell(marked.marks[name]) if name in marked.marks else "" for name in exercises),
        _("this one") if best is work else best.path,
        *tally(marked.practice),
        marked.answers_given,
        *tally(marked.core),
    ]


def _cell(mark: Mark) -> str:
    if mark.status == "wrong" and advice(mark):
        return _("{name}: {n}", name=_(WORDS["wrong"]), n=advice(mark))
    return _(WORDS[mark.status])
