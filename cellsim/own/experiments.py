"""The loop of an experiment: for each seed and each value, a start, many steps, and a measure."""

import random
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from cellsim.common.arguments import (
    MAX_SEED,
    chance_now,
    restore_chance,
    seed_everything,
    spelt_right,
    whole,
)
from cellsim.language import _, progress
from cellsim.own import Function, Unusable, calls, errors, functions
from cellsim.own.results import Results

MAX_VALUES, MAX_RUNS = 200, 100_000
_A_NUMBER = 21  # bytes, at most, once pickled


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

    Interrupted, it returns the runs that it has finished.

    >>> def grow(size, rate=1):
    ...     return size + rate
    >>> experiment(0, grow, abs, steps=5, vary={"rate": [2]}, repeats=1).rows
    [{'rate': 2, 'seed': 0, 'steps': 5, 'abs': 10}]
    """
    with errors.errors_in_one_line():
        parameter, values = _varied(vary)
        repeats = whole(repeats, "repeats", 1, MAX_RUNS // len(values))
        first_seed = whole(seed, "seed", 0, MAX_SEED - repeats)
        given = {"step": calls.as_function(step), "measure": calls.as_function(measure)}
        runner = _Runner(start, given | {"until": until}, parameter, whole(steps, "steps"))
        # Seed by seed, so that an experiment that is cut short has tried every value.
        plan = list(product(range(first_seed, first_seed + repeats), range(len(values))))
        rows, chance = {}, chance_now()
        try:
            with functions.no_warning_of_empty_mean():
                for each_seed, place in progress(plan):
                    rows[place, each_seed] = runner.row(values[place], each_seed)
        except KeyboardInterrupt:
            words = _("Interrupted after {n} of {total} runs.", n=len(rows), total=len(plan))
            runner.notices.append(words)
        finally:
            restore_chance(chance)
        by_value = [(row, rows[0, s]) for (place, s), row in rows.items() if place]
        by_seed = [(row, rows[p, first_seed]) for (p, s), row in rows.items() if s != first_seed]
        if _differ_only_in(parameter, by_value):
            words = _("{name} changed nothing: every value gave the same numbers.", name=parameter)
            runner.notices.append(words)
        if not callable(start) and _differ_only_in("seed", by_seed):
            words = _(
                "Every seed gave the same numbers. If the start should be drawn anew for each run, "
                "give its function, with no parentheses."
            )
            runner.notices.append(words)
        return Results([rows[key] for key in sorted(rows)], parameter, runner.all_notices())


def _differ_only_in(column: str, pairs: list[tuple[dict[str, Any], dict[str, Any]]]) -> bool:
    """Whether there are pairs of runs, and the two of each gave just the same numbers."""
    return bool(pairs) and all(one | {column: 0} == other | {column: 0} for one, other in pairs)


def _varied(vary: Mapping[str, Iterable[Any]] | None) -> tuple[str, list[Any]]:
    """The parameter's name, or "", and its values."""
    if vary is None:
        return "", [None]
    if isinstance(vary, Mapping) and len(vary) == 1:
        ((name, listed),) = vary.items()
        if isinstance(listed, Iterable) and not isinstance(listed, str):
            values = list(islice(listed, MAX_VALUES + 1))
            whole(len(values), _("The number of values"), 1, MAX_VALUES)
            if isinstance(listed, tuple) and functions.is_a_range(listed):
                raise Unusable(_("vary takes the values themselves, in a list, and not a slider."))
            if twice := [n for n in values if isinstance(n, int) and values.count(n) > 1]:
                words = _(
                    "vary has {n} more than once. In code, a decimal is written 0.5.", n=twice[0]
                )
                raise Unusable(words)
            return str(name), [n.item() if isinstance(n, np.generic) else n for n in values]
    example = '{"p": [0.1, 0.2, 0.3]}'
    raise Unusable(
        _(
            "Vary one parameter, over a list: vary={example}. "
            "To fix another, change it in its def.",
            example=example,
        )
    )


