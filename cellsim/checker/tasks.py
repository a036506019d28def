"""A function to write: judging it, and finding what can truly be said of its mistake."""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from cellsim import own
from cellsim.checker.slips import global_for_parameter, global_grid
from cellsim.checker.trials import Case, Trial, numbers, same, shown, trial, trials
from cellsim.checker.verdicts import Verdict, is_grid
from cellsim.language import N_, _
from cellsim.own import Function
from cellsim.own.errors import their_lines, unknown_name
from cellsim.own.watchdog import Endless

# Whether the trials show a mistake. If its advice has {fields}, their values stand for True.
Symptom = Callable[[Sequence[Trial]], bool | Mapping[str, object]]
_SHRINK_SECONDS = 1


@dataclass(frozen=True)
class Mistake:
    name: str
    advice: str  # one sentence on where to look, marked for translation

    def verdict(self, **values: object) -> Verdict:
        return Verdict("wrong", self.name, _(self.advice, **values))


class Judge(Protocol):
    def judge(self, answer: Any) -> Verdict: ...


Exercises = dict[str, Judge]

NOT_A_FUNCTION = Mistake(
    "not_a_function", N_("Give check the function itself: its name, without parentheses.")
)
EARLY_RETURN = Mistake(
    "early_return", N_("Your return seems to be inside the loop, and stops it at its first turn.")
)
CHANGES_INPUT = Mistake(
    "changes_input", N_("Your function alters what it was given: build the answer separately.")
)


def _unwritten_within(each: Trial) -> list[str]:
    """The pupil's functions that a NotImplementedError came through, from the outermost."""
    if not isinstance(each.error, NotImplementedError):
        return []
    return [frame.f_code.co_name for frame, _line in their_lines(each.error)] or [""]


def _unwritten_helper(done: Sequence[Trial]) -> Mapping[str, object]:
    return {"name": names[-1]} if (names := _unwritten_within(shown(done))) else {}


def _nothing_where_wrong(done: Sequence[Trial]) -> bool:
    failed = [each for each in done if not each.passed]
    return all(each.got is None and each.error is None for each in failed)


def _wrong_length(done: Sequence[Trial]) -> Mapping[str, object]:
    got, expected = shown(done).got, shown(done).expected
    differ = type(got) is list and type(expected) is list and len(got) != len(expected)
    return {"n": len(got), "total": len(expected)} if differ else {}


def _nearly(done: Sequence[Trial]) -> bool:
    def near(each: Trial) -> bool:
        got, expected = numbers(each.got), numbers(each.expected)
        if got is None or expected is None or got.shape != expected.shape:
            return False
        has_decimals = np.asarray(each.expected).dtype.kind == "f"
        return each.passed or (has_decimals and np.allclose(got, expected, 0.01, 0.01))

    return all(map(near, done))


# What any function may do, tried before an exercise's own mistakes.
GENERAL: dict[Mistake, Symptom] = {
    Mistake(
        "endless_loop",
        N_("On this input, your function seems never to end: does its loop's condition change?"),
    ): lambda done: isinstance(done[0].error, Endless),
    Mistake(
        "unwritten_helper", N_("It calls {name}, which is not written yet.")
    ): _unwritten_helper,
    Mistake(
        "global_for_parameter",
        N_("Your function uses {name}, from another cell, in place of its parameter {parameter}."),
    ): global_for_parameter,
    Mistake("no_return", N_("Your function returns nothing: end it with return.")): lambda done: (
        all(t.got is None and t.error is None for t in done)
    ),
    Mistake(
        "missing_return",
        N_("In this case, your function returns nothing: every path needs a return."),
    ): _nothing_where_wrong,
    Mistake(
        "text_for_number", N_("Your function returns text: return a number, without quotes.")
    ): (lambda done: all(isinstance(t.got, str) and numbers(t.expected) is not None for t in done)),
}
LAST_RESORT: dict[Mistake, Symptom] = {
    CHANGES_INPUT: lambda done: shown(done).changed,
    Mistake(
        "global_grid",
        N_("Your function reads {name}, from another cell. Work it out from the parameters."),
    ): global_grid,
    Mistake(
        "wrong_length",
        N_(
            "Your list has {n} items, where {total} are expected. "
            "Is each append, and the return, indented under the right loop?"
        ),
    ): _wrong_length,
    Mistake(
        "imprecise", N_("Close, but not exact: is a result rounded, or a constant cut short?")
    ): _nearly,
}


def like(*versions: Function) -> Symptom:
    """The symptom of behaving, on every case, as one of these wrong versions does."""

    def matches(done: Sequence[Trial], version: Function) -> bool:
        for mine in done:
            theirs = trial(version, mine.case, None)
            if type(mine.error) is not type(theirs.error):
                return False
            if mine.error is None and not same(mine.got, theirs.got):
                return False
        return True

    return lambda done: any(matches(done, version) for version in versions)


