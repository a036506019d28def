"""`animate`, and the scene that calls a pupil's functions."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

import ipywidgets

from cellsim import own
from cellsim.common.arguments import (
    Chance,
    chance_now,
    choice,
    real,
    restore_chance,
    seed_everything,
    spelt_right,
)
from cellsim.labs.animation.figure import AnimationFigure
from cellsim.labs.animation.pictures import (
    Grid,
    Points,
    how_it_is_read,
    kind_of,
    misspelt_colour,
    picture,
    surprising_change,
    unused_first_name,
)
from cellsim.labs.animation.sliders import control_for
from cellsim.labs.lab import Lab, Run
from cellsim.language import _
from cellsim.own import Function, functions, variables
from cellsim.own.functions import PupilFunction
from cellsim.plots import style
from cellsim.plots.colouring import Colours, numbered
from cellsim.widgets import Outcome, Player, Touch, controls
from cellsim.widgets.scene import Binding

_STEPS_SPIED_ON = 10  # Looking for state kept in a global is too slow to do at every step.
Measures = tuple[dict[str, float], "Measures | None"]  # this step's, and those before


@dataclass(frozen=True)
class AnimationState(Run):
    values: Mapping[str, object]  # the sliders'
    size: int = 0  # in bytes
    measures: Measures | None = None
    picture: Grid | Points | None = None
    clicked: tuple[float, float] | None = None  # where, if a click made this state
    warning: str = ""
    chance: Chance | None = None  # with a seed, the states of random and numpy.random

    @property
    def nbytes(self) -> int:
        return self.size


class Animation(Player[AnimationState]):
    @property
    def measures(self) -> dict[str, list[float]]:
        """Each measure's values since Reset, one to a step."""
        steps, link = [], self.current.measures
        while link:
            latest, link = link
            steps.append(latest)
        return {name: [step[name] for step in steps[::-1]] for name in (steps[0] if steps else ())}


@spelt_right(colors="colours")
def animate(
    start: Any,
    step: Function,
    *,
    draw: Function | str | None = None,
    colours: Colours = None,
    sliders: Mapping[str, Any] | None = None,
    measure: Function | None = None,
    click: Function | None = None,
    until: Function | None = None,
    speed: float = 15,
    play: bool = False,
    seed: int | None = None,
) -> Animation:
    """A lab for any simulation. Each function gets a copy of the state, as you wrote it.

    start     the first state, or a function that makes one; Reset calls it again
    step      step(state) returns the next
    draw      draw(state, ax) draws it with matplotlib; without it, a list of tuples (x, y) or
              (x, y, "kind") is points, and any other table is a grid; "grid" or "points" says which
    colours   or colors: a list, indexed by state; a dict, by state or by name in the legend; or,
              for real numbers, a colormap's name
    sliders   {"p": (0, 1, 0.05)}, as for ipywidgets' interact. Each function with a parameter p
              gets the value, which starts at that parameter's default. If start has that
              parameter, moving the slider starts the run again.
    measure   measure(state) returns a number, or a dict of them, for the curve and `.measures`
    click     click(state, row, column) returns the new state; points get click(state, x, y)
    until     the lab stops once until(state) is true
    speed     steps a second, from 1 to 30; with `play`, it starts at once
    seed      seeds random and numpy.random, so that Reset and Back replay the same run

    >>> def shift(grid, by=1):
    ...     return [row[by:] + row[:by] for row in grid]
    >>> animate([[0, 1, 2]], shift, sliders={"by": (0, 2)}).state
    [[0, 1, 2]]
    """
    given = {
        "step": own.as_function(step),
        "draw": None if isinstance(draw, str) else draw,
        "measure": measure,
        "click": click,
        "until": until,
    }
    with own.errors_in_one_line(), own.warnings_in_one_line():
        kind = choice(draw, "draw", ("grid", "points")) if isinstance(draw, str) else ""
        lab = AnimationLab(start, given, colours, {} if sliders is None else sliders, seed, kind)
        lab.speed = real(speed, "speed", 1, 30)
        lab.show(lab.first, 0)
        lab.figure.draw_without_rendering()  # Some of matplotlib's errors wait until now.
        return Animation(lab, play)