class _Runner:
    def __init__(
        self, start: Any, others: Mapping[str, Function | None], parameter: str, steps: int
    ) -> None:
        given = {"start": start if callable(start) else None, **others}
        names = [parameter] if parameter else []
        self._own = functions.by_role(given, names)
        if parameter:
            functions.takers(parameter, self._own.values())
        self._start = None if callable(start) else functions.first_state(start)[0]
        # A start that names a list of the notebook's may return it, for the step to alter.
        named = functions.global_variables(start).values()
        self._may_be_shared = not callable(start) or any(len(held) > _A_NUMBER for held in named)
        self._parameter, self._steps = parameter, steps
        self._measure_names: list[str] = []
        self._has_stepped = steps == 0
        self._cut_short, self._until_has_answered = 0, False
        self._seed_of_last_draw: dict[float, int] = {}
        self._is_reseeded = False
        self._watched = [
            own.function for own in self._own.values() if own.role in ("start", "step")
        ]
        self._globals = functions.global_variables(*self._watched)
        self.notices: list[str] = []

    def row(self, value: object, seed: int) -> dict[str, Any]:
        values = {self._parameter: value} if self._parameter else {}
        seed_everything(seed)
        try:
            steps, result = calls.run(partial(self._run, values), limits=None)
        except Exception as error:
            errors.add_circumstances(error, functions.listed(values | {"seed": seed}))
            raise
        # Runs with different seeds end on the same draw only if their code has seeded it again.
        for draw in (random.random(), np.random.random()):
            self._is_reseeded |= self._seed_of_last_draw.setdefault(draw, seed) != seed
        measures = functions.as_measures(result, self._own["measure"], self._measure_names)
        self._measure_names = list(measures)
        for name in ["seed", "steps", *values]:
            if [*values, "seed", "steps", *measures].count(name) > 1:
                raise Unusable(_("Two columns would be called {name}: rename one.", name=name))
        return {**values, "seed": seed, "steps": steps, **measures}

    def _run(self, values: Mapping[str, object]) -> tuple[int, object]:
        """How many steps were taken, and what the measure gave."""
        own = self._own
        ready = {role: partial(f.function, **f.taken(values)) for role, f in own.items()}
        state = self._start
        if "start" in own:
            own["start"].refuse_unfilled()
            state = calls.require_result(ready["start"](), own["start"].function)
        state = deepcopy(state) if self._may_be_shared else state
        for function in own.values():
            function.refuse_unfilled(state)
        step, until, taken = ready["step"], ready.get("until"), 0
        while not (has_ended := until and until(state)) and taken < self._steps:
            if (state := step(state)) is None:
                calls.require_result(state, own["step"].function)
            taken += 1
        self._has_stepped |= taken > 0
        if until:
            self._cut_short += not has_ended
            self._until_has_answered |= has_ended is not None
        if (words := functions.shared_rows(state)) and words not in self.notices:
            self.notices.append(words)
        return taken, calls.require_result(ready["measure"](state), own["measure"].function)

    def all_notices(self) -> list[str]:
        notices = list(self.notices)
        if not self._has_stepped and "until" in self._own:
            notices.append(_("No step was taken: until was true from the start."))
        if self._cut_short and not self._until_has_answered:
            name = self._own["until"].name
            notices.append(_("{name} never returned anything. Is its return missing?", name=name))
        elif self._cut_short:
            words = _("Runs that ran out of steps before until was true: {n}.", n=self._cut_short)
            notices.append(words)
        if self._is_reseeded:
            notices.append(
                _("Your code calls seed, so the runs repeat the same draws. Remove that line.")
            )
        if names := functions.changed_since(self._globals, *self._watched):
            notices.append(
                _(
                    "Your code changes {names}, outside the world, so one run may spoil the next. "
                    "Keep all that changes in the world.",
                    names=names,
                )
            )
        return notices
