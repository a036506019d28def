"""The report command: the folders that the marking reads and writes, and running work afresh."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cellsim.common import files
from cellsim.language import _, progress, set_language
from cellsim.teacher import folders, lessons, running
from cellsim.teacher.folders import Folder
from cellsim.teacher.marking import report as marking
from cellsim.teacher.marking.pupils import Work
from cellsim.teacher.marking.returns import Reader, Returned, is_litter, typed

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
    ours = [path.expanduser().resolve() for path in (output, pages) if path]
    rows = [marking.row(each) for each in _returned(source, ours)]
    set_language(language or marking.language_of(rows))
    total = sum(isinstance(row, Work) or row.was_meant_as_a_notebook for row in rows)
    if not total:
        nothing = _("There is no notebook in {path}.", path=source)
        raise ValueError("\n".join([nothing, *marking.left_out(rows[:5])]))

    output = files.destination(output, ".csv")
    with ExitStack() as stack:
        table = stack.enter_context(folders.opened(output.parent, f".{output.name}.cellsim.json"))
        table.refuse_to_lose([output.name], _ORIGIN)
        folder = stack.enter_context(folders.opened(pages)) if pages else None
        if folder:
            _refuse_anothers_folder(folder, output)
        for each in filter(None, (table, folder)):
            _claim(each, source, [row for row in rows if isinstance(row, Work)])
        if rerun:
            rows = [marking.row(each, rerun) for each in progress(list(_returned(source, ours)))]
        made = marking.report(rows, rerun.notes if rerun else ())
        stack.enter_context(table.replacing({output.name: made.spreadsheet}, _ORIGIN))
        if folder:
            stack.enter_context(folder.replacing(made.pages, _ORIGIN))
    lines = [_("Notebooks in {path}: {n}.", path=output, n=total), *made.lines]
    if pages:
        lines.append(_("The teacher's page is {path}.", path=pages / "index.html"))
    return lines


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


def _refuse_anothers_folder(folder: Folder, output: Path) -> None:
    folder.refuse_to_lose((), _ORIGIN)
    there = {(folder.path / name).resolve() for name in folders.names_in(folder.path)}
    if there - {output.resolve()} and not folder.origins:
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
