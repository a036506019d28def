"""A prediction to make: a number, a name, or a list of either. The answer is never shown."""

import re
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from cellsim.checker.tasks import Mistake
from cellsim.checker.verdicts import Verdict
from cellsim.language import LOCALES, N_, _, translated
from cellsim.life.catalogue import plain

_DECIMAL_COMMA = Mistake("decimal_comma", N_("In Python, decimals take a point, as in 1.25."))
_WHOLE = Mistake("whole_number", N_("The answer is a whole number, with no comma."))
_THOUSANDS = Mistake(
    "thousands_separator", N_("In Python, nothing separates the thousands: write 12345.")
)
_NOT_A_NUMBER = Mistake(
    "not_a_number",
    N_("Write one number, in digits, with no unit, quotes or brackets, as in 7 or 1.25."),
)


@dataclass(frozen=True)
class Prediction:
    right: Any
    mistakes: Mapping[Mistake, object] = field(default_factory=dict)
    tolerance: float = 0  # as a share of the right value
    names: tuple[str, ...] = ()  # those to choose from, for a list of names

    def judge(self, answer: Any) -> Verdict:
        answer = answer.tolist() if type(answer) is np.ndarray else answer
        if answer is ... or (_is_list(answer) and any(item is ... for item in answer)):
            return Verdict("todo")
        if self._agrees(answer, self.right):
            return Verdict("right")
        for mistake, value in self.mistakes.items():
            if self._agrees(answer, value):
                return mistake.verdict()
        if isinstance(self.right, list):
            return Verdict("wrong", words=self._about_list(answer))
        if not isinstance(self.right, str) and (slip := self._miswritten(answer)):
            return slip.verdict()
        return Verdict("wrong", words=self._nudge(answer))

    def _nudge(self, answer: Any) -> str:
        given = None if isinstance(self.right, str) else _number(answer)
        if given is None or given != given:
            return _("It is not {value}. Open a hint.", value=reprlib.repr(answer))
        if given > self.right:
            return _("{value} is too many. Open a hint.", value=given)
        return _("{value} is too few. Open a hint.", value=given)

    def _miswritten(self, answer: Any) -> Mistake | None:
        """How a number was written as on paper: Python reads 0,5 as a pair, and 1.500 as 1.5."""
        is_large, number = abs(self.right) >= 1000, _number(answer)
        if type(answer) is tuple and [type(part) for part in answer] == [int, int]:
            if isinstance(self.right, int) and not is_large and not self.tolerance:
                return _WHOLE
            return _THOUSANDS if is_large else _DECIMAL_COMMA
        if number is None:
            return _NOT_A_NUMBER
        return _THOUSANDS if is_large and self._agrees(1000 * number, self.right) else None

    def _about_list(self, answer: Any) -> str:
        if not _is_list(answer) or len(answer) != len(self.right):
            return _("Give a list of {n} items.", n=len(self.right))
        for item in answer if self.names else ():
            if not any(self._agrees(item, name) for name in self.names):
                shown = reprlib.repr(item)
                return _("{value} is not one of the names: check how it is spelt.", value=shown)
        wrong = [n for n, pair in enumerate(zip(answer, self.right), 1) if not self._agrees(*pair)]
        return _("Items to correct: {n}. The first is item {place}.", n=len(wrong), place=wrong[0])

    def _agrees(self, answer: Any, value: Any) -> bool:
        if isinstance(value, list):
            fits = _is_list(answer) and len(answer) == len(value)
            return fits and all(map(self._agrees, answer, value))
        if isinstance(value, str):
            names = {plain(translated(language, value)) for language in LOCALES}
            return type(answer) is str and plain(answer) in names
        number = _number(answer)
        return number is not None and abs(number - value) <= 1e-9 + self.tolerance * abs(value)


def _is_list(answer: object) -> bool:
    return type(answer) in (list, tuple)


def _number(answer: Any) -> float | None:
    """The number that this is, or that it spells, as in "16 384", "0,5" or "1/2"."""
    try:
        if type(answer) is str:
            digits = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", answer).replace(",", ".")
            return None if "e" in digits.lower() else float(Fraction(digits))
        return None if np.ndim(answer) else float(answer)
    except Exception:  # A pupil's object may do anything when it is looked at.
        return None
