"""The loop of an experiment: for each seed and each value, a start, many steps, and a measure."""

import warnings
from collections.abc import Iterable, Mapping
from itertools import islice, product
from numbers import Real
from typing import Any

import numpy as np

from cellsim.common.arguments import MAX_SEED, chance_now, restore_chance, spelt_right, whole
from cellsim.language import _, progress
from cellsim.own import Function, Unusable, calls, errors, warnings_in_one_line
from cellsim.own.results import Results
from cellsim.own.runs import Run, Runner

MAX_VALUES, MAX_RUNS = 200, 100_000
_ENOUGH_RUNS = 10  # From here on, two standard errors hold the true mean over 9 times in 10.


@spelt_right()
def experiment(
    start: Any,
    step: Function,
    measure: Function,
    *,
    steps: int,
    until: Function | None = None,
    vary: Mapping[str, Iterable[Any]] | None = None,
    repeats: int = 10,
    seed: int = 0,
) -> Results:
    """Run a world `repeats` times for each value of a parameter, and measure it at the end.

    start, step, measure   as for `labs.animate`
    steps   a run ends after so many, or as soon as until(state) is true
    until   optional
    vary    {"density": [0.5, 0.6]}: each function with a parameter of that name gets the value
    seed    the first run's seed for random and numpy.random; the next has seed + 1, and so on

    Two of the runs are made twice, and it refuses if they do not come out the same.
    Interrupted, it returns the runs that it has finished.

    >>> def grow(size, rate=1):
    ...     return size + rate
    >>> experiment(0, grow, abs, steps=5, vary={"rate": [2]}, repeats=1).rows
    [{'rate': 2, 'seed': 0, 'steps': 5, 'abs': 10}]
    """
    with errors.errors_in_one_line(), warnings_in_one_line():
        warnings.filterwarnings("error", "overflow encountered in scalar")
        parameter, values = _varied(vary)
        repeats = whole(repeats, "repeats", 1, MAX_RUNS // len(values))
        first_seed = whole(seed, "seed", 0, MAX_SEED - repeats)
        given = {"step": calls.as_function(step), "measure": measure, "until": until}
        runner = Runner(start, given, parameter, whole(steps, "steps"))
        # Seed by seed, so that an experiment that is cut short has tried every value.
        plan = list(product(range(first_seed, first_seed + repeats), range(len(values))))
        runs, notices, chance = dict[tuple[int, int], Run](), [], chance_now()
        try:
            for each_seed, place in progress(plan):
                runs[place, each_seed] = runner.run(values[place], each_seed)
                if len(runs) in (1, len(plan)):  # at once, and again when all the others have run
                    runner.refuse_unless_repeatable(values[place], runs[place, first_seed])
        except KeyboardInterrupt:
            notices.append(
                _("Interrupted after {n} of {total} runs.", n=len(runs), total=len(plan))
            )
        finally:
            restore_chance(chance)
    if len(values) < len(runs) < _ENOUGH_RUNS * len(values) and any(r.drew for r in runs.values()):
        words = _("With fewer than {n} runs to a value, the margins are themselves unsure.")
        notices.append(words.format(n=_ENOUGH_RUNS))
    by_value = [(run, runs[0, seed]) for (place, seed), run in runs.items() if place]
    if by_value and all(one.numbers == other.numbers for one, other in by_value):
        notices.append(
            _("{name} changed nothing: every value gave the same numbers.", name=parameter)
        )
    has_spread = any(
        run.drew or run.numbers != runs[place, first_seed].numbers
        for (place, _seed), run in runs.items()
    )
    if len(runs) > len(values) and not has_spread:
        words = _(
            "Every seed gave the same numbers, so no spread is shown. If chance should play a "
            "part, remove any seed of your own, and give the start's function with no parentheses."
        )
        notices.append(words)
    order = sorted(runs)
    rows, places = [runs[key].row for key in order], [place for place, _seed in order]
    return Results(rows, parameter, notices + runner.notices(runs.values()), places, has_spread)


def _varied(vary: Mapping[str, Iterable[Any]] | None) -> tuple[str, list[Any]]:
    """The parameter's name, or "", and its values."""
    if vary is None:
        return "", [None]
    name, listed = next(iter(vary.items())) if isinstance(vary, Mapping) and vary else ("", None)
    if not isinstance(listed, Iterable) or isinstance(listed, str) or len(vary) > 1:
        words = _(
            "Vary one parameter, over a list: vary={example}. To fix another, change it in its def."
        )
        raise Unusable(words.format(example='{"p": [0.1, 0.2, 0.3]}'))
    values = [n.item() if isinstance(n, np.generic) else n for n in islice(listed, MAX_VALUES + 1)]
    whole(len(values), _("The number of values"), 1, MAX_VALUES)
    numbers = [n for n in values if isinstance(n, Real)]
    if isinstance(listed, tuple) and len(numbers) == len(values) in (2, 3):
        raise Unusable(_("vary takes the values themselves, in a list, and not a slider."))
    if twice := [n for n in numbers if numbers.count(n) > 1]:
        raise Unusable(
            _("vary has {n} more than once. In code, a decimal is written 0.5.", n=twice[0])
        )
    return str(name), values
