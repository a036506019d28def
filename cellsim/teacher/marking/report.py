"""Returned notebooks as a spreadsheet, and a few lines on how the class did."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from cellsim.common import files
from cellsim.common.spreadsheets import printable
from cellsim.language import LANGUAGES, _, progress, set_language
from cellsim.teacher import folders, lessons, older, running
from cellsim.teacher.folders import Folder
from cellsim.teacher.marking import classwork, copies, feedback, marks
from cellsim.teacher.marking.classwork import Lesson, Work
from cellsim.teacher.marking.returns import Reader, Returned
from cellsim.teacher.marking.table import spreadsheet

_MOST = 5  # lines in each list
_ORIGIN = "report"


@dataclass
class Rerun:
    """How to run each notebook afresh, and which did not reach their end."""

    seconds: int  # to a cell
    data: Mapping[str, bytes] = field(default_factory=dict)  # files to lay beside it
    cut_short: list[str] = field(default_factory=list)


def report(
    source: Path,
    output: Path,
    language: str | None = None,
    rerun: Rerun | None = None,
    pages: Path | None = None,
) -> list[str]:
    """Write the spreadsheet, and the feedback `pages` if asked. Returns what to tell the teacher.

    With no `language`, it is that of most notebooks.
    """
    output = files.destination(output, ".csv")
    with ExitStack() as stack:
        table = stack.enter_context(folders.opened(output.parent, f".{output.name}.cellsim.json"))
        table.refuse_to_lose([output.name], _ORIGIN)
        folder = stack.enter_context(folders.opened(pages)) if pages else None
        if folder:
            _refuse_anothers_folder(folder, output)

        rows, notes = _rows(source, [output, *([pages] if pages else [])], language, rerun)
        counted = copies.counted(row for row in rows if isinstance(row, Work))
        words = _("{path} is not counted: the same pupil's {best} is.")
        notes += [words.format(path=w.path, best=b.path) for w, b in counted.items() if w != b]
        taught = classwork.by_lesson(sorted(set(counted.values()), key=lambda work: work.path))

        written = {table: {output.name: spreadsheet(rows, counted)}}
        if folder:
            written[folder] = feedback.pages(taught, notes)
        for each in written:
            _claim(each, source, list(counted))
        for each, contents in written.items():
            stack.enter_context(each.replacing(contents, _ORIGIN))
    lines = [_("Notebooks in {path}: {n}.", path=output, n=len(rows)), *notes, *_summary(taught)]
    if pages:
        lines.append(_("The teacher's page is {path}.", path=pages / "index.html"))
    return list(map(printable, lines))


def _refuse_anothers_folder(folder: Folder, output: Path) -> None:
    folder.refuse_to_lose((), _ORIGIN)
    there = {(folder.path / name).resolve() for name in folders.names_in(folder.path)}
    if there - {output.resolve()} and not folder.origins:
        words = _("{path} holds other files. Choose a new or empty folder.", path=folder.path)
        raise ValueError(words)


def _claim(folder: Folder, source: Path, works: list[Work]) -> None:
    """A report replaces only one made from the same place, with a notebook in common."""
    place, names = str(source.resolve()), {lessons.digest([w.label, w.lesson]) for w in works}
    before = folder.origins.get(_ORIGIN)
    if before and folder.names():
        has_one_in_common = not before["notebooks"] or names & set(before["notebooks"])
        if before["source"] != place or not has_one_in_common:
            words = _("{path} is a report on other notebooks. Move it, or choose another name.")
            raise ValueError(words.format(path=folder.path / folder.names()[-1]))
    folder.origins[_ORIGIN] = {"source": place, "notebooks": sorted(names)}


def _rows(
    source: Path, ours: list[Path], language: str | None, rerun: Rerun | None
) -> tuple[list[Work | Returned], list[str]]:
    """A row for each notebook, readable or not, and notes on the rest. It sets the language."""
    ours = [path.resolve() for path in ours]
    returned = (
        each
        for each in Reader().read(source)
        if not any((source / each.name).resolve().is_relative_to(path) for path in ours)
    )
    rows = [_marked(each, rerun) for each in (progress(list(returned)) if rerun else returned)]
    spoken = Counter(row.marked.stamp["language"] for row in rows if isinstance(row, Work))
    commonest = next((each for each, _count in spoken.most_common() if each in LANGUAGES), "en")
    set_language(language or commonest)
    notes = [
        _("{path} was left out: {cause}.", path=row.name, cause=row.trouble())
        for row in rows
        if isinstance(row, Returned) and row.trouble
    ]
    rows = [row for row in rows if isinstance(row, Work) or row.was_meant_as_a_notebook]
    if not rows:
        nothing = _("There is no notebook in {path}.", path=source)
        raise ValueError("\n".join([nothing, *notes[:_MOST]]))
    words = _(
        "{path}: Python stopped before the end. It crashed, froze, or took over {n} GB of memory."
    )
    for name in rerun.cut_short if rerun else ():
        notes.append(words.format(path=name, n=running.MAX_MEMORY // 10**9))
    return rows, notes


def _marked(each: Returned, rerun: Rerun | None) -> Work | Returned:
    if not each.notebook:
        return each
    try:
        older.upgrade(each.notebook, PurePosixPath(each.name).name)
        if rerun and not running.afresh(each.notebook, rerun.seconds, rerun.data):
            rerun.cut_short.append(each.name)
        return Work(each.name, marks.marked(each.notebook))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # A damaged one may hold anything.
        return replace(each, trouble=lambda: _("not a readable notebook"))


def _summary(taught: list[Lesson]) -> Iterator[str]:
    tasks = [(lesson, task["name"]) for lesson in taught for task in lesson.tasks]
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

    unchecked = {
        "never run": _("Answers were written but never run in: {names}. --run marks them."),
        "changed": _("Code was changed after its verdict in: {names}. --run marks it."),
    }
    for status, words in unchecked.items():
        labels = (work.label for lesson, name in tasks for work in lesson.having(name, status))
        if names := ", ".join(dict.fromkeys(labels)):
            yield words.format(names=names)
    for works in (works for lesson in taught for works in lesson.identical()):
        yield _("These read the same: {names}.", names=", ".join(work.label for work in works))
