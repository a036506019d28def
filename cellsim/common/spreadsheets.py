"""A table as a file that the current language's spreadsheet opens."""

from collections.abc import Iterable
from numbers import Real

from cellsim.language import number


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Where decimals take a comma, spreadsheets expect semicolons, and a BOM for the accents."""
    mark = number(0.5)[1]
    separator, encoding = (",", "utf-8") if mark == "." else (";", "utf-8-sig")
    lines = (separator.join(_field(value, mark) for value in row) + "\r\n" for row in rows)
    return "".join(lines).encode(encoding, "replace")


def _field(value: object, decimal_mark: str) -> str:
    """LibreOffice splits at commas and semicolons alike, and csv quotes only its own separator."""
    if isinstance(value, Real):
        text = format(value, ".15g") if isinstance(value, float) else str(value)
        text = text.replace(".", decimal_mark)
    else:
        text = printable(str(value))
        is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
        text = f"'{text}" if is_formula else text
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;"') else text


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\xa0" else " " for each in text)
