"""What a pattern file says about itself: format, name, rule and position."""

import re
from dataclasses import dataclass

from cellsim.language import _
from cellsim.life.formats.pictures import ALIVE
from cellsim.life.formats.rle import Line, fault
from cellsim.life.patterns import Pattern

_SIZE = re.compile(
    r"x\s*=\s*-?\d+[\s,]+y\s*=\s*(?P<rows>-?\d{1,12})[\s,]*(?:rule\s*=\s*(?P<rule>.{0,200}?)[\s,]*)??"
    r"(?:(?<=\s)(?P<runs>[\dbo.]*[$!].*))?",  # when all is on one line
    re.IGNORECASE,
)
_VERSION = re.compile(r"#\s*Life\s*(1\.0[56])", re.IGNORECASE)
_POSITION = re.compile(
    r"#(?:CXRLE.*Pos\s*=|[PR])\s*(-?[0-9]{1,12})[\s,]+(-?[0-9]{1,12})\b", re.IGNORECASE
)
_RULE = re.compile(r"#r(?:ule)?\b[\s:=]*(.+)|!\s*rule\s*[:=](.+)", re.IGNORECASE)
_NAME = re.compile(r"#N\s(.*)|(?:!|#D)\s*Name\s*:(.*)", re.IGNORECASE)
# Two kinds of line start with # and are no comment.
_BLOCK = re.compile(r"#[Pp][\s\d+-]")  # "#P -1 2" places a block in Life 1.05.
_SPREADSHEET_ROW = re.compile(r"#[^\s,;]{3,12}([,;\t]\w?)+$")  # "#VALUE!;0;1" opens with an error.
_WORDS = re.compile(r"#[CDNPR]\b|#O \w|#.*[^\W\d_OX][^\W\d_]|#.*[^\W\d_][^\W\d_OX]", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"#.{0,2000}?\bx ?= ?\d")
_LONGEST_HEADER = 200  # characters, before any runs


@dataclass
class Header:
    format: str = ""  # "rle", "1.05" or "1.06", where the file says so
    name: str = ""
    rule: str = "B3/S23"
    corner: tuple[int, int] = (0, 0)
    rows: int = 0  # as declared


def split(text: str) -> tuple[Header, list[Line]]:
    """The header, and the numbered lines that draw the pattern."""
    lines = list(enumerate(re.split(r"\r*\n|\r", text), 1))
    if _RUN_TOGETHER.match(text.strip()) and sum(bool(line.strip()) for _n, line in lines) == 1:
        raise fault(
            1, _("The line breaks are lost, so all of this is a comment. Delete it up to x =.")
        )
    header = Header()
    for place, (number, line) in enumerate(lines):
        if size := _size(line.strip()):
            return header, _rle_body(header, lines[:place], number, size, lines[place + 1 :])
    for _number, line in lines:
        if version := _VERSION.match(line.strip()):
            header.format = version[1]
    comments = _comments(lines, header)
    for number, line in lines:
        if number in comments:
            _note(header, number, line.strip())
    return header, [(number, line) for number, line in lines if number not in comments]


def _size(line: str) -> re.Match[str] | None:
    return _SIZE.fullmatch(" ".join(line.split())) if re.match(r"[xX]\s*=", line) else None


def _rle_body(
    header: Header, before: list[Line], number: int, size: re.Match[str], after: list[Line]
) -> list[Line]:
    for each, line in before:
        if line.strip()[:1] not in "#!":
            raise fault(each, _("Text before an RLE header must start with #."))
        if position := _POSITION.match(line.strip()[:_LONGEST_HEADER]):
            header.corner = int(position[2]), int(position[1])
        else:
            _note(header, each, line.strip())
    header.format, header.rows = "rle", int(size["rows"])
    if size["rule"] is not None:
        _set_rule(header, number, size["rule"])
    return [(number, size["runs"] or ""), *after]


def _comments(lines: list[Line], header: Header) -> set[int]:
    """The numbers of the comment lines. One that starts with # may also be a picture's row."""
    written = {number: line.strip() for number, line in lines if line.strip()}
    hashed = {
        n
        for n, line in written.items()
        if line[0] == "#" and not _BLOCK.match(line) and not _SPREADSHEET_ROW.match(line)
    }
    banged = {n for n, line in written.items() if line[0] == "!" and not _ends_rle(written, n)}
    body = "".join(line for n, line in written.items() if n not in hashed and n not in banged)
    if header.format or "$" in body:  # It is no picture, so no row can start with #.
        return banged | hashed
    worded = {number for number in hashed if _WORDS.match(written[number][:_LONGEST_HEADER])}
    has_another_live_mark = "#" not in body and set(body.upper()) & ALIVE
    if worded and has_another_live_mark:  # Then a line of # alone is a ruling, and not a row.
        return banged | worded | {number for number in hashed if set(written[number]) == {"#"}}
    first_row = min(written.keys() - banged - worded, default=len(lines))
    _refuse_comments_among_rows(sorted(worded), written, first_row)
    return banged | worded


def _refuse_comments_among_rows(worded: list[int], written: dict[int, str], first_row: int) -> None:
    """In a picture that may be drawn in #, a comment must stand above the rows, and apart."""
    for number in worded:
        is_below_a_row = number > first_row
        if is_below_a_row or written.get(number + 1) == "#":
            words = _("Is this line a comment, or a row? Start comments with !.")
            raise fault(number if is_below_a_row else number + 1, words)


def _ends_rle(written: dict[int, str], number: int) -> bool:
    """Whether a lone "!" ends RLE that has no header, rather than being an empty comment."""
    above = written.get(number - 1, "!")
    return written[number] == "!" and above[0] not in "#!" and bool(re.search("[b$2-9]", above))


def _note(header: Header, number: int, comment: str) -> None:
    if _POSITION.match(comment[:_LONGEST_HEADER]):
        return
    if rule := _RULE.match(comment):
        _set_rule(header, number, rule[1] or rule[2])
    elif name := _NAME.match(comment):
        header.name = header.name or (name[1] or name[2] or "").strip()


def _set_rule(header: Header, number: int, text: str) -> None:
    try:
        header.rule = Pattern([], text.strip()).rule
    except ValueError as error:
        raise fault(number, error) from None
