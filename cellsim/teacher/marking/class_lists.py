"""A list of pupils, as it is pasted or as a spreadsheet saves it, and how names are compared."""

import csv
import re
import unicodedata
from collections import Counter

from cellsim.common.files import decoded
from cellsim.common.spreadsheets import printable
from cellsim.language import _

MAX_BYTES, MAX_PUPILS, MAX_NAME = 1_000_000, 2000, 150
_NAMESAKE = re.compile(r" \(\d+\)$")  # as in "Ana Luz (2)"
_NUMBERING = re.compile(r"^\d+[\W_]+")  # as in "12. Ana Luz"
# A column of names is headed by these words alone, and by at least one of the first kind.
_NAMING = re.compile(
    r"(nom|prenom|nome|sobrenome|name|surname|eleve|etudiant|alun[oa]|estudante|pupil|student)s?"
)
_QUALIFYING = re.compile(r"[aels]|et|and|d[eoa]s?|first|last|full|famille|completo?")


def plain_words(text: str) -> list[str]:
    """Its words, without case or accents. Sorted by them, Éric comes before Zoé."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def words_of(name: str) -> tuple[str, ...]:
    """What is left of a name without its case, its accents and its order.

    >>> words_of("ROY, Léa") == words_of("lea roy")
    True
    """
    return tuple(sorted(plain_words(_NAMESAKE.sub("", name))))


def could_be(signature: str, name: str) -> bool:
    """Whether each word of a signature starts some word of a name, as "Ana L" does "Ana Luz"."""
    whole = words_of(name)
    return all(any(each.startswith(word) for each in whole) for word in words_of(signature))


def read(content: bytes) -> list[str]:
    """The names in a file of text or CSV."""
    if len(content) > MAX_BYTES:
        raise ValueError(_("That is too large to open: the limit is {n} MB.", n=MAX_BYTES // 10**6))
    text = decoded(content)
    if "\0" in text or not text.strip() or text.lstrip().startswith(("{", "<", "%PDF")):
        words = _(
            "This file is not a list of names. Save the sheet as CSV, or copy its names and paste "
            "them."
        )
        raise ValueError(words)
    return names_in(text)


def names_in(text: str) -> list[str]:
    """One to a line. Where columns are headed, those of names are read, and no other."""
    lines = [line for line in text.splitlines(keepends=True) if line.strip()]
    in_most_lines = (each for each in "\t;" if 2 * sum(each in ln for ln in lines) >= len(lines))
    separator = next(in_most_lines, ",")
    try:
        table = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        rows = [[_tidied(cell) for cell in row] for row in table]
    except csv.Error:
        raise ValueError(_("This is not a list of names, with one pupil to a line.")) from None
    first = next((place for place, row in enumerate(rows) if _columns_of_names(row)), 0)
    columns: list[int] = []
    names = []
    for row in rows[first:]:
        if headed := _columns_of_names(row):
            columns = headed
        elif name := _under_headings(row, columns) if columns else _with_no_heading(row):
            names.append(name)
    if len(names) > MAX_PUPILS or any(len(name) > MAX_NAME for name in names):
        words = _("A list may hold {n} pupils, one to a line, with {letters} letters to a name.")
        raise ValueError(words.format(n=MAX_PUPILS, letters=MAX_NAME))
    if text.strip() and not names:
        raise ValueError(_("This is not a list of names, with one pupil to a line."))
    return _told_apart(names)


def _tidied(cell: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFC", cell)).replace(",", " ").split())


def _columns_of_names(row: list[str]) -> list[int]:
    headings = ([w for w in plain_words(cell) if not _QUALIFYING.fullmatch(w)] for cell in row)
    return [n for n, words in enumerate(headings) if words and all(map(_NAMING.fullmatch, words))]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _under_headings(row: list[str], columns: list[int]) -> str:
    cells = [row[place] for place in columns if place < len(row) and _has_letters(row[place])]
    # A register may give the whole name in one column, and its two halves in two more.
    whole = [cell for cell in cells if all(could_be(other, cell) for other in cells)]
    return whole[0] if whole and len(cells) > 2 else " ".join(cells)


def _with_no_heading(row: list[str]) -> str:
    """Beside a name, a class, a date or an address is known by its digits or its @."""
    cells = [_NUMBERING.sub("", cell) for cell in row if _has_letters(cell)]
    names = cells if len(cells) == 1 else [c for c in cells if not re.search(r"[\d@]", c)]
    if cells and len(names) not in (1, 2):
        words = _(
            "Which columns of “{line}” hold the name? Add a first line that heads them “Name” and "
            "“First name”, or paste the names alone."
        )
        raise ValueError(words.format(line=" ; ".join(row)[:MAX_NAME]))
    return " ".join(names)


def _told_apart(names: list[str]) -> list[str]:
    seen, apart = Counter[str](), []
    for name in (_NAMESAKE.sub("", each) for each in names):
        seen[name] += 1
        apart.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return apart