class AnimationLab(Lab[AnimationState]):
    def __init__(
        self,
        start: Any,
        others: Mapping[str, Function | None],
        colours: Colours,
        sliders: Mapping[str, Any],
        seed: int | None = None,
        kind: str = "",
    ) -> None:
        if not isinstance(sliders, Mapping):
            raise ValueError(
                _("Give the sliders as a dict, such as {example}.", example={"p": (0, 1)})
            )
        given = {"start": start if callable(start) else None, **others}
        self._functions = functions.by_role(given, sliders)
        self._start = None if callable(start) else functions.first_state(start)[0]
        self._colours, self._seed, self._steps_spied_on = colours, seed, 0
        self._kind = kind  # "grid" or "points"; if it is not given, the first world tells
        self._measure_names: list[str] = []
        self._global_warning = ""
        widgets, notices = {}, []
        for name, wish in sliders.items():
            receivers = functions.with_parameter(name, self._functions.values())
            widgets[name], notice = control_for(name, wish, receivers)
            notices.append(notice)
        self.first = self._started({name: widget.value for name, widget in widgets.items()})

        is_grid = isinstance(self.first.picture, Grid)
        super().__init__(*AnimationFigure.size(self._measure_names))
        self._view = AnimationFigure(self, is_grid, self._measure_names)
        self.description = _("A simulation of your own.")
        self.controls = [self._slider(name, widget) for name, widget in widgets.items()]
        if self.first.picture:
            self.controls.append(self._legend_for_emoji())
        if not (kind and is_grid):
            notices.append(how_it_is_read(self.first.picture))
        notices.append(unused_first_name(self.first.picture))
        if is_grid and _are_constants(self.first.picture, self._functions["step"]):
            words = _(
                "Names in quotes go by their order: {order}. "
                "To go by your variables, write those as the keys, with no quotes.",
                order=numbered(colours or ()),
            )
            notices.append(words)
        if "draw" in self._functions and colours is not None:
            notices.append(_("colours is not used with draw: choose the colours in your drawing."))
        if "click" in self._functions:
            self.touchable = self._view.ax
            notices.append(_("Click or drag on the picture to act on it."))
        # Reset keeps a start that was drawn on, so starting afresh needs its own button.
        if "click" in self._functions and "start" in self._functions:
            again = controls.button(_("Start afresh"), "eraser")
            self.bind_button(again, lambda now: Outcome(self._started(now.values), restart=True))
            self.controls.append(controls.row(again))
        self.notice = " ".join(filter(None, notices))

    def _legend_for_emoji(self) -> ipywidgets.Widget:
        legend = ipywidgets.HTML()
        self.bindings.append(Binding(legend, None, lambda state: state.picture.key.as_html()))
        return legend

    def _slider(self, name: str, widget: ipywidgets.Widget) -> ipywidgets.Widget:
        def change(
            state: AnimationState, value: object
        ) -> AnimationState | Outcome[AnimationState]:
            values = {**state.values, name: value}
            if "start" in self._functions and name in self._functions["start"].defaults:
                return Outcome(self._started(values), restart=True)
            return self._made(state.world, replace(state, values=values))

        return self.bind(widget, lambda state: state.values[name], change)

    def _started(self, values: Mapping[str, object]) -> AnimationState:
        if self._seed is not None:
            seed_everything(self._seed)
        world = self._start
        if "start" in self._functions:
            self._functions["start"].refuse_unfilled()
            world = self._spied_on(self._functions["start"], values)
        for function in self._functions.values():
            function.refuse_unfilled(world)
        return self._made(world, AnimationState(None, values, chance=self._chance()))

    def _chance(self) -> Chance | None:
        return None if self._seed is None else chance_now()

    def _made(self, world: object, like: AnimationState, is_a_step: bool = False) -> AnimationState:
        """The state, with all that is shown of it. So what cannot be shown is never kept."""
        world, size = functions.copied(world)
        shown, warning, measures = None, like.warning, None
        if "draw" not in self._functions:
            with own.refusals_are_theirs():
                self._kind = self._kind or kind_of(world)
                shown = picture(world, self._kind, self._colours, like.picture)
            warning = (
                warning or surprising_change(like.picture, shown) or functions.shared_rows(world)
            )
        if measure := self._functions.get("measure"):
            result = measure.result(like.values, deepcopy(world))
            latest = functions.as_measures(result, measure, self._measure_names)
            self._measure_names = list(latest)
            earlier = like.measures if is_a_step or not like.measures else like.measures[1]
            measures = latest, earlier
        return replace(
            like, world=world, size=size, measures=measures, picture=shown, warning=warning
        )

    def advance(self, state: AnimationState) -> AnimationState | None:
        until = self._functions.get("until")
        if until and until.call(state.values, deepcopy(state.world)):
            return None
        step, chance = self._functions["step"], state.chance or chance_now()
        call = self._spied_on if self._steps_spied_on < _STEPS_SPIED_ON else PupilFunction.result
        restore_chance(chance)
        own.stood_in.clear()
        try:
            world = call(step, state.values, deepcopy(state.world))
            functions.require_a_world(world, state.world, step)
            functions.refuse_overflow(world)
            self._steps_spied_on += 1
            self.notice = own.stand_in_notice() or self.notice
            return self._made(world, replace(state, clicked=None, chance=self._chance()), True)
        except Exception:
            restore_chance(chance)  # Or trying again would keep only the lucky draws.
            raise

    def _spied_on(
        self, theirs: PupilFunction, values: Mapping[str, object], *arguments: object
    ) -> Any:
        """The function's result, with a warning if it changes a global variable."""
        before = variables.global_variables(theirs.function)
        result = theirs.result(values, *arguments)
        if names := variables.changed_since(before, theirs.function):
            self._global_warning = _(
                "{name} changes {names}, outside the world, so Back and Reset cannot undo it. "
                "Keep all that changes in the world.",
                name=theirs.name,
                names=names,
            )
        return result

    def expose(self, state: AnimationState) -> object:
        return deepcopy(state.world)

    def reset(self, state: AnimationState, first: AnimationState) -> AnimationState:
        if first.clicked:  # A start that was drawn on is work, and is kept.
            return self._made(first.world, replace(first, values=state.values))
        return self._started(state.values)

    def touch(self, state: AnimationState, touch: Touch) -> AnimationState:
        place: tuple[float, float] = touch.y, touch.x
        if isinstance(state.picture, Points):
            place = touch.x, touch.y
        elif state.picture or self._view.ax.images:
            place = touch.square
        if touch.dragged and place == state.clicked:
            return state
        world = self._functions["click"].result(state.values, deepcopy(state.world), *place)
        return self._made(world, replace(state, clicked=place))

    def clock(self, state: AnimationState, time: int) -> str:
        return _("Step {n}", n=time)

    def note(self, state: AnimationState, time: int) -> str:
        if time == 0 and self._view.is_blank:
            return _("Nothing was drawn. Draw on ax: ax.scatter(xs, ys), or plots.board(…, ax=ax).")
        warning = state.warning or self._global_warning
        return warning or misspelt_colour(state.picture) or self.notice

    def measure(self, state: AnimationState) -> list[float]:
        return list(state.measures[0].values()) if state.measures else []

    def show(self, state: AnimationState, time: int) -> str:
        if state.picture:
            self._view.show(state.picture)
        else:
            world, draw = deepcopy(state.world), self._functions["draw"]
            self._view.draw(lambda ax: draw.call(state.values, world, ax))
        return " · ".join(
            _("{name}: {n}", name=name, n=style.short_number(n))
            for name, n in zip(self._measure_names, self.measure(state))
        )


def _are_constants(shown: Any, step: PupilFunction) -> bool:
    """Whether some name is also a variable of the notebook's, whose number is not its place."""
    names, first = shown.key.labels, shown.key.numbered_from
    if first is None:
        return False
    theirs = getattr(step.function, "__globals__", {})
    plain = [normalize("NFD", str(name)).encode("ascii", "ignore").decode() for name in names]
    numbers = [theirs.get(name.upper(), theirs.get(name)) for name in plain]
    return any(isinstance(n, int) and n != place for place, n in enumerate(numbers, first))
