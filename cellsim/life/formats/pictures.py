"""A typed picture: a grid of two marks, with or without a separator between them."""

import csv
import re
import reprlib
from collections.abc import Iterator
from inspect import cleandoc
from itertools import dropwhile
from os.path import commonprefix
from string import ascii_uppercase

from cellsim.language import _
from cellsim.life.formats.rle import Line, fault

ALIVE, DEAD = set("O*X#@1■█●⬛"), set(".·-_0□○⬜")
MARKS = ALIVE | DEAD
_SPELT_OUT = {"0.": "0", "0.0": "0", "FALSE": "0", "1.": "1", "1.0": "1", "TRUE": "1"}

Row = tuple[int, list[str]]  # a line's number, and its squares, of which blank ones are ""


def read_picture(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The live cells. Where the picture could be read in two ways, it is refused."""
    rows = _rows(_trimmed(lines))
    alive = _live_marks(rows)
    for row, (_number, squares) in enumerate(rows):
        yield from ((row, column) for column, mark in enumerate(squares) if mark in alive)


def _trimmed(lines: list[Line]) -> list[Line]:
    """The lines in capitals, without the blank ones round them, nor the indentation they share."""
    written = [place for place, (_number, text) in enumerate(lines) if text.strip()]
    lines = lines[written[0] : written[-1] + 1] if written else []
    margins = [text.removesuffix(text.lstrip()) for _number, text in lines if text.strip()]
    indent = len(commonprefix(margins))
    return [(number, text[indent:].rstrip().upper()) for number, text in lines]


def _rows(lines: list[Line]) -> list[Row]:
    if lines and lines[0][1].startswith("["):
        return _listed(lines)
    lines = _without_heading(lines)
    if lines and (size := re.fullmatch(r"(\d{1,9})[\s,;]+(\d{1,9})[\s,;]*", lines[0][1])):
        rest = _split(_trimmed(lines[1:]))  # "2 3" above two rows of three is their size.
        found = [len(rest), max((len(squares) for _number, squares in rest), default=0)]
        if sorted(map(int, size.groups())) == sorted(found) and not set(size.groups()) <= MARKS:
            return rest
    return _split(lines)


def _without_heading(lines: list[Line]) -> list[Line]:
    """A spreadsheet may open with "sep=;", and with a row of titles, none of which is a mark."""
    if lines and re.fullmatch(r"SEP=.?", lines[0][1]):
        lines = lines[1:]
    # The empty rows under the titles set them apart, and are no part of the picture.
    rest = list(dropwhile(lambda line: not line[1].strip(" ;,\t"), lines[1:]))
    if rest and any(each in rest[0][1] for each in ";,\t"):
        titles = set(_split([lines[0], rest[0]])[0][1]) - {""}
        are_words = any(len(title) > 1 and title[0].isalpha() for title in titles)
        are_column_letters = len(titles) > 1 and titles == set(ascii_uppercase[: len(titles)])
        if (are_words and not titles & MARKS) or are_column_letters:
            return rest
    return lines


def _split(lines: list[Line]) -> list[Row]:
    everything = "\n".join(text for _number, text in lines)
    # Tabs that only open the rows of a picture indent them, as spaces would.
    if not re.search(r"\S\t|[;,]", everything) and re.search(r"\t\S\S", everything):
        lines = [(number, text.expandtabs()) for number, text in lines]
        everything = "\n".join(text for _number, text in lines)
    if separator := next((each for each in ";,\t" if each in everything), None):
        return [(number, _fields(text, separator)) for number, text in lines]
    if not DEAD & set(everything):
        return _with_blank_squares(lines)
    # Dead cells have a mark of their own, so a space can only be a separator, or indentation.
    stripped = [text.strip() for _number, text in lines]
    is_rectangle = len(set(map(len, filter(None, stripped)))) == 1
    if not is_rectangle and cleandoc(everything).split("\n") != stripped:
        number = next(number for number, text in lines if text[:1].isspace())
        raise fault(number, _("Is this row indented, or does it start with dead cells? Align it."))
    is_spaced = any(" " in text for text in stripped)
    return [
        (number, _fields(" ".join(text.split()), " ") if is_spaced else list(text))
        for (number, _text), text in zip(lines, stripped)
    ]


def _with_blank_squares(lines: list[Line]) -> list[Row]:
    """Spaces are the dead cells, unless each of them could as well be a separator."""
    spaced = [number for number, text in lines if " " in text]
    if spaced and all(re.fullmatch(r"(\S( \S)*)?", text) for _number, text in lines):
        if all(set(text) <= {"1", " "} for _number, text in lines):
            return [(number, text.split()) for number, text in lines]
        raise fault(
            spaced[0], _("Are these spaces dead cells, or separators? Draw dead cells as .")
        )
    return [(number, [mark.strip() for mark in text]) for number, text in lines]


def _fields(text: str, separator: str) -> list[str]:
    try:
        fields = (field.strip() for field in next(csv.reader([text], delimiter=separator), []))
    except csv.Error:  # a field of over 100,000 characters
        return [text]
    return [_SPELT_OUT.get(field, field) for field in fields]


def _listed(lines: list[Line]) -> list[Row]:
    """Rows in brackets, as Python and numpy print them."""
    number, text = lines[0][0], " ".join(text for _number, text in lines)
    insides = re.findall(r"\[([^][]*)\]", text)
    rows = [(number, _fields(" ".join(each.replace(",", " ").split()), " ")) for each in insides]
    around = "".join(re.sub(r"\[[^][]*\]", "", text).replace(",", " ").split())
    if around not in ("", "[]") or len({len(squares) for _number, squares in rows}) != 1:
        raise fault(number, _("This list is cut short, or its rows are not all of one length."))
    return rows


def _live_marks(rows: list[Row]) -> set[str]:
    alive: set[str] = set()
    dead: set[str] = set()
    for number, squares in rows:
        marks = set(squares) - {""}
        if strangers := marks - MARKS:
            words = _(
                "{text} is not a mark of a pattern. Draw dead cells as . and live cells as O, "
                "or paste RLE.",
                text=reprlib.repr(min(strangers, key=squares.index)),
            )
            raise fault(number, words)
        alive, dead = alive | (marks & ALIVE), dead | (marks & DEAD)
    # Plaintext files may write a live cell either way.
    if len(dead) > 1 or (len(alive) > 1 and (alive, dead) != ({"O", "*"}, {"."})):
        words = _(
            "Which of the marks {marks} is alive? Draw dead cells as . and live cells as O.",
            marks=" ".join(sorted(alive | dead)),
        )
        raise fault(rows[0][0], words)
    return alive
