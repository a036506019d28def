"""Reading patterns: RLE, plaintext, Life 1.05, Life 1.06 or a typed picture, told by content."""

import re
import reprlib
from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from bs4 import UnicodeDammit

from cellsim import files
from cellsim.language import _
from cellsim.life.headers import Header, split
from cellsim.life.patterns import Pattern
from cellsim.life.plane import MAX_COORDINATE, MAX_POPULATION
from cellsim.life.rle import Line, fault, read_body

MAX_BYTES = 10_000_000
_ALIVE, _DEAD = "Oo*Xx#1■█●", ".·-_0□"
_PAIR = re.compile(r"([+-]?[0-9]{1,12})\s+([+-]?[0-9]{1,12})")


def read(path: str | PathLike[str]) -> Pattern:
    """The pattern in a file of any format that `parse` knows."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(files.explained(error)) from error


def parse(text: str | bytes) -> Pattern:
    """The pattern that a text holds. What cannot be read is a ValueError that gives the line.

    >>> parse("bo$2bo$3o!") == parse(".O.\\n..O\\nOOO")
    True
    """
    if not isinstance(text, str | bytes):
        raise ValueError(_("A pattern is read from text, not {value}.", value=reprlib.repr(text)))
    if len(text) > MAX_BYTES:
        raise ValueError(_("The text is too long: the limit is {limit} bytes.", limit=MAX_BYTES))
    if isinstance(text, bytes):
        text = UnicodeDammit(text, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    header, body = split(text)
    written = [line for _number, line in body if line]
    if not written and not header.format:
        raise fault(1, _("There is no pattern here."))
    if header.format == "rle" or (not header.format and _looks_like_rle(written)):
        cells = read_body([(n, line) for n, line in body if not line.startswith("#")])
    elif header.format == "1.06" or (not header.format and _looks_like_pairs(written)):
        cells = _coordinates(body)
    else:
        cells = _picture(body, header)
    top, left = header.corner
    placed = [(r + top, c + left) for r, c in islice(cells, MAX_POPULATION + 1)]
    try:
        return Pattern(placed, header.rule, header.name)
    except ValueError as error:  # too many cells, or too far, by the time that all are read
        raise fault(max(number for number, line in body if line), error) from None


def _looks_like_rle(lines: list[str]) -> bool:
    """Whether a text with no header is RLE. Letters alone, as in "bob", are not enough."""
    body, end, _prose = "".join(lines).partition("!")
    if not re.fullmatch(r"[0-9bBoOAa.$\s]+", body):
        return bool(re.match(r"[0-9bBoO]*\$", body))
    return bool(end or re.search(r"\$|[2-9][0-9]*[bBoOA]|[0-9][bB]", body))


def _looks_like_pairs(lines: list[str]) -> bool:
    """Whether a text with no header is coordinates, rather than a picture in 0 and 1."""
    return bool(_PAIR.fullmatch(lines[0]) and re.search("[2-9]|-1", "".join(lines)))


def _coordinates(body: list[Line]) -> Iterator[tuple[int, int]]:
    for number, line in body:
        if line and not line.startswith("#"):
            yield _position(number, line)


def _position(number: int, text: str) -> tuple[int, int]:
    pair = _PAIR.fullmatch(text.strip())
    if not pair:
        raise fault(number, _("Expected two whole numbers, not {text}.", text=reprlib.repr(text)))
    row, column = int(pair[2]), int(pair[1])
    if max(abs(row), abs(column)) > MAX_COORDINATE:
        limit = _("Rows and columns must lie within {limit} of zero.", limit=MAX_COORDINATE)
        raise fault(number, limit)
    return row, column


def _picture(body: list[Line], header: Header) -> Iterator[tuple[int, int]]:
    """The cells of rows of dots and marks. In Life 1.05, "#P x y" starts a block."""
    row = left = 0
    started = False
    spaced = all(" ".join("".join(s.split())) == s for _n, s in body if s[:2].upper() != "#P")
    for number, line in body:
        if line[:2].upper() == "#P":
            (row, left), started = _position(number, line[2:]), False
        elif line or (started and header.format != "1.05"):
            for column, mark in enumerate(line[::2] if spaced else line.replace("…", "...")):
                if mark in _ALIVE:
                    yield row, left + column
                elif mark not in _DEAD:
                    raise fault(
                        number,
                        _(
                            "{text} is not a row of a pattern. Draw dead cells as . and live "
                            "cells as O, or paste RLE.",
                            text=reprlib.repr(line),
                        ),
                    )
            row, started = row + 1, True
