"""The two kinds of exercise: a function to write, and a prediction to make."""

import math
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from cellsim.exercises.trials import Case, Function, Trial, numbers, same, trial
from cellsim.exercises.verdicts import Verdict
from cellsim.language import LOCALES, N_, _, translated
from cellsim.life.catalogue import plain

Symptom = Callable[[Sequence[Trial]], bool]


@dataclass(frozen=True)
class Mistake:
    name: str
    advice: str  # one sentence on where to look, marked for translation


NO_RETURN = Mistake("no_return", N_("Your function returns nothing: end it with return."))
CHANGES_INPUT = Mistake(
    "changes_input", N_("Your function alters what it was given: build the answer separately.")
)
NOT_A_FUNCTION = Mistake(
    "not_a_function", N_("Give check the function itself: its name, without parentheses.")
)
DECIMAL_COMMA = Mistake("decimal_comma", N_("In Python, decimals take a point, as in 1.25."))


def like(*versions: Function) -> Symptom:
    """The symptom of behaving, on every case, as one of these wrong versions does."""

    def matches(trials: Sequence[Trial], version: Function) -> bool:
        for mine in trials:
            theirs = trial(version, lambda *_case: None, mine.case)
            if type(mine.error) is not type(theirs.error):
                return False
            if mine.error is None and not same(mine.got, theirs.got):
                return False
        return True

    return lambda trials: any(matches(trials, version) for version in versions)


@dataclass(frozen=True)
class Task:
    """A function to write. Cases go from the simplest up, and mistakes are tried in order."""

    right: Function
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[Mistake, Symptom] = field(default_factory=dict)
    draw: Callable[..., None] | None = None  # a case, on `ax`, where it is not a board
    period: float = 0  # answers that differ by a multiple of it are the same, as angles are

    def judge(self, answer: Any) -> Verdict:
        if answer is ...:
            return Verdict("todo")
        if not callable(answer):
            return Verdict("wrong", NOT_A_FUNCTION.name, _(NOT_A_FUNCTION.advice))
        trials = [self._reduced(trial(answer, self.right, case)) for case in self.cases()]
        failed = [each for each in trials if not each.passed]
        if not failed:
            return Verdict("right", words=_("Cases tried: {n}.", n=len(trials)))
        if any(isinstance(each.error, NotImplementedError) for each in trials):
            return Verdict("todo")
        mistake = self._diagnose(trials)
        return Verdict(
            "wrong",
            mistake.name if mistake else None,
            _(mistake.advice) if mistake else "",
            self._shrink(answer, failed[0]),
            str(getattr(answer, "__name__", "f")),
            self.draw,
            any(np.ndim(each.expected) == 2 and np.max(each.expected) > 1 for each in trials),
        )

    def _reduced(self, each: Trial) -> Trial:
        got = numbers(each.got) if self.period else None
        if got is None or got.ndim or not np.isfinite(got):
            return each
        equal = same(math.remainder(got - each.expected, self.period), 0)
        return replace(each, got=each.expected) if equal else each

    def _diagnose(self, trials: Sequence[Trial]) -> Mistake | None:
        if all(each.got is None and each.error is None for each in trials):
            return NO_RETURN
        for mistake, symptom in self.mistakes.items():
            if symptom(trials):
                return mistake
        return CHANGES_INPUT if any(each.changed for each in trials) else None

    def _shrink(self, answer: Function, failure: Trial) -> Trial:
        """The same failure, on a board with as few live cells as still show it."""
        board, *rest = failure.case
        if np.ndim(board) != 2 or np.asarray(board).dtype.kind == "f":
            return failure
        for square in np.argwhere(board).tolist() * 2:
            cells = np.array(failure.case[0], np.uint8)
            cells[*square] = 0
            case = cells.tolist() if isinstance(board, list) else cells, *rest
            smaller = trial(answer, self.right, case)
            visible = same(smaller.got, smaller.expected) == same(failure.got, failure.expected)
            if cells.any() and not smaller.passed and visible:
                failure = smaller
        return failure


@dataclass(frozen=True)
class Prediction:
    """A value to give: a number, a name, or a list of either. The answer is never shown."""

    right: object
    mistakes: Mapping[Mistake, object] = field(default_factory=dict)
    tolerance: float = 0  # as a share of the right value

    def judge(self, answer: Any) -> Verdict:
        if answer is ... or (isinstance(answer, list | tuple) and any(a is ... for a in answer)):
            return Verdict("todo")
        if self._agrees(answer, self.right):
            return Verdict("right")
        known = [m for m, value in self.mistakes.items() if self._agrees(answer, value)]
        if isinstance(answer, tuple) and len(answer) == 2 and isinstance(self.right, float):
            known = [DECIMAL_COMMA]
        if known:
            return Verdict("wrong", known[0].name, _(known[0].advice))
        if not isinstance(self.right, list):
            return Verdict(
                "wrong", words=_("It is not {value}. Open a hint.", value=reprlib.repr(answer))
            )
        if not isinstance(answer, list | tuple) or len(answer) != len(self.right):
            return Verdict("wrong", words=_("Give a list of {n} items.", n=len(self.right)))
        wrong = next(a for a, b in zip(answer, self.right) if not self._agrees(a, b))
        if any(isinstance(item, str) for item in self.right):
            words = _(
                "{value} is not right: check the name, and how it is spelt.",
                value=reprlib.repr(wrong),
            )
            return Verdict("wrong", words=words)
        count = sum(not self._agrees(a, b) for a, b in zip(answer, self.right))
        return Verdict("wrong", words=_("Items to correct: {n}. Open a hint.", n=count))

    def _agrees(self, answer: Any, value: Any) -> bool:
        if isinstance(value, list):
            items = answer.tolist() if isinstance(answer, np.ndarray) else answer
            return (
                isinstance(items, list | tuple)
                and len(items) == len(value)
                and all(map(self._agrees, items, value))
            )
        if isinstance(value, str):
            names = {plain(translated(language, value)) for language in LOCALES}
            return isinstance(answer, str) and plain(answer) in names
        try:
            number = float(
                Fraction(answer.replace(",", ".")) if isinstance(answer, str) else answer
            )
        except Exception:  # A pupil's object may do anything when it is looked at.
            return False
        return bool(abs(number - value) <= 1e-9 + self.tolerance * abs(value))


Exercises = dict[str, Task | Prediction]
