"""A teacher's own exercise, written in the notebook as examples."""

import reprlib
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from cellsim.checker.tasks import judged, without_trying
from cellsim.checker.trials import trials
from cellsim.checker.verdicts import Verdict
from cellsim.language import _
from cellsim.own import Unusable


class Exercise:
    """A function to write, known by `name` in scores and reports, and defined by its `examples`.

    An example is (arguments, expected) or (arguments, expected, advice). The arguments are a tuple,
    or a lone value that is not one. The first example that fails is shown, with its advice. The
    function may alter its arguments, and a list may stand for a tuple or an array.

    >>> from cellsim import check
    >>> double = Exercise("double", [(1, 2), (-3, -6, "Mind the sign.")])
    >>> check(double, lambda n: 2 * abs(n)).words
    'Mind the sign.'
    """

    def __init__(self, name: str, examples: Iterable[tuple[Any, ...]]) -> None:
        if not isinstance(name, str) or not name.strip():
            raise Unusable(_("An exercise needs a name, in quotes, and then its examples."))
        self.name = name.strip()
        listed = list(examples) if isinstance(examples, Iterable) else [examples]
        for example in listed or [()]:
            is_row = isinstance(example, tuple | list) and len(example) in (2, 3)
            if not is_row or not all(isinstance(advice, str) for advice in example[2:]):
                raise Unusable(
                    _(
                        "An example is (arguments, expected) or (arguments, expected, advice), "
                        "not {value}.",
                        value=reprlib.repr(example),
                    )
                )
        self._examples = [
            (given if isinstance(given, tuple) else (given,), expected)
            for given, expected, *_advice in deepcopy(listed)
        ]
        self._advice = ["".join(example[2:]) for example in listed]

    def __repr__(self) -> str:
        return f"Exercise({self.name!r})"

    def judge(self, answer: Any) -> Verdict:
        if (verdict := without_trying(answer)) is not None:
            return verdict
        done = [
            replace(each, changed=False, is_strict=True) for each in trials(answer, self._examples)
        ]
        verdict = judged(answer, done, {})
        # The advice is about a wrong result. After an error, it may well be untrue.
        if not verdict.failure or verdict.mistake or verdict.failure.error:
            return verdict
        place = next(place for place, each in enumerate(done) if not each.passed)
        advice = self._advice[place]
        return replace(verdict, mistake=f"example_{place + 1}", words=advice) if advice else verdict
