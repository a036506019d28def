"""One run of an experiment, and the checks that runs do not depend on one another."""

import random
from collections.abc import Collection, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from io import StringIO
from typing import Any

import numpy as np

from cellsim.common.arguments import seed_everything
from cellsim.language import _
from cellsim.own import Function, Unusable, calls, errors, functions, watchdog


@dataclass(frozen=True)
class Run:
    values: Mapping[str, object]  # that of the varied parameter, if there is one
    seed: int
    steps: int
    measures: dict[str, float]
    until: object  # what until last answered
    drew: bool  # whether it drew from random or numpy.random
    world: int  # a hash of the last world, if that is an array or a table of numbers
    warning: str

    @property
    def numbers(self) -> tuple[object, ...]:
        return self.steps, self.measures

    @property
    def row(self) -> dict[str, Any]:
        return {**self.values, "seed": self.seed, "steps": self.steps, **self.measures}


class Runner:
    def __init__(
        self, start: Any, others: Mapping[str, Function | None], parameter: str, steps: int
    ) -> None:
        given = {"start": start if callable(start) else None, **others}
        self._functions = functions.by_role(given, [parameter] if parameter else [])
        calls.as_function(others["measure"])
        if parameter:
            functions.with_parameter(parameter, self._functions.values())
        self._start = None if callable(start) else functions.first_state(start)[0]
        self._parameter, self._steps = parameter, steps
        self._measure_names: list[str] = []
        self._seed_by_next_draw: dict[float, int] = {}

    def run(self, value: object, seed: int) -> Run:
        values = {self._parameter: value} if self._parameter else {}
        seed_everything(seed)
        first_draws = _next_draws()
        seed_everything(seed)
        try:
            job = partial(self._play, functions.copied(values)[0])
            world, steps, until, result = calls.run(job, calls.EXPERIMENT_LIMITS)
        except (Exception, watchdog.Endless) as error:
            errors.add_circumstances(error, functions.listed(values | {"seed": seed}))
            raise
        draws = _next_draws()
        # Two seeds lead to the same draw only if the pupil's code has seeded its generator again.
        if any(self._seed_by_next_draw.setdefault(draw, seed) != seed for draw in draws):
            words = _("Your code calls seed, so the runs repeat the same draws. Remove that line.")
            raise Unusable(words)
        measures = self._named(result, values)
        warning = functions.shared_rows(world)
        return Run(
            values, seed, steps, measures, until, draws != first_draws, _hash(world), warning
        )

    def refuse_unless_repeatable(self, value: object, earlier: Run) -> None:
        with redirect_stdout(StringIO()):
            again = self.run(value, earlier.seed)
        if (again.numbers, again.world) != (earlier.numbers, earlier.world):
            raise Unusable(
                _(
                    "The same seed gave two different runs, so something outside the world is "
                    "remembered. Keep counters and lists inside the world. Draw from random or "
                    "np.random, and not from a generator or a seed of your own."
                )
            )

    def _play(self, values: Mapping[str, object]) -> tuple[Any, int, object, object]:
        """The last world, the number of steps, until's last answer, and what the measure gave."""
        theirs = self._functions
        ready = {role: partial(f.function, **f.taken(values)) for role, f in theirs.items()}
        world = self._start
        if "start" in theirs:
            theirs["start"].refuse_unfilled()
            world = calls.require_result(ready["start"](), theirs["start"].function)
        world = functions.copied(world)[0]  # A step may work in place, on a list of the notebook's.
        for function in theirs.values():
            function.refuse_unfilled(world)
        step, until, taken = ready["step"], ready.get("until"), 0
        while not (has_ended := until and until(world)) and taken < self._steps:
            watchdog.made_progress()
            before, world = world, step(world)
            if type(world) is not type(before):
                calls.require_result(world, theirs["step"].function)
                functions.require_a_world(world, before, theirs["step"])
            functions.refuse_overflow(world)
            taken += 1
        watchdog.made_progress()
        result = calls.require_result(ready["measure"](world), theirs["measure"].function)
        return world, taken, has_ended, result

    def _named(self, result: object, values: Mapping[str, object]) -> dict[str, float]:
        measures = functions.as_measures(result, self._functions["measure"], self._measure_names)
        self._measure_names = list(measures)
        columns = [*values, "seed", "steps", *measures]
        for name in columns:
            if columns.count(name) > 1:
                raise Unusable(_("Two columns would be called {name}: rename one.", name=name))
        return measures

    def notices(self, runs: Collection[Run]) -> list[str]:
        notices = list({run.warning for run in runs} - {""})
        if "until" not in self._functions or not runs:
            return notices
        if self._steps and not any(run.steps for run in runs):
            notices.append(_("No step was taken: until was true from the start."))
        if all(run.until is None for run in runs):
            name = self._functions["until"].name
            notices.append(_("{name} never returned anything. Is its return missing?", name=name))
        elif cut_short := sum(not run.until for run in runs):
            notices.append(_("Runs that ran out of steps before until was true: {n}.", n=cut_short))
        return notices


def _next_draws() -> tuple[float, float]:
    return random.random(), np.random.random()


def _hash(world: object) -> int:
    try:
        return hash(np.asarray(world, float).tobytes())
    except Exception:  # A world of any other kind is compared by its measures alone.
        return 0
