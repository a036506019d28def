"""A run through time: each moment, the one that follows, and those that Back returns to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cellsim.widgets.scene import Outcome, Scene

_PAST_MOMENTS, _PAST_BYTES = 300, 16_000_000
_TRAIL_POINTS = 600


@dataclass(frozen=True)
class Moment:
    state: Any
    time: int
    first: Any  # the last state that stood at time zero
    trail: NDArray[np.float64]  # a row to each point of the curve: its time, then its values


def opening(scene: Scene[Any], state: object) -> Moment:
    return Moment(state, 0, state, np.array([(0, *scene.measure(state))], float))


def after(scene: Scene[Any], now: Moment, outcome: Outcome[Any]) -> Moment:
    time = outcome.elapsed + (0 if outcome.restart else now.time)
    if time == 0:
        return opening(scene, outcome.state)
    trail = now.trail[now.trail[:, 0] < time]
    # A long run keeps fewer of its points, evenly spread, so that memory stays flat.
    if len(trail) > 1 and trail[-1, 0] - trail[-2, 0] < time / _TRAIL_POINTS:
        trail = trail[:-1]
    if len(trail) > 2 * _TRAIL_POINTS:
        trail = trail[::2]
    point = time, *scene.measure(outcome.state)
    return Moment(outcome.state, time, now.first, np.vstack([trail, point]))


def advanced(scene: Scene[Any], now: Moment) -> Moment | None:
    """The moment one frame later, or None at the end of the run."""
    result = scene.advance(now.state)
    if result is None:
        return None
    if not isinstance(result, Outcome):
        result = Outcome(result, elapsed=scene.duration())
    return after(scene, now, result)


def run(scene: Scene[Any], start: Moment) -> Iterator[Moment]:
    now: Moment | None = start
    while now is not None:
        yield now
        now = advanced(scene, now)


def show(scene: Scene[Any], now: Moment) -> str:
    """Bring the scene's figure to this moment, and return the status line."""
    parts = scene.clock(now.state, now.time), scene.show(now.state, now.time)
    if scene.curve:
        scene.curve.show(now.trail)
    return " · ".join(filter(None, parts))


class Past:
    """When full, it forgets steps before actions: playing on loses no way back to a drawing."""

    def __init__(self) -> None:
        self._moments: list[Moment] = []
        self._by_step: list[bool] = []
        self._sizes: list[int] = []

    def push(self, moment: Moment, by_step: bool) -> None:
        """Keep the moment that a step, or else an action, is leaving."""
        self._moments.append(moment)
        self._by_step.append(by_step)
        self._sizes.append(getattr(moment.state, "nbytes", 0))
        while len(self._sizes) > 2 and (
            len(self._sizes) > _PAST_MOMENTS or sum(self._sizes) > _PAST_BYTES
        ):
            older = self._by_step[: len(self._by_step) // 2 + 1]
            self.pop(older.index(True) if True in older else 0)

    def steps(self) -> list[Moment]:
        """Those that are still kept, of the moments since the last action."""
        count = len(list(takewhile(bool, reversed(self._by_step))))
        return self._moments[len(self._moments) - count :]

    def pop(self, place: int = -1) -> Moment | None:
        if not self._moments:
            return None
        del self._by_step[place], self._sizes[place]
        return self._moments.pop(place)
