"""The particle lab: a world, its law on sliders, and a count of cells and spores."""

import math
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any
from zlib import crc32

import ipywidgets
import numpy as np

from cellsim import own
from cellsim.common.arguments import Seed, fixed_seed, real, whole
from cellsim.labs.lab import WIDTH, Lab, Run, own_choice
from cellsim.language import _, number
from cellsim.particles import PRESETS, Law, World, count_sides, plant, random_world, tree
from cellsim.particles.crowds import MAX_PAIRS
from cellsim.particles.engines import as_law
from cellsim.particles.law import Counts, Floats, draw
from cellsim.particles.measures import colours, tally
from cellsim.particles.world import as_world, moved
from cellsim.plots.live_curves import LiveCurves
from cellsim.plots.particle_plots import LOOKS, WorldView, legend
from cellsim.widgets import Outcome, Player, Touch, controls

COUNTS = (1, 10, 50, 100, 200, 400, 700, 1200, 2000, 3000, 5000)  # all their pairs fit in memory
DENSITIES = np.arange(2, 21) / 100
MAX_COUNT = 200_000
_DENSEST_COUNTED = 0.12  # Past it, plain gas has as many neighbours as a cell.


@dataclass(frozen=True)
class ParticlesRun(Run):
    world: World
    law: Law
    count: int
    density: float
    steps: int  # to a frame
    seed: int
    invented_law: Law

    @cached_property
    def sides(self) -> tuple[Counts, Counts]:
        """Kept, since the counts that colour one frame also start the next."""
        return count_sides(self.world, self.law.radius)

    @cached_property
    def shades(self) -> Counts:
        return colours(self.world, self.law.radius, self.sides)

    @property
    def nbytes(self) -> int:
        return 3 * self.world.nbytes  # with its directions and counts

    def chance(self) -> np.random.Generator:
        """The same for the same state, so that Back and Reset replay a noisy run exactly."""
        return np.random.default_rng([self.seed, crc32(self.world.positions.tobytes())])


def particles(
    count: int = 1200,
    *,
    world: World | None = None,
    law: Law | None = None,
    side: own.Function | None = None,
    turn: own.Function | None = None,
    seed: Seed = None,
    play: bool = False,
) -> Player[ParticlesRun]:
    """A lab on a `world`, or on `count` particles drawn from `seed`, under a `law`.

    A pupil's `side(heading, dx, dy)` or `turn(left, right, alpha, beta)` replaces the package's.
    `play` starts at once. The state is a World.

    >>> particles(1000).state
    World(count=1000, size=100)
    """
    law = Law() if law is None else as_law(law)
    count = whole(count if world is None else len(as_world(world)), "count", 0, MAX_COUNT)
    return Player(ParticlesLab(count, world, law, side, turn, fixed_seed(seed)), play)


def law_sliders(lab: Lab[Any], radii: Iterable[float]) -> list[ipywidgets.Widget]:
    """The four sliders of the `law` in a lab's state."""

    def slider(
        name: str, label: str, notches: Iterable[float], unit: str = ""
    ) -> ipywidgets.Widget:
        return lab.bind(
            controls.Slider(label, notches, getattr(lab.first.law, name), unit),
            lambda state: getattr(state.law, name),
            lambda state, value: replace(state, law=replace(state.law, **{name: value})),
        )

    return [
        slider("alpha", "α", range(-180, 181), "°"),
        slider("beta", "β", range(-60, 61), "°"),
        slider("speed", _("Stride v"), [*np.linspace(0, 2, 21), 0.67]),
        slider("radius", _("Radius r"), radii),
    ]


