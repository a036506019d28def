"""Rings of neighbours, each with its own thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import ipywidgets
import numpy as np

from cellsim import automata
from cellsim.automata.ring_rules import RING_RULES, Ring, as_rings
from cellsim.common.arguments import Seed, fixed_seed
from cellsim.labs.lab import GridLab, Run, dabbed, own_choice
from cellsim.language import _
from cellsim.life import random_board
from cellsim.widgets import Player, Touch, controls
from cellsim.widgets.scene import Binding

_SHAPE = (134, 201)
_DENSITIES = {RING_RULES["leopard"]: 0.3, RING_RULES["worms"]: 0.45}


@dataclass(frozen=True)
class RingsRun(Run):
    rule: tuple[Ring, ...]
    invented_rule: tuple[Ring, ...]
    density: float
    seed: int
    soup_density: float = 0  # what the world was drawn with


def rings(
    rule: str | Sequence[Ring] = "Bosco", *, seed: Seed = None, play: bool = False
) -> Player[RingsRun]:
    """A torus under a `rule`: a list of automata.Ring, or a name from automata.RING_RULES.

    `seed` draws the soup, and `play` starts at once. The state is the board.

    >>> rings("leopard").state.shape
    (134, 201)
    """
    given = as_rings(rule)
    first = RingsRun(None, given, given, _DENSITIES.get(given, 0.5), fixed_seed(seed))
    return Player(RingsLab(_soup(first)), play)


def _soup(state: RingsRun) -> RingsRun:
    soup = random_board(_SHAPE, state.density, state.seed)
    return replace(state, world=soup, soup_density=state.density)


def _name(state: RingsRun) -> str:
    return next((name for name, rule in RING_RULES.items() if rule == state.rule), "")


def _choose_rule(state: RingsRun, name: str) -> RingsRun:
    """The density that suits the rule is for the next soup."""
    rule = RING_RULES.get(name, state.invented_rule)
    if not name and rule in RING_RULES.values():
        raise ValueError(_("To make a rule of your own, move the sliders."))
    return replace(state, rule=rule, density=_DENSITIES.get(rule, 0.5))


def _bare(ring: Ring) -> Ring:
    """Only its squares."""
    return replace(ring, birth=(0, 0), survival=(0, 0))


class RingsLab(GridLab[RingsRun]):
    speed = 15
    film_frames = 100

    def __init__(self, first: RingsRun) -> None:
        super().__init__(("white", "black"), _("An automaton with wide rings of neighbours."))
        self.first, self.touchable, self.notice = first, self.ax, _("Click or drag to draw.")
        names = {_(name): name for name in RING_RULES} | own_choice()
        rules = [*RING_RULES.values(), first.rule]
        kinds = {(place, _bare(ring)): ring for rule in rules for place, ring in enumerate(rule)}
        self.controls = [
            self.bind(controls.menu(_("Rule"), names), _name, _choose_rule),
            self.setting(controls.Slider(_("Density"), np.linspace(0, 1, 21)), "density", _soup),
            controls.row(self.draw_again(_soup)),
            *(
                self._thresholds(place, kinds[place, ring])
                for place, ring in sorted(kinds, key=lambda k: k[0])
            ),
        ]

    def _thresholds(self, place: int, ring: Ring) -> ipywidgets.Widget:
        """The sliders for such a ring at this place in the rule, hidden while there is none."""
        size, bare = int(ring.filter.sum()), _bare(ring)

        def in_use(state: RingsRun) -> bool:
            return place < len(state.rule) and _bare(state.rule[place]) == bare

        def span(label: str, side: str) -> ipywidgets.Widget:
            def read(state: RingsRun) -> object:
                return getattr(state.rule[place] if in_use(state) else ring, side)

            def change(state: RingsRun, value: tuple[int, int]) -> RingsRun:
                if not in_use(state):
                    return state
                changed = replace(state.rule[place], **{side: value})  # type: ignore[arg-type]
                rule = (*state.rule[:place], changed, *state.rule[place + 1 :])
                return replace(state, rule=rule, invented_rule=rule)

            return self.bind(controls.span(label, max(size, *getattr(ring, side))), read, change)

        title = _("Ring from {a} to {b} ({n} squares)", a=ring.inner, b=ring.outer, n=size)
        if ring.inner == 0:
            title = _("Disc of radius {b} ({n} squares)", b=ring.outer, n=size)
        group = controls.column(
            controls.text(title), span(_("Birth (B)"), "birth"), span(_("Survival (S)"), "survival")
        )
        self.bindings.append(
            Binding(group.layout, None, lambda state: None if in_use(state) else "none", "display")
        )
        return group

    def reset(self, state: RingsRun, first: RingsRun) -> RingsRun:
        return replace(state, world=first.world, density=first.soup_density)

    def advance(self, state: RingsRun) -> RingsRun:
        return replace(state, world=automata.rings(state.world, state.rule))

    def show(self, state: RingsRun, time: int) -> str:
        self.view.show(state.world)
        return _("population {n}", n=np.count_nonzero(state.world))

    def touch(self, state: RingsRun, touch: Touch) -> RingsRun:
        return replace(state, world=dabbed(state.world, touch, 3))
