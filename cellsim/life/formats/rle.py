"""The body of an RLE file: runs of dead cells (b), live cells (o) and row ends ($)."""

import re
from collections.abc import Iterator

import numpy as np

from cellsim.language import _
from cellsim.life.plane import MAX_COORDINATE, MAX_POPULATION, Cells

Line = tuple[int, str]  # with its number in the file
_WIDTH = 70


def write(cells: Cells, rule: str, name: str) -> str:
    """The whole file, for cells in reading order."""
    corner = cells.min(axis=0) if len(cells) else np.zeros(2, np.int64)
    height, width = (cells - corner).max(axis=0, initial=-1) + 1
    lines = [f"#CXRLE Pos={corner[1]},{corner[0]}"] if corner.any() else []
    if name.strip():
        lines.append(f"#N {' '.join(name.split())}"[:_WIDTH])
    lines += [f"x = {width}, y = {height}, rule = {rule}", ""]
    for count, letter in _runs(cells - corner):
        run = f"{count if count > 1 else ''}{letter}" if count else ""
        if len(lines[-1]) + len(run) > _WIDTH:
            lines.append("")
        lines[-1] += run
    return "\n".join(lines) + "\n"


def _runs(cells: Cells) -> Iterator[tuple[int, str]]:
    row = column = alive = 0
    for r, c in cells.tolist():
        if (r, c) != (row, column):
            yield from ((alive, "o"), (r - row, "$"), (c - column if r == row else c, "b"))
            alive = 0
        row, column, alive = r, c + 1, alive + 1
    yield from ((alive, "o"), (1, "!"))


def read_body(lines: list[Line], rows: int = 0) -> Iterator[tuple[int, int]]:
    """The live cells, up to the first "!". A count may be cut by a space or a line's end.

    Without a "!", the runs must reach the last of the declared `rows`.
    """
    lines = [(number, line) for number, line in lines if line.strip()[:1] not in "#"]
    runs = "".join(line for _number, line in lines).partition("!")[0]
    # Among A and the other capitals, B is a third state. In BO$2BO it is only a capital b.
    dead = "b." if "A" in runs or "O" not in runs.upper() else "bB."
    row = column = population = 0
    digits = token = ""
    for number, line in lines:
        for token in (match[0] for match in re.finditer(r"[0-9]+|\S", line)):
            if token == "!":
                return
            if token[0] in "0123456789":
                digits = (digits + token)[:20]
                continue
            count, digits = int(digits or 1), ""
            if token == "$":
                row, column = row + count, 0
            elif token in dead:
                column += count
            elif token in "oOAaxX":
                population += count
                if population > MAX_POPULATION:
                    raise fault(
                        number,
                        _("A pattern may have at most {limit} live cells.", limit=MAX_POPULATION),
                    )
                yield from ((row, c) for c in range(column, column + count))
                column += count
            else:
                raise fault(
                    number,
                    _(
                        "{text} is not part of a two-state RLE pattern, "
                        "made of numbers, b, o and $.",
                        text=repr(token),
                    ),
                )
            if max(row, column) > 2 * MAX_COORDINATE + 1:
                raise fault(
                    number,
                    _("Rows and columns must lie within {limit} of zero.", limit=MAX_COORDINATE),
                )
    if lines and (token not in "oOAaxX" or row < rows - 1):
        raise fault(lines[-1][0], _("The pattern has no final !, and seems to be cut short."))
    if rows > 0 and not lines:
        raise fault(1, _("There is no pattern here."))


def fault(line: int, cause: object) -> ValueError:
    """The error for what cannot be read on a line."""
    return ValueError(_("Line {line}: {cause}", line=line, cause=cause))
