"""A folder of returned notebooks as a spreadsheet, and a few lines on how the class did."""

import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from io import StringIO
from pathlib import Path

from cellsim import files
from cellsim.course import marks, running
from cellsim.course.marks import Mark, Sheet
from cellsim.language import LOCALES, N_, _, catalogue, progress

_WORDS = {
    "right": N_("correct"),
    "wrong": N_("wrong"),
    "todo": N_("not started"),
    "never run": N_("never run"),
    "missing": N_("cell deleted"),
}
_MOST = 5  # lines in each list
MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class Row:
    path: str
    sheet: Sheet | None  # None for a file that is no notebook
    trouble: str = ""


def report(folder: Path, output: Path, language: str, seconds: int | None = None) -> list[str]:
    """Write the spreadsheet, and return the summary. With `seconds` to a cell, run afresh."""
    output = files.destination(output, ".csv")
    paths = [
        path for path in sorted(folder.rglob("*")) if path.is_file() and _is_shown(path, folder)
    ]
    notebooks = [path for path in paths if ".ipynb" in path.name.lower()]
    if not notebooks:
        raise ValueError(
            _("There is no notebook in {path}. If they are zipped, unzip them.", path=folder)
        )
    rows = [_row(path, folder, seconds) for path in (progress(notebooks) if seconds else notebooks)]
    files.write(output, _spreadsheet(rows, language))
    others = [
        path
        for path in paths
        if path not in notebooks and path.suffix.lower() in (".zip", ".html", ".py", ".docx")
    ]
    return [
        _("Notebooks in {path}: {n}.", path=output, n=len(rows)),
        *(f"{row.path}: {row.trouble}" for row in rows if row.trouble),
        *(_("{path} is not a notebook, and was left out.", path=path) for path in others),
        *_summary([row.sheet for row in rows if row.sheet]),
    ]


def _is_shown(path: Path, folder: Path) -> bool:
    """Not a checkpoint, nor what a Mac leaves in a zip."""
    return not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)


def _row(path: Path, folder: Path, seconds: int | None) -> Row:
    name, trouble = path.relative_to(folder).as_posix(), ""
    if path.stat().st_size > MAX_BYTES:
        return Row(name, None, _("too large to read"))
    try:
        notebook = marks.read_json(path)
        if seconds:
            notebook, trouble = running.afresh(notebook, seconds)
        return Row(name, marks.sheet(notebook, path.name), trouble)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OSError):
        return Row(name, None, _("not a readable notebook"))  # A damaged one may hold anything.


def _spreadsheet(rows: list[Row], language: str) -> bytes:
    sheets = sorted((row.sheet for row in rows if row.sheet), key=lambda sheet: sheet.lesson)
    exercises = list(dict.fromkeys(name for sheet in sheets for name in sheet.marks))
    lines: list[list[object]] = [
        [_("notebook"), _("lesson"), _("exercises right"), _("exercises in all"), *exercises]
    ]
    for row in rows:
        if sheet := row.sheet:
            right = sum(mark.status == "right" for mark in sheet.marks.values())
            cells = [_cell(sheet.marks[name]) if name in sheet.marks else "" for name in exercises]
            lines.append([row.path, sheet.lesson, right, len(sheet.marks), *cells])
        else:
            lines.append([row.path, row.trouble, "", "", *[""] * len(exercises)])
    # Where the decimal mark is a comma, spreadsheets expect semicolons, and a BOM for the accents.
    separator, encoding = (",", "utf-8") if language == "en" else (";", "utf-8-sig")
    csv.writer(text := StringIO(), delimiter=separator).writerows(
        map(_as_text, line) for line in lines
    )
    return text.getvalue().encode(encoding, "replace")


def _as_text(value: object) -> str:
    """A spreadsheet would run what starts like a formula."""
    text = _printable(str(value))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\xa0" else " " for each in text)


def _cell(mark: Mark) -> str:
    if mark.borrowed:
        return _("right, but it only calls the course's own")
    if mark.status == "wrong" and mark.words:
        return _("{name}: {n}", name=_(_WORDS["wrong"]), n=_in_words(mark))
    return _(_WORDS[mark.status])


def _in_words(mark: Mark) -> str:
    """The advice, in the teacher's language if it is the course's, and else as it was saved."""
    return _(_in_english().get(mark.words, mark.words[:300]))


@cache
def _in_english() -> dict[str, str]:
    return {said: english for each in LOCALES for english, said in catalogue(each).items()}


def _summary(sheets: list[Sheet]) -> Iterator[str]:
    marked = [(name, mark) for sheet in sheets for name, mark in sheet.marks.items()]
    mistakes = Counter(
        (name, _in_words(mark)) for name, mark in marked if mark.status == "wrong" and mark.words
    )
    if mistakes:
        yield _("The commonest mistakes:")
    for (name, words), count in mistakes.most_common(_MOST):
        yield _printable(f"  {count} × {name} · {words}")

    # Among those who tried: an exercise that few reached is not for that a hard one.
    tried = Counter(name for name, mark in marked if mark.status in ("right", "wrong"))
    wrong = Counter(name for name, mark in marked if mark.status == "wrong")
    if wrong:
        yield _("The hardest exercises:")
    for name in sorted(wrong, key=lambda name: (-wrong[name], tried[name]))[:_MOST]:
        yield "  " + _printable(
            _(
                "{name}: wrong for {n} of the {total} who tried",
                name=name,
                n=wrong[name],
                total=tried[name],
            )
        )
    if borrowed := sum(mark.borrowed for _name, mark in marked):
        yield _("Answers that only call the course's own: {n}.", n=borrowed)
