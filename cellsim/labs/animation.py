"""A lab made of plain functions and sliders."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

import ipywidgets

from cellsim import own
from cellsim.common.arguments import (
    Chance,
    chance_now,
    real,
    restore_chance,
    seed_everything,
    spelt_right,
)
from cellsim.labs.lab import Lab, Run
from cellsim.labs.own_figure import OwnFigure
from cellsim.labs.own_pictures import Grid, Points, doubt, how_it_is_read, misspelt_colour, picture
from cellsim.labs.own_sliders import control_for
from cellsim.language import _
from cellsim.own import Function, functions
from cellsim.own.functions import OwnFunction
from cellsim.plots import style
from cellsim.plots.colouring import Colours, numbered
from cellsim.widgets import Outcome, Player, Touch, controls
from cellsim.widgets.scene import Binding

_STEPS_SPIED_ON = 10  # Looking for state kept in a global is too slow to do at every step.
Measures = tuple[dict[str, float], "Measures | None"]  # this step's, and those before


@dataclass(frozen=True)
class Own(Run):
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


class Animation(Player[Own]):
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
    draw: Function | None = None,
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
    draw      draw(state, ax) draws it with matplotlib; without it, the state is a grid of any
              values, or a list of points (x, y) or (x, y, "kind")
    colours   or colors: a list, indexed by state; a dict, by state or by name in the legend; or,
              for real numbers, a colormap's name
    sliders   {"p": (0, 1, 0.05)}, as for ipywidgets' interact. Each function with a parameter p
              gets the value, which starts at that parameter's default. One of start's restarts.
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
        "draw": draw,
        "measure": measure,
        "click": click,
        "until": until,
    }
    with own.errors_in_one_line():
        lab = OwnLab(start, given, colours, {} if sliders is None else sliders, seed)
        lab.speed = real(speed, "speed", 1, 30)
        lab.show(lab.first, 0)
        lab.figure.draw_without_rendering()  # Some of matplotlib's errors wait until now.
        return Animation(lab, play)


class OwnLab(Lab[Own]):
    def __init__(
        self,
        start: Any,
        others: Mapping[str, Function | None],
        colours: Colours,
        sliders: Mapping[str, Any],
        seed: int | None = None,
    ) -> None:
        if not isinstance(sliders, Mapping):
            raise ValueError(
                _("Give the sliders as a dict, such as {example}.", example={"p": (0, 1)})
            )
        given = {"start": start if callable(start) else None, **others}
        self._own = functions.by_role(given, sliders)
        self._start = None if callable(start) else functions.first_state(start)[0]
        self._colours, self._seed, self._steps_spied_on = colours, seed, 0
        self._measure_names: list[str] = []
        self._global_warning = ""
        widgets, notices = {}, []
        for name, wish in sliders.items():
            takers = functions.takers(name, self._own.values())
            widgets[name], notice = control_for(name, wish, takers)
            notices.append(notice)
        self.first = self._started({name: widget.value for name, widget in widgets.items()})

        is_grid = isinstance(self.first.picture, Grid)
        super().__init__(*OwnFigure.size(self._measure_names))
        self._view = OwnFigure(self, is_grid, self._measure_names)
        self.description = _("A simulation of your own.")
        self.controls = [self._slider(name, widget) for name, widget in widgets.items()]
        if self.first.picture:
            self.controls.append(self._legend_for_emoji())
        notices.append(how_it_is_read(self.first.picture))
        if is_grid and isinstance(colours, Mapping) and _are_constants(colours, self._own["step"]):
            words = _(
                "Names in quotes go by their order: {order}. "
                "To go by your variables, write those as the keys, with no quotes.",
                order=numbered(colours),
            )
            notices.append(words)
        if "draw" in self._own and colours is not None:
            notices.append(_("colours is not used with draw: choose the colours in your drawing."))
        if "click" in self._own:
            self.touchable = self._view.ax
            notices.append(_("Click or drag on the picture to act on it."))
        if "click" in self._own and "start" in self._own:  # Reset keeps a start that was drawn on.
            again = controls.button(_("Start afresh"), "eraser")
            self.bind_button(again, lambda now: Outcome(self._started(now.values), restart=True))
            self.controls.append(controls.row(again))
        self.notice = " ".join(filter(None, notices))

    def _legend_for_emoji(self) -> ipywidgets.Widget:
        legend = ipywidgets.HTML()
        self.bindings.append(Binding(legend, None, lambda state: state.picture.key.as_html()))
        return legend

    def _slider(self, name: str, widget: ipywidgets.Widget) -> ipywidgets.Widget:
        def change(state: Own, value: object) -> Own | Outcome[Own]:
            values = {**state.values, name: value}
            if "start" in self._own and name in self._own["start"].defaults:
                return Outcome(self._started(values), restart=True)
            return self._made(state.world, replace(state, values=values))

        return self.bind(widget, lambda state: state.values[name], change)

    def _started(self, values: Mapping[str, object]) -> Own:
        if self._seed is not None:
            seed_everything(self._seed)
        world = self._start
        if "start" in self._own:
            self._own["start"].refuse_unfilled()
            world = self._spied_on(self._own["start"], values)
        for function in self._own.values():
            function.refuse_unfilled(world)
        return self._made(world, Own(None, values, chance=self._chance()))

    def _chance(self) -> Chance | None:
        return None if self._seed is None else chance_now()

    def _made(self, world: object, like: Own, is_a_step: bool = False) -> Own:
        """The state, with all that is shown of it. So what cannot be shown is never kept."""
        world, size = functions.copied(world)
        shown, warning, measures = None, like.warning, None
        if "draw" not in self._own:
            with own.refusals_are_theirs():
                shown = picture(world, self._colours, like.picture)
            warning = warning or doubt(like.picture, shown) or functions.shared_rows(world)
        if measure := self._own.get("measure"):
            with functions.no_warning_of_empty_mean():
                result = measure.result(like.values, deepcopy(world))
            latest = functions.as_measures(result, measure, self._measure_names)
            self._measure_names = list(latest)
            earlier = like.measures if is_a_step or not like.measures else like.measures[1]
            measures = latest, earlier
        return replace(
            like, world=world, size=size, measures=measures, picture=shown, warning=warning
        )

    def advance(self, state: Own) -> Own | None:
        if "until" in self._own and self._own["until"].call(state.values, deepcopy(state.world)):
            return None
        step, chance = self._own["step"], state.chance or chance_now()
        call = self._spied_on if self._steps_spied_on < _STEPS_SPIED_ON else OwnFunction.result
        restore_chance(chance)
        own.stood_in.clear()
        try:
            world = call(step, state.values, deepcopy(state.world))
            self._steps_spied_on += 1
            self.notice = own.stand_in_notice() or self.notice
            return self._made(world, replace(state, clicked=None, chance=self._chance()), True)
        except Exception:
            restore_chance(chance)  # Or trying again would keep only the lucky draws.
            raise

    def _spied_on(
        self, theirs: OwnFunction, values: Mapping[str, object], *arguments: object
    ) -> Any:
        """The function's result, with a warning if it changes a global variable."""
        before = functions.global_variables(theirs.function)
        result = theirs.result(values, *arguments)
        if names := functions.changed_since(before, theirs.function):
            self._global_warning = _(
                "{name} changes {names}, outside the world, so Back and Reset cannot undo it. "
                "Keep all that changes in the world.",
                name=theirs.name,
                names=names,
            )
        return result

    def reset(self, state: Own, first: Own) -> Own:
        if first.clicked:  # A start that was drawn on is work, and is kept.
            return self._made(first.world, replace(first, values=state.values))
        return self._started(state.values)

    def touch(self, state: Own, touch: Touch) -> Own:
        place: tuple[float, float] = touch.y, touch.x
        if isinstance(state.picture, Points):
            place = touch.x, touch.y
        elif state.picture or self._view.ax.images:
            place = touch.square
        if touch.dragged and place == state.clicked:
            return state
        world = self._own["click"].result(state.values, deepcopy(state.world), *place)
        return self._made(world, replace(state, clicked=place))

    def clock(self, state: Own, time: int) -> str:
        return _("Step {n}", n=time)

    def note(self, state: Own, time: int) -> str:
        if time == 0 and self._view.is_blank:
            return _("Nothing was drawn. Draw on ax: ax.scatter(xs, ys), or plots.board(…, ax=ax).")
        warning = state.warning or self._global_warning
        return warning or misspelt_colour(state.picture) or self.notice

    def measure(self, state: Own) -> list[float]:
        return list(state.measures[0].values()) if state.measures else []

    def show(self, state: Own, time: int) -> str:
        if state.picture:
            self._view.show(state.picture)
        else:
            world, draw = deepcopy(state.world), self._own["draw"]
            self._view.draw(lambda ax: draw.call(state.values, world, ax))
        return " · ".join(
            _("{name}: {n}", name=name, n=style.short_number(n))
            for name, n in zip(self._measure_names, self.measure(state))
        )


def _are_constants(names: Iterable[object], step: OwnFunction) -> bool:
    """Whether some name is also a variable of the notebook's, whose number is not its place."""
    variables = getattr(step.function, "__globals__", {})
    plain = [normalize("NFD", str(name)).encode("ascii", "ignore").decode() for name in names]
    numbers = [variables.get(name.upper(), variables.get(name)) for name in plain]
    return any(isinstance(n, int) and n != place for place, n in enumerate(numbers))
