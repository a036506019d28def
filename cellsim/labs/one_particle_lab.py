"""One particle under the microscope: who is on each side, and the turn that follows."""

from dataclasses import dataclass, replace

import numpy as np

from cellsim.labs.lab import Lab, Run
from cellsim.labs.particles_lab import law_sliders
from cellsim.language import _, number
from cellsim.particles import Law
from cellsim.particles.engines import as_law
from cellsim.particles.law import Floats, direction
from cellsim.plots.geometry import LEFT_TINT, RIGHT_TINT, SidesView, arrow, sides
from cellsim.plots.style import BLUE, GREEN, RED
from cellsim.widgets import Player, Touch, controls

_REACH = 8.5
_PLACES = np.array(
    [
        (-1, 1.8),
        (2, -3.4),
        (3.6, -0.8),
        (-6, 4.5),
        (-3, -2.4),
        (1, 4),
        (5.5, 5),
        (-4, 0.5),
        (0, -1.5),
        (-5, -6),
    ]
)
_ARROW = -1


@dataclass(frozen=True)
class Situation:
    heading: float
    others: Floats  # (n, 2), as seen from the particle


@dataclass(frozen=True)
class Close(Run):
    world: Situation
    law: Law
    count: int = 4
    held: int = _ARROW  # what a drag or a click elsewhere moves: the arrow, or one of the others


def one_particle(law: Law | None = None) -> Player[Close]:
    """A particle under a `law`, among others that stand still.

    >>> state = one_particle().state
    >>> state.heading, state.others.shape
    (30, (4, 2))
    """
    return Player(OneParticleLab(Law() if law is None else as_law(law)))


class OneParticleLab(Lab[Close]):
    colours = (LEFT_TINT, RIGHT_TINT, BLUE, RED, GREEN)
    speed = 1
    film_frames = 8
    stride = 0.5

    def __init__(self, law: Law) -> None:
        super().__init__(520, 450)
        self.description = _("One particle, its radius, its neighbours on each side, and its turn.")
        ax = self.touchable = self.figure.add_axes((0.01, 0.13, 0.98, 0.86))
        self._view = SidesView(ax, _REACH)
        ax.set_xlim(-_REACH * 1.31, _REACH * 1.31)
        self._next = arrow(ax, color=GREEN, linewidth=2, linestyle="--")
        (self._arc,) = ax.plot([], [], color=GREEN, linewidth=2)
        self._formula = self.figure.text(0.5, 0.02, "", ha="center", size=12, linespacing=1.5)
        self.moving = [*self._view.artists, self._arc, self._next, self._formula]
        self.first = _placed(Close(Situation(30, _PLACES), law))
        count = controls.Slider(_("Other particles"), range(len(_PLACES) + 1), whole=True)
        self.notice = _(
            "Drag a neighbour, or the tip of the black arrow. Or click it, then its new place."
        )
        words = _(
            "The green arrow is the heading after the turn. Step turns and moves the particle."
        )
        self.controls = [
            *law_sliders(self, radii=range(2, 9)),
            self.setting(count, "count", _placed),
            controls.text(words),
        ]

    def advance(self, state: Close) -> Close:
        law, now = state.law, state.world
        left, right = sides(now.heading, law.radius, now.others)
        heading = float(now.heading - law.turn(left.sum(), right.sum())) % 360
        others = now.others - law.speed * np.array(direction(heading))
        return replace(state, world=Situation(heading, others))

    def clock(self, state: Close, time: int) -> str:
        return _("Step {n}", n=time)

    def show(self, state: Close, time: int) -> str:
        law, heading = state.law, state.world.heading
        left, right = self._view.show(heading, law.radius, state.world.others)
        turn = float(law.turn(left, right))
        # A spiral, so that a turn of more than 360° still shows.
        swept = np.linspace(0, 1, 120)
        self._arc.set_data(*(law.radius * (0.2 + 0.1 * swept) * direction(heading - turn * swept)))
        # Shorter than the black arrow, so that a turn of 0° hides nothing.
        self._next.set_positions(
            (0, 0), tuple(0.58 * law.radius * np.array(direction(heading - turn)))
        )
        beta = f"{number(law.beta)}°" if law.beta >= 0 else f"({number(law.beta)}°)"
        self._formula.set_text(
            _(
                "turn = α + β · (L + R) · sign(R − L)\n"
                "= {alpha}° + {beta} · ({left} + {right}) · sign({right} − {left}) = {turn}°",
                alpha=law.alpha,
                beta=beta,
                left=left,
                right=right,
                turn=turn,
            )
        )
        return _(
            "heading {heading}° · L = {left} · R = {right} · turn to the right: {turn}°",
            heading=heading,
            left=left,
            right=right,
            turn=turn,
        )

    def touch(self, state: Close, touch: Touch) -> Close:
        now, at = state.world, np.array([touch.x, touch.y])
        if not touch.dragged:
            tip = 0.75 * state.law.radius * np.array(direction(now.heading))
            distances = np.hypot(*(np.vstack([tip, now.others]) - at).T)
            if distances.min() < 0.8:
                return replace(state, held=int(distances.argmin()) - 1)
        if state.held == _ARROW:
            heading = round(np.degrees(np.arctan2(touch.y, touch.x))) % 360
            return replace(state, world=replace(now, heading=heading))
        others = now.others.copy()
        others[state.held] = at
        return replace(state, world=replace(now, others=others))


def _placed(state: Close) -> Close:
    """So many others: those that are there stay where they are."""
    now = state.world
    others = np.vstack([now.others, _PLACES[len(now.others) :]])[: state.count]
    return replace(state, world=replace(now, others=others), held=_ARROW)