class ParticlesLab(Lab[ParticlesRun]):
    colours = tuple(look[1] for look in LOOKS)
    stride = 0.025
    film_frames = 40

    def __init__(
        self,
        count: int,
        world: World | None,
        law: Law,
        side: own.Function | None,
        turn: own.Function | None,
        seed: int,
    ) -> None:
        super().__init__(WIDTH, 500)
        self.description = _("Particles that gather into cells. Click to plant a clump.")
        self._side, about_side = own.usable_or_none(side, 0.0, 1.0, 1.0)
        self._turn, about_turn = own.usable_or_none(turn, 1, 2, 180.0, 17.0)
        self._is_the_law = _follows_the_law(self._turn)
        whose = f"{about_side}\n{about_turn}".strip()
        self.notice = whose or _("Click in the box to plant a clump.")
        density = 0.1 if world is None else float(f"{max(count, 1) / world.size**2:.9g}")
        world = random_world(count, density, seed) if world is None else world
        steps = 1 if count > 2000 or self._side else 4
        self.first = ParticlesRun(world, law, count, density, steps, seed, law)

        self.touchable = self.place(2, 78, 420, 420)
        self._view = WorldView(self.touchable)
        legend(self.figure, "upper right", 1)
        self.moving = list(self._view.artists)
        if self._is_the_law:
            self._add_census_curve()

        # The widest radius whose pairs fit, with room for clumps, at the ends of the other sliders.
        widest = math.sqrt(MAX_PAIRS / (math.pi * max(density, 0.2) * max(count, COUNTS[-1])))
        presets = {_(name): name for name in PRESETS} | own_choice()
        counts = controls.Slider(_("Particles"), COUNTS, count, whole=True)
        self.controls = [
            self.bind(controls.menu(_("Preset"), presets), _preset, _choose_preset),
            *law_sliders(self, [r for r in np.arange(1, 12.5, 0.5) if r <= widest or r == 5]),
            self.setting(counts, "count", self._drawn),
            self.setting(controls.Slider(_("Density"), DENSITIES, density), "density", self._drawn),
            controls.row(self.draw_again(self._drawn)),
        ]
        pace = controls.Slider(_("Steps a frame"), (1, 2, 4, 8, 16), whole=True)
        self.rare_controls = [self.setting(pace, "steps")]

    def _add_census_curve(self) -> None:
        shades = [self.colours[2], self.colours[4]]
        self.curve = LiveCurves(self.place(42, 35, 378, 35), shades, _("step"))
        names = _("cells"), _("spores")
        self.figure.legend(
            self.curve.lines, names, loc="lower right", frameon=False, borderaxespad=2
        )
        self.moving += self.curve.artists

    def _drawn(self, state: ParticlesRun) -> ParticlesRun:
        """A random world, or the lab's own when its settings have come back."""
        first = self.first
        if (state.count, state.density, state.seed) == (first.count, first.density, first.seed):
            return replace(state, world=first.world)
        return replace(state, world=random_world(state.count, state.density, state.seed))

    def advance(self, state: ParticlesRun) -> Outcome[ParticlesRun]:
        law = state.law
        for _step in range(state.steps):
            sides = _asked_sides(state.world, law.radius, self._side) if self._side else state.sides
            turns = _asked_turns(*sides, law, self._turn) if self._turn else law.turn(*sides)
            if law.noise:
                turns = turns + draw(state.chance(), state.count, False, law.noise).noise
            state = replace(state, world=moved(state.world, turns, law.speed))
        return Outcome(state, elapsed=state.steps)

    def clock(self, state: ParticlesRun, time: int) -> str:
        return _("Step {n}", n=time)

    def measure(self, state: ParticlesRun) -> tuple[float, float]:
        if not (self._is_the_law and _census_holds(state)):
            return math.nan, math.nan
        census = tally(state.shades)
        return census.cells, census.spores

    def show(self, state: ParticlesRun, time: int) -> str:
        self._view.show(state.world, state.shades)
        cells, spores = self.measure(state)
        if math.isnan(cells):
            return _("cells and spores are not counted with these settings")
        return _(
            "cells ≈ {cells} · spores ≈ {spores}", cells=number(cells, 1), spores=number(spores, 1)
        )

    def touch(self, state: ParticlesRun, touch: Touch) -> ParticlesRun:
        if touch.dragged:
            return state
        at = touch.x * state.world.size, touch.y * state.world.size
        return replace(state, world=plant(state.world, at, seed=state.chance()))


def _census_holds(state: ParticlesRun) -> bool:
    """The count goes by colours, which stand for cells and spores only near the paper's law."""
    law = state.law
    is_near = abs(law.alpha) >= 175 and 15 <= law.beta <= 19 and 4.5 <= law.radius <= 5.5
    return is_near and 0.5 <= law.speed <= 0.9 and state.density <= _DENSEST_COUNTED


def _follows_the_law(turn: own.Function | None) -> bool:
    if turn is None:
        return True
    left, right = np.array([(0, 3), (9, 4), (5, 5), (12, 16), (40, 2)]).T
    try:
        differences = _asked_turns(left, right, Law(), turn) - Law().turn(left, right)
    except Exception:  # The first step will show it.
        return False
    return bool(np.allclose(np.cos(np.radians(differences)), 1))


def _preset(state: ParticlesRun) -> str:
    quiet = replace(state.law, noise=0)
    return next((name for name, law in PRESETS.items() if law == quiet), "")


def _choose_preset(state: ParticlesRun, name: str) -> ParticlesRun:
    invented = state.invented_law if _preset(state) else state.law
    law = replace(PRESETS[name], noise=state.law.noise) if name else invented
    state = replace(state, law=law, invented_law=invented)
    if _preset(state) != name:
        raise ValueError(_("To make a rule of your own, move the sliders."))
    return state


def _asked_turns(left: Counts, right: Counts, law: Law, turn: own.Function) -> Floats:
    @cache
    def ask(left: int, right: int) -> float:
        answer = own.call_for_result(turn, left, right, law.alpha, law.beta)
        with own.refusals_are_theirs():
            return real(answer, _("The turn"))

    return np.array(list(map(ask, left.tolist(), right.tolist())))


def _asked_sides(world: World, radius: float, side: own.Function) -> tuple[Counts, Counts]:
    left, everyone = np.zeros((2, len(world)), np.int64)
    cos, sin = world.directions
    for i, j, dx, dy in tree.neighbours(world, radius):
        who, dx, dy = np.append(i, j), np.append(dx, -dx), np.append(dy, -dy)
        everyone += np.bincount(who, minlength=len(world))
        aside = cos[who] * dy != sin[who] * dx  # Dead ahead is never asked: it counts as right.
        who, dx, dy = who[aside], dx[aside], dy[aside]
        answers = own.call(list, map(side, world.headings[who].tolist(), dx.tolist(), dy.tolist()))
        for answer in answers:
            if answer not in (1, -1):
                shown = reprlib.repr(own.require_result(answer, side))
                raise own.Unusable(_("The side must be +1 or -1, not {value}.", value=shown))
        left += np.bincount(who[np.array(answers) < 0], minlength=len(world))
    return left, everyone - left
