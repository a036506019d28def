"""From returned files to a report. It takes bytes and gives bytes, and so runs in a browser too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from cellsim.common.spreadsheets import printable
from cellsim.language import LANGUAGES, _
from cellsim.teacher import older
from cellsim.teacher.marking import classwork, feedback, marks, pupils
from cellsim.teacher.marking.classwork import Lesson
from cellsim.teacher.marking.pupils import Work
from cellsim.teacher.marking.returns import Returned
from cellsim.teacher.marking.school_class import SchoolClass
from cellsim.teacher.marking.table import exercise_name, spreadsheet

_MOST = 5  # lines in each list
Row = Work | Returned  # the second, if it could not be marked


@dataclass(frozen=True)
class Report:
    spreadsheet: bytes
    notebooks: int  # its rows
    pages: dict[str, bytes]  # index.html for the teacher, and the slips
    lines: list[str]  # on what was left out, and on how the class did


def row(each: Returned, rerun: Callable[[Returned], object] | None = None) -> Row:
    """A file's marks. `rerun` may first give its notebook new outputs."""
    if not each.notebook:
        return each
    try:
        older.upgrade(each.notebook, PurePosixPath(each.name).name)
        if rerun:
            rerun(each)
        return Work(each.name, marks.marked(each.notebook))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # A damaged one may hold anything.
        return replace(each, trouble=lambda: _("not a readable notebook"))


def language_of(rows: Iterable[Row]) -> str:
    """That of most of the notebooks."""
    spoken = Counter(row.marked.stamp["language"] for row in rows if isinstance(row, Work))
    return next((each for each, _count in spoken.most_common() if each in LANGUAGES), "en")


def left_out(rows: Iterable[Row]) -> list[str]:
    words = _("{path} was left out: {cause}.")
    unread = (row for row in rows if isinstance(row, Returned))
    return [words.format(path=row.name, cause=row.trouble()) for row in unread if row.trouble]


def of_class(school_class: SchoolClass, notes: Sequence[str] = ()) -> Report:
    words = _("{path} is not known to be the work of any pupil on the list, and is in no grade.")
    unknown = [words.format(path=w.label) for group in school_class.undecided() for w in group]
    return report(school_class.rows(), [*notes, *unknown], school_class.pupils)


def report(rows: Sequence[Row], notes: Sequence[str] = (), names: Sequence[str] = ()) -> Report:
    """In the current language. `notes` join those on the files that are not counted."""
    counted = pupils.counted([row for row in rows if isinstance(row, Work)])
    taught = classwork.by_lesson(counted)
    notes = [*left_out(rows), *notes, *_not_counted(counted, taught)]
    listed = [row for row in rows if isinstance(row, Work) or row.was_meant_as_a_notebook]
    lines = [printable(line) for line in (*notes, *_summary(taught))]
    pages = feedback.pages(taught, notes, names)
    return Report(spreadsheet(listed, counted), len(listed), pages, lines)


def _not_counted(counted: dict[Work, Work], taught: list[Lesson]) -> Iterator[str]:
    different = {work for lesson in taught for work in lesson.others}
    for work, best in counted.items():
        if work in different:
            words = _(
                "{name} has two different works: {best} counts, and {path} does not. Each has its "
                "slip. If they are two pupils, ask them to sign different names."
            )
        else:
            words = _("{path} is not counted: the same pupil's {best} is.")
        if work != best:
            yield words.format(name=best.pupil, path=work.path, best=best.path)


def _summary(taught: list[Lesson]) -> Iterator[str]:
    tasks = [(lesson, task) for lesson in taught for task in lesson.tasks]
    mistakes, wrong, tried = Counter[tuple[str, str]](), Counter[str](), Counter[str]()
    for lesson, task in tasks:
        key, name = task["name"], exercise_name(lesson.number, task)
        mistakes.update({(name, k): len(works) for k, works in lesson.mistakes(key).items() if k})
        wrong[name] += len(lesson.having(key, "wrong"))
        tried[name] += len(lesson.having(key, "wrong")) + len(lesson.having(key, "right"))
    if mistakes:
        yield _("The commonest mistakes:")
    for (name, words), count in mistakes.most_common(_MOST):
        yield f"  {count} × {name} · {words}"

    # Among those who tried: an exercise that few reached is not for that a hard one.
    if +wrong:
        yield _("The hardest exercises:")
    for name in sorted(+wrong, key=lambda name: (-wrong[name], tried[name]))[:_MOST]:
        fields = {"name": name, "n": wrong[name], "total": tried[name]}
        yield "  " + _("{name}: wrong for {n} of the {total} who tried", **fields)

    unchecked = {
        "never run": _("Answers were written but never run in: {names}. --run marks them."),
        "changed": _("Code was changed after its verdict in: {names}. --run marks it."),
    }
    for status, words in unchecked.items():
        works = (work for lesson, task in tasks for work in lesson.having(task["name"], status))
        if names := ", ".join(dict.fromkeys(work.label for work in works)):
            yield words.format(names=names)
    for group in (group for lesson in taught for group in lesson.same_code()):
        yield _("These have the same code: {names}.", names=", ".join(w.label for w in group))
