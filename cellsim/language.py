"""The language of labels, feedback, errors and numbers."""

import builtins
import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cache
from importlib.resources import files
from numbers import Integral, Real
from typing import Any, TypeVar

from babel.messages.pofile import read_po
from babel.numbers import format_decimal


@dataclass(frozen=True)
class Language:
    locale: str
    teacher: str  # the folder of the teacher's copies
    private: str  # within that one, the folder that is never handed to pupils
    new: str  # as in 03_lacos.nova.ipynb, a newer version beside an edited lesson
    summary: str  # the one-page summary's file
    warm_up: str  # as in 03_aquecimento.ipynb, which comes before lesson 03
    top_grade: int  # what its schools grade out of


# The course's languages. The package also speaks English, in which it is written.
LANGUAGES = {
    "pt": Language("pt_BR", "professor", "privado", "nova", "resumo.pdf", "aquecimento", 10),
    "fr": Language("fr_FR", "professeur", "prive", "nouvelle", "synthese.pdf", "echauffement", 20),
}
LOCALES = {"en": "en_GB"} | {code: language.locale for code, language in LANGUAGES.items()}
_current = "en"
Item = TypeVar("Item")


def set_language(language: str) -> None:
    """Choose the language of every message. "pt-BR" is "pt"."""
    global _current
    code = str(language).strip().lower().replace("_", "-").partition("-")[0]
    if code not in LOCALES:
        raise ValueError(
            _("Unknown language {name}. Choose from: {valid}.").format(
                name=repr(language), valid=", ".join(LOCALES)
            )
        )
    _current = code


def current_language() -> str:
    return _current


@cache
def catalogue(language: str) -> dict[str, str]:
    """The translation of each English message."""
    if language == "en":
        return {}
    with (files("cellsim") / "locale" / f"{language}.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string
        }


def translated(language: str, message: str) -> str:
    return catalogue(language).get(message, message)


def _(message: str, **values: object) -> str:
    """The message in the current language, with the values in its {fields}."""
    text = translated(_current, message)
    return text.format_map({k: _shown(v) for k, v in values.items()}) if values else text


def N_(message: str) -> str:
    """The message unchanged, but marked for the catalogues: translate it when it is shown."""
    return message


def number(value: float, decimals: int = 3) -> str:
    """A `value` as the current language writes it, with at most so many `decimals`.

    >>> number(12345.678, 1), number(1970)
    ('12,345.7', '1970')
    """
    if not isinstance(value, Integral) and not math.isfinite(value):
        return str(value)
    exact = Decimal(
        int(value) if isinstance(value, Integral) else repr(round(float(value), decimals) + 0.0)
    )
    digits = "#,##0" if abs(exact) >= 10_000 else "0"
    with localcontext(prec=abs(exact.adjusted()) + decimals + 30):
        return format_decimal(exact, f"{digits}.{'#' * decimals}".rstrip("."), LOCALES[_current])


def progress(items: Iterable[Item], label: str = "") -> Iterator[Item]:
    """The `items` one by one, under a bar that shows a `label`, and the time spent and left.

    >>> list(progress([1, 2]))  # doctest: +SKIP
    [1, 2]
    """
    return _bar(
        items, desc=label, bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed} < {remaining}]"
    )


def patiently(items: Iterable[Item]) -> Iterator[Item]:
    """The steps of a search, which shows that it is working once it has taken a second."""
    in_a_lab = getattr(sys.stdout, "is_tail", False)  # The lab says so itself.
    return _bar(
        items,
        desc=_("Searching…"),
        bar_format="{desc} {elapsed}",
        delay=1,
        leave=False,
        disable=in_a_lab,
    )


def _bar(items: Iterable[Item], **look: Any) -> Iterator[Item]:
    from tqdm import tqdm  # Slow to load, and most programs do without.

    tqdm.monitor_interval = 0  # Its monitor is a thread, and the browser has none.
    stream = sys.stdout if hasattr(builtins, "get_ipython") else sys.stderr  # which Jupyter reddens
    return iter(tqdm(items, file=stream, **look))


def _shown(value: object) -> object:
    if isinstance(value, Integral):
        return number(int(value))
    return number(float(value)) if isinstance(value, Real) else value