def without_trying(answer: object) -> Verdict | None:
    """The verdict on what is no function at all."""
    if answer is ...:
        return Verdict("todo")
    return None if callable(answer) else NOT_A_FUNCTION.verdict()


def judged(answer: Function, done: Sequence[Trial], mistakes: Mapping[Mistake, Symptom]) -> Verdict:
    """The verdict on these trials, with the first failure, and the first mistake that they show."""
    failure = next((each for each in done if not each.passed), None)
    if failure is None:
        return Verdict("right", words=_("Cases tried: {n}.", n=len(done)))
    if any(len(_unwritten_within(each)) == 1 for each in done):
        return Verdict("todo")
    if type(failure.error) is NameError:  # Right code fails so too, if a cell above was skipped.
        words = _(
            "Check this first: {cause}. Or, if the name comes from a cell above and stands outside "
            "any function there, run the code cells from the first.",
            cause=unknown_name(failure.error),
        )
        return Verdict("todo", "unknown_name", words, failure, own.name_of(answer))
    verdict = Verdict("wrong")
    for mistake, symptom in [*GENERAL.items(), *mistakes.items()]:
        if found := symptom(done):
            verdict = mistake.verdict(**found if isinstance(found, Mapping) else {})
            break
    return replace(verdict, failure=failure, function=own.name_of(answer))


@dataclass(frozen=True)
class Task:
    """A function to write. Cases go from the simplest up, and mistakes are tried in order."""

    right: Function
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[Mistake, Symptom] = field(default_factory=dict)
    draw: Callable[..., None] | None = None  # a case, on `ax`, where it is not a board
    period: float = 0  # answers that differ by a multiple of it are the same, as angles are
    planted: Function | None = None  # in a bug hunt, what the pupil is given to mend
    tidy: Function | None = None  # gives one form to results that may rightly take several
    finer: "Task | None" = None  # a rare case with its own rules, for an answer that passes

    def judge(self, answer: Any) -> Verdict:
        if (verdict := without_trying(answer)) is not None:
            return verdict
        done = [self._tidied(each) for each in trials(answer, map(self._example, self.cases()))]
        if failure := next((each for each in done if not each.passed), None):
            smallest = self._shrunk(answer, failure)
            done = [smallest if each is failure else each for each in done]
        verdict = judged(answer, done, {**self.mistakes, **LAST_RESORT})
        if not verdict.failure:
            finer = self.finer.judge(answer) if self.finer and verdict else verdict
            return verdict if finer else finer
        if self.planted and verdict.status == "wrong" and like(self.planted)(done):
            words = _("The bug is still there. Here is a case that shows it.")
            verdict = replace(verdict, status="todo", mistake=None, words=words)
        counts = any(is_grid(each.expected) and np.max(each.expected) > 1 for each in done)
        return replace(verdict, draw=self.draw, counts=counts)

    def _example(self, case: Case) -> tuple[Case, object]:
        return case, self.right(*deepcopy(case))

    def _tidied(self, each: Trial) -> Trial:
        """The trial, with its result in the form of the expected one where the two are alike."""
        if self.tidy:
            try:
                return replace(each, got=self.tidy(each.got))
            except Exception:  # It is of another kind altogether, and is shown as it is.
                return each
        got = numbers(each.got) if self.period else None
        if got is None or got.ndim or not np.isfinite(got):
            return each
        equal = same(math.remainder(got - each.expected, self.period), 0)
        return replace(each, got=each.expected) if equal else each

    def _shrunk(self, answer: Function, failure: Trial) -> Trial:
        """The same failure, on a board with as few live cells as still show it."""
        board, *rest = failure.case
        # A second board, such as the counts, would no longer belong to the first.
        if (
            not is_grid(board)
            or np.asarray(board).dtype.kind == "f"
            or any(map(np.ndim, rest))
            or isinstance(failure.error, Endless | NotImplementedError)
        ):
            return failure
        deadline = time.process_time() + _SHRINK_SECONDS
        for square in np.argwhere(board).tolist() * 2:
            cells = np.array(failure.case[0], np.int64)
            cells[*square] = 0
            case = cells.tolist() if isinstance(board, list) else cells, *rest
            smaller = trial(answer, *self._example(case))
            if time.process_time() > deadline:
                break
            visible = same(smaller.got, smaller.expected) == same(failure.got, failure.expected)
            alike = visible and type(smaller.error) is type(failure.error)
            if cells.any() and not smaller.passed and alike:
                failure = smaller
        return failure
