"""The report command: the folders that the marking reads and writes, and running work afresh."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import astuple, dataclass, field
from functools import partial
from pathlib import Path

from cellsim.common import files
from cellsim.language import _, progress, set_language
from cellsim.teacher import folders, lessons, running
from cellsim.teacher.folders import Folder
from cellsim.teacher.marking import class_files
from cellsim.teacher.marking import report as marking
from cellsim.teacher.marking.grades import Gradebook
from cellsim.teacher.marking.pupils import Work
from cellsim.teacher.marking.returns import Reader, Returned, is_litter, typed
from cellsim.teacher.marking.school_class import SchoolClass

_ORIGIN = "report"


@dataclass
class Rerun:
    """Runs a notebook afresh, and notes it if it does not reach its end."""

    seconds: int  # to a cell
    data: Mapping[str, bytes] = field(default_factory=dict)  # files to lay beside it
    notes: list[str] = field(default_factory=list)

    def __call__(self, each: Returned) -> None:
        words = _(
            "{path}: Python stopped before the end. It crashed, froze, or took over {n} GB of "
            "memory."
        )
        if not running.afresh(each.notebook, self.seconds, self.data):
            self.notes.append(words.format(path=each.name, n=running.MAX_MEMORY // 10**9))


@dataclass(frozen=True)
class Targets:
    """Where a report is written. Each is left out if it is None."""

    marks: Path | None = None  # a row to a notebook
    pages: Path | None = None  # the folder of the class page and the slips
    grades: Path | None = None  # a row to a pupil


def report(
    source: Path,
    targets: Targets,
    language: str | None = None,
    rerun: Rerun | None = None,
    class_file: Path | None = None,
) -> list[str]:
    """Write the report, and return what to tell the teacher. The class file is only read.

    With no `language`, it is that of most notebooks.
    """
    ours = [path.resolve() for path in (*astuple(targets), class_file) if path]
    rows = [marking.row(each) for each in _returned(source, ours)]
    set_language(language or marking.language_of(rows))
    school_class = _class_in(class_file) if class_file else SchoolClass()
    set_language(language or marking.language_of([*rows, *school_class.works]))
    total = sum(isinstance(row, Work) or row.was_meant_as_a_notebook for row in rows)
    if not total and not school_class.works:
        nothing = _("There is no notebook in {path}.", path=source)
        raise ValueError("\n".join([nothing, *marking.left_out(rows[:5])]))

    with ExitStack() as stack:
        places = _opened(targets, stack)
        for folder in places.values():
            _claim(folder, source, [r for r in (*rows, *school_class.works) if isinstance(r, Work)])
        notes = []
        if rerun:
            rows = [marking.row(each, rerun) for each in progress(list(_returned(source, ours)))]
            notes = [*rerun.notes, *_not_run(school_class, rows)]
        school_class.add(rows, is_afresh=bool(rerun))
        made = marking.of_class(school_class, notes)
        contents, lines = {}, [*made.lines]
        if path := targets.marks:
            contents[path] = {path.name: made.spreadsheet}
            lines.insert(0, _("Notebooks in {path}: {n}.", path=path, n=made.notebooks))
        if path := targets.grades:
            book = Gradebook(school_class)
            contents[path] = {path.name: book.spreadsheet()}
            lines += [_("Pupils in {path}: {n}.", path=path, n=len(book.rows)), *book.lines()]
        if path := targets.pages:
            contents[path] = made.pages
            lines.append(_("The class page is {path}.", path=path / "index.html"))
        for path, folder in places.items():
            stack.enter_context(folder.replacing(contents[path], _ORIGIN))
    return lines


def _class_in(path: Path) -> SchoolClass:
    try:
        return class_files.class_or_list(class_files.content_of(path))
    except ValueError as error:
        raise ValueError(_("{name}: {n}", name=path, n=error)) from None


def _opened(targets: Targets, stack: ExitStack) -> dict[Path, Folder]:
    """The folder that holds each target, if nothing of the user's would be lost there."""
    tables = [files.destination(path, ".csv") for path in (targets.marks, targets.grades) if path]
    if len({path.resolve() for path in tables}) < len(tables):
        raise ValueError(_("--output and --grades need two different files."))
    places = {}
    for path in tables:
        places[path] = stack.enter_context(
            folders.opened(path.parent, f".{path.name}.cellsim.json")
        )
        places[path].refuse_to_lose([path.name], _ORIGIN)
    if targets.pages:
        places[targets.pages] = stack.enter_context(folders.opened(targets.pages))
        _refuse_anothers_folder(places[targets.pages], tables)
    return places


def _not_run(school_class: SchoolClass, rows: list[marking.Row]) -> Iterator[str]:
    were_run = {(row.signature, row.marked.work) for row in rows if isinstance(row, Work)}
    words = _("{path} is only in the class file, so it was not run, and keeps its saved verdicts.")
    for work in school_class.works:
        if (work.signature, work.marked.work) not in were_run:
            yield words.format(path=work.label)


def _returned(source: Path, ours: list[Path]) -> Iterator[Returned]:
    reader = Reader()

    def within(folder: Path) -> Iterator[Returned]:
        for path in sorted(folder.iterdir()):
            name = typed(os.fsencode(path.relative_to(source).as_posix()))
            if is_litter(name) or path.resolve() in ours:
                continue
            try:
                if path.is_dir() and not path.is_symlink():
                    yield from within(path)
                elif path.is_file():
                    yield from reader.read(name, path.open("rb"))
                else:
                    yield Returned(name, trouble=lambda: _("it is not a notebook"))
            except OSError as error:
                yield Returned(name, trouble=partial(files.cause, error))

    if source.is_dir():
        return within(source)
    return reader.read(typed(os.fsencode(source.name)), source.open("rb"), is_alone=True)


def _refuse_anothers_folder(folder: Folder, tables: list[Path]) -> None:
    folder.refuse_to_lose((), _ORIGIN)
    there = {(folder.path / name).resolve() for name in folders.names_in(folder.path)}
    if there - {path.resolve() for path in tables} and not folder.origins:
        words = _("{path} holds other files. Choose a new or empty folder.", path=folder.path)
        raise ValueError(words)


def _claim(folder: Folder, source: Path, works: list[Work]) -> None:
    """A report replaces only one made from the same place, all of whose work it has too."""
    place = str(source.resolve())
    names = {lessons.digest([w.pupil.casefold() or w.marked.work, w.lesson]) for w in works}
    as_in_format_4 = {lessons.digest([w.label, w.lesson]) for w in works}
    before = folder.origins.get(_ORIGIN)
    is_within = before and set(before["notebooks"]) <= names | as_in_format_4
    if before and folder.names() and not (before["source"] == place and is_within):
        words = _("{path} is a report on other notebooks. Move it, or choose another name.")
        raise ValueError(words.format(path=folder.path / folder.names()[-1]))
    folder.origins[_ORIGIN] = {"source": place, "notebooks": sorted(names)}
