"""Reading patterns: RLE, plaintext, Life 1.05, Life 1.06 or a typed picture, told by content."""

import gzip
import re
import reprlib
import warnings
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from os import PathLike
from pathlib import Path

from cellsim.common import files
from cellsim.common.files import decoded
from cellsim.language import N_, _
from cellsim.life.formats.headers import Header, split
from cellsim.life.formats.pictures import read_picture
from cellsim.life.formats.rle import Line, fault, read_body
from cellsim.life.patterns import Pattern
from cellsim.life.plane import MAX_COORDINATE, MAX_POPULATION

MAX_BYTES = 10_000_000
_GZIP = b"\x1f\x8b"
_OTHER_FILES = {
    "PK\x03\x04": N_("This is a ZIP archive, or a spreadsheet. Unzip it, or save it as CSV."),
    "\x89PNG|GIF8|\xff\xd8\xff|%PDF": N_(
        "This is an image or a PDF. Open the pattern's RLE instead."
    ),
    r"(?i)\[M2]": N_("This is a macrocell file. Save it as RLE in Golly first."),
    "(?i)#MCell": N_("This is an MCell file. Save it as RLE in Golly first."),
    r"(?i)https?://|www\.": N_("This is a link. Open it, and copy the pattern's RLE."),
    r'\{\s*"': N_("This is JSON. Copy only the pattern from it."),
    r"x[spq]\d+_\w+": N_("This is an apgcode. Look it up on Catagolue, and copy its RLE."),
}
# What word processors make of three dots and of a space, and the marks that nobody sees.
_AS_TYPED = str.maketrans({"…": "...", "\xa0": " ", "\ufeff": None, "\ufe0f": None})
_PAIR = re.compile(r"([+-]?[0-9]{1,12})\s+([+-]?[0-9]{1,12})")


def read(path: str | PathLike[str]) -> Pattern:
    """The pattern in the file at `path`, in any format that `parse` knows.

    >>> read("gun.rle").population  # doctest: +SKIP
    36
    """
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(files.explained(error)) from error


def parse(text: str | bytes) -> Pattern:
    """The pattern that a `text` holds. What cannot be read is a ValueError that gives the line.

    >>> parse("bo$2bo$3o!") == parse(".O.\\n..O\\nOOO") == parse("0,1,0\\n0,0,1\\n1,1,1")
    True
    """
    header, body = split(_as_text(text))
    written = [line.strip() for _number, line in body if line.strip()]
    if not written and not header.format:
        raise fault(1, _("There is no pattern here."))
    if is_rle := _is_rle(header, written):
        cells = read_body(body, header.rows)
    elif header.format == "1.06" or (not header.format and _are_coordinates(written)):
        cells = (_position(number, line) for number, line in body if line.strip())
    else:
        cells = _blocks(body, header)
    top, left = header.corner
    placed = [(r + top, c + left) for r, c in islice(cells, MAX_POPULATION + 1)]
    if is_rle and not any("!" in line for line in written if line[0] != "#"):
        warnings.warn(_("The pattern has no final !, so its end may be missing."), stacklevel=2)
    try:
        return Pattern(placed, header.rule, header.name)
    except ValueError as error:  # too many cells, or too far, by the time that all are read
        raise fault(max(number for number, line in body if line), error) from None


def _as_text(content: object) -> str:
    if not isinstance(content, str | bytes):
        raise ValueError(
            _("A pattern is read from text, not {value}.", value=reprlib.repr(content))
        )
    if isinstance(content, bytes) and content.startswith(_GZIP) and len(content) <= MAX_BYTES:
        try:
            content = gzip.GzipFile(fileobj=BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise fault(1, _("This gzip file is damaged or cut short.")) from None
    if len(content) > MAX_BYTES:
        raise ValueError(_("The text is too long: the limit is {limit} bytes.", limit=MAX_BYTES))
    start = content[:200].decode("latin-1") if isinstance(content, bytes) else content[:200]
    for opening, words in _OTHER_FILES.items():
        if re.match(opening, start.removeprefix("ï»¿").lstrip("\ufeff \r\n\t")):
            raise fault(1, _(words))
    if isinstance(content, bytes):
        content = decoded(content)
    if "\0" in content:
        raise fault(1, _("This is not a text file. Open a pattern saved as RLE."))
    return content.translate(_AS_TYPED)


def _is_rle(header: Header, lines: list[str]) -> bool:
    """Under a header, all but a picture is. With none, letters alone, as in "bob", are not."""
    body, end, _prose = "".join(lines).partition("!")
    if header.format:
        is_picture = header.rows == len(lines) > 1 and not re.search(r"[$2-9bB]", body)
        return header.format == "rle" and not is_picture
    if not re.fullmatch(r"[0-9bBoOAax.$\s]+", body):
        return bool(re.match(r"[0-9bBoO]*\$", body))
    return bool(end or re.search(r"\$|[2-9][0-9]*[bBoOA]|[0-9][bB]", body))


def _are_coordinates(lines: list[str]) -> bool:
    """Whether a text with no header is coordinates, rather than a picture in 0 and 1."""
    if not all(map(_PAIR.fullmatch, lines[:3])) or not re.search("[2-9]|-1", "".join(lines)):
        return False
    could_be_size = sorted(map(int, lines[0].split())) == sorted([len(lines) - 1, 2])
    if could_be_size and not re.search("[2-9]|-1", "".join(lines[1:])):
        words = _(
            "Is this line the grid's size? Delete it if so; if not, write #Life 1.06 above it."
        )
        raise fault(1, words)
    return True


def _position(number: int, text: str) -> tuple[int, int]:
    pair = _PAIR.fullmatch(text.strip())
    if not pair:
        raise fault(number, _("Expected two whole numbers, not {text}.", text=reprlib.repr(text)))
    row, column = int(pair[2]), int(pair[1])
    if max(abs(row), abs(column)) > MAX_COORDINATE:
        limit = _("Rows and columns must lie within {limit} of zero.", limit=MAX_COORDINATE)
        raise fault(number, limit)
    return row, column


def _blocks(body: list[Line], header: Header) -> Iterator[tuple[int, int]]:
    """The cells of a picture. In Life 1.05 there are several, each after its "#P x y"."""
    blocks: list[tuple[tuple[int, int], list[Line]]] = [((0, 0), [])]
    for number, line in body:
        if line.strip()[:2].upper() == "#P":
            blocks.append((_position(number, line.strip()[2:]), []))
        elif line.strip() or header.format != "1.05":
            blocks[-1][1].append((number, line))
    for (top, left), lines in blocks:
        yield from ((top + row, left + column) for row, column in read_picture(lines))
