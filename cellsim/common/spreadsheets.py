"""A table as a file that the current language's spreadsheet opens."""

import csv
from collections.abc import Iterable
from io import StringIO
from numbers import Real

from cellsim.language import number


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Where decimals take a comma, spreadsheets expect semicolons, and a BOM for the accents."""
    mark = number(0.5)[1]
    separator, encoding = (",", "utf-8") if mark == "." else (";", "utf-8-sig")
    writer = csv.writer(text := StringIO(), delimiter=separator)
    writer.writerows([_field(value, mark) for value in row] for row in rows)
    return text.getvalue().encode(encoding, "replace")


def _field(value: object, decimal_mark: str) -> str:
    if isinstance(value, Real):
        return str(value).replace(".", decimal_mark)
    text = printable(str(value))
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\xa0" else " " for each in text)
