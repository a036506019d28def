"""Returned notebooks as a spreadsheet, and a few lines on how the class did."""

import csv
import errno
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cellsim.common import files
from cellsim.common.spreadsheets import as_csv, printable
from cellsim.language import LANGUAGES, LOCALES, N_, _, progress, set_language, translated
from cellsim.teacher import running
from cellsim.teacher.folders import Folder
from cellsim.teacher.marking import classwork, feedback, marks
from cellsim.teacher.marking.classwork import WORDS, Lesson, Work, advice
from cellsim.teacher.marking.marks import Mark
from cellsim.teacher.marking.returns import Reader, Returned

_FIRST = N_("notebook"), N_("lesson"), N_("exercises right"), N_("exercises in all")
_LAST = N_("core exercises right"), N_("core exercises in all")
_ONCE_WRITTEN = N_("never run"), N_("right, but it only calls the course's own")  # by format 2
_MOST = 5  # lines in each list


def report(
    source: Path,
    output: Path,
    language: str | None = None,
    seconds: int | None = None,
    pages: Path | None = None,
    data: Mapping[str, bytes] | None = None,
) -> list[str]:
    """Write the spreadsheet, and the feedback `pages` if asked. Returns the summary.

    With no `language`, it is the notebooks'. With `seconds` to a cell, each is run afresh, beside
    the `data` files.
    """
    output, folder = files.destination(output, ".csv"), pages and Folder(pages)
    _refuse_anothers_file(output)
    ours = [path.resolve() for path in (output, pages) if path]
    returned = (
        each
        for each in Reader().read(source)
        if not any((source / each.name).resolve().is_relative_to(path) for path in ours)
    )
    rows, cut_short = [], list[str]()
    for each in progress(list(returned)) if seconds else returned:
        rows.append(_marked(each, seconds, data or {}, cut_short))
    works = [row for row in rows if isinstance(row, Work)]
    spoken = Counter(work.sheet.stamp["language"] for work in works)
    set_language(
        language or next((n for n, _count in spoken.most_common() if n in LANGUAGES), "en")
    )

    left_out = {r.name: r.trouble() for r in rows if isinstance(r, Returned) and r.trouble}
    notes = [_("{path} was left out: {cause}.", path=n, cause=why) for n, why in left_out.items()]
    rows = [row for row in rows if isinstance(row, Work) or row.was_meant_as_a_notebook]
    if not rows:
        raise ValueError(
            "\n".join([_("There is no notebook in {path}.", path=source), *notes[:_MOST]])
        )
    notes += [f"{name}: {_('Python stopped or froze before the end')}" for name in cut_short]
    counted = classwork.latest(works)
    notes += [
        _("{path} has a later version, which alone is counted below.", path=work.path)
        for work in works
        if work not in counted
    ]
    lessons = classwork.by_lesson(counted)
    if folder:
        folder.replace(feedback.pages(lessons, notes))
    files.write(output, _spreadsheet(rows, left_out))
    lines = [_("Notebooks in {path}: {n}.", path=output, n=len(rows)), *notes, *_summary(lessons)]
    if folder:
        lines.append(_("The teacher's page is {path}.", path=folder.path / "index.html"))
    return list(map(printable, lines))


def _marked(
    each: Returned, seconds: int | None, data: Mapping[str, bytes], cut_short: list[str]
) -> Work | Returned:
    notebook = each.notebook
    try:
        if notebook and seconds:
            notebook, has_ended = running.afresh(notebook, seconds, data)
            cut_short += [] if has_ended else [each.name]
        if notebook:
            work = Work(each.name, marks.sheet(notebook, PurePosixPath(each.name).name))
            hash((*map(work.sheet.stamp.get, ("lesson", "title", "language")), *work.sheet.core))
            return work
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # A damaged one may hold anything.
        return replace(each, trouble=lambda: _("not a readable notebook"))
    return each


def _spreadsheet(rows: list[Work | Returned], left_out: Mapping[str, str]) -> bytes:
    sheets = [row.sheet for row in rows if isinstance(row, Work)]
    sheets.sort(key=lambda sheet: str(sheet.stamp["lesson"]))
    exercises = list(dict.fromkeys(name for sheet in sheets for name in sheet.marks))
    lines: list[list[object]] = [[*map(_, _FIRST), *exercises, *map(_, _LAST)]]
    for row in rows:
        if isinstance(row, Returned):
            lines.append([row.name, left_out[row.name], *[""] * (len(lines[0]) - 2)])
            continue
        sheet = row.sheet
        cells = [_cell(sheet.marks[name]) if name in sheet.marks else "" for name in exercises]
        first = row.label, sheet.stamp["lesson"], *_tally(sheet.statuses)
        lines.append([*first, *cells, *_tally(sheet.core)])
    return as_csv(lines)


def _tally(statuses: Mapping[str, str]) -> tuple[int, int]:
    return list(statuses.values()).count("right"), len(statuses)


def _cell(mark: Mark) -> str:
    if mark.status == "wrong" and advice(mark):
        return _("{name}: {n}", name=_(WORDS["wrong"]), n=advice(mark))
    return _(WORDS[mark.status])


def _refuse_anothers_file(output: Path) -> None:
    """Only a report is replaced, and only if nobody has added a column or a remark to it."""
    if not output.exists():
        return
    if not output.stat().st_mode & 0o200:
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(output))
    text = output.read_text("utf-8-sig", "replace")
    headings, *rows = csv.reader(
        text.splitlines() or [""], delimiter=";" if ";" in text[:9] else ","
    )
    for language in LOCALES:
        first, last, words = (
            tuple(translated(language, each) for each in group)
            for group in (_FIRST, _LAST, (*WORDS.values(), *_ONCE_WRITTEN))
        )
        end = -len(last) if tuple(headings[-len(last) :]) == last else None
        cells = [cell for row in rows for cell in row[len(first) : end] if cell]
        if tuple(headings[: len(first)]) == first and all(c.startswith(words) for c in cells):
            return
    raise ValueError(
        _("{path} is not a report, or was changed by hand. Choose another name.", path=output)
    )


def _summary(lessons: list[Lesson]) -> Iterator[str]:
    tasks = [(lesson, task["name"]) for lesson in lessons for task in lesson.tasks]
    mistakes, wrong, tried = Counter[tuple[str, str]](), Counter[str](), Counter[str]()
    for lesson, name in tasks:
        mistakes.update({(name, k): len(works) for k, works in lesson.mistakes(name).items() if k})
        wrong[name] += len(lesson.having(name, "wrong"))
        tried[name] += len(lesson.having(name, "wrong")) + len(lesson.having(name, "right"))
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

    never_run = [work for lesson, name in tasks for work in lesson.having(name, "never run")]
    if names := ", ".join(dict.fromkeys(work.label for work in never_run)):
        yield _("Answers were written but never run in: {names}. --run marks them.", names=names)
    for works in (works for lesson in lessons for works in lesson.identical()):
        yield _("These read the same: {names}.", names=", ".join(work.label for work in works))
