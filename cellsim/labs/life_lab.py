"""The Life lab: a board, or the infinite plane, to draw on and run."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from cellsim import own
from cellsim.common.arguments import Seed, choice, fixed_seed, real
from cellsim.labs.lab import CURVE_ROOM, GridLab, Run, own_choice
from cellsim.labs.life_world import LifeWorld, Pair, View
from cellsim.language import N_, _
from cellsim.life import Pattern, identify, parse, pattern, random_board
from cellsim.life.boards import EDGES, Board, as_board, widened
from cellsim.life.catalogue import NAMES
from cellsim.life.rules import LIFE, as_rule
from cellsim.plots.style import BLUE
from cellsim.widgets import Outcome, Player, Touch, controls

WIDTHS = (12, 24, 30, 60, 120, 150, 300, 600)
ZOOMS = tuple(2.0**power for power in range(-6, 4))
_SIZE = (80, 120)
_COLUMNS_TO_DRAW_ON = 30  # With more in view, a finger covers several.


def life(
    board: ArrayLike | Pattern | None = None,
    *,
    rule: str | None = None,
    edges: str | None = None,
    step: own.Function | None = None,
    step_takes: str = "lists",
    seed: Seed = None,
    play: bool = False,
    zoom: float = 1,
    speed: float = 30,
) -> Player[LifeRun]:
    """A lab on a `board` or a pattern, or by default on a random torus 120 wide and 80 high.

    `rule` is B/S text, and `edges` is "wrap", "dead" or "infinite", which is a pattern's default.
    A pupil's `step` gets a copy of the board, as "lists" or as an "array" (`step_takes`), and
    decides the rule and the edges itself. `seed` draws the soup, `play` starts at once, `zoom`
    magnifies, and `speed` is in generations a second. The state is a board, or else a Pattern.

    >>> life([[0, 1], [1, 1]], edges="dead").state.tolist()
    [[0, 1], [1, 1]]
    """
    scene = LifeLab(board, rule, edges, seed, zoom, step, step_takes)
    scene.speed = real(speed, "speed", 1, 30)
    return Player(scene, play)


@dataclass(frozen=True)
class LifeRun(Run):
    world: LifeWorld
    view: View
    seed: int
    chosen_rule: str  # A pattern's own rule replaces it only until the next start.
    source: str = ""  # the start's name in the menu
    density: float = 0.5
    ink: bool = True  # whether the stroke under way draws or erases
    invented_rule: str = ""  # the last that was made with the switches


class LifeLab(GridLab[LifeRun]):
    starts: tuple[str, ...] = (N_("random"), N_("empty"))
    is_drawn_on = True

    def __init__(
        self,
        board: ArrayLike | Pattern | None = None,
        rule: str | None = None,
        edges: str | None = None,
        seed: Seed = None,
        zoom: float = 1,
        step: own.Function | None = None,
        step_takes: str = "lists",
    ) -> None:
        words = _("The Game of Life: live cells are black. Draw with the pointer.")
        super().__init__(("white", "black"), words, room=CURVE_ROOM)
        self.colours, self.touchable = (BLUE,), self.ax
        self.add_curve([BLUE], _("generation"), _("cells"))
        self._as_lists = choice(step_takes, "step_takes", ("lists", "array")) == "lists"
        self._step, whose = own.usable_or_none(step, self._copy(np.zeros((3, 4), np.uint8)))
        self.notice = whose or _("Click or drag on the board to draw and erase.")

        given = board if board is None or isinstance(board, Pattern) else as_board(board).copy()
        self._given, self._size = given, getattr(given, "shape", _SIZE)
        rule = str(as_rule(getattr(given, "rule", str(LIFE)) if rule is None else rule))
        edges = edges or ("infinite" if isinstance(given, Pattern) and not step else "wrap")
        choice(edges, "edges", EDGES if step else (*EDGES, "infinite"))
        nothing = LifeWorld(Pattern([]), edges, self._size, rule)
        first = LifeRun(nothing, View(), fixed_seed(seed), rule)
        first = self.chosen(first, "random" if given is None else "given")
        view = replace(first.view, zoom=real(zoom, "zoom", ZOOMS[0], ZOOMS[-1]))
        if isinstance(given, Pattern) or zoom < 1:
            view = view.fitted(first.world)
        self.first = replace(first, view=view.following(first.world))
        self._add_world_controls()
        self.add_tools()

    def _add_world_controls(self) -> None:
        starts: dict[str, object] = {_(name): name for name in self.starts}
        starts |= {} if self._given is None else {_("this lab's own"): "given"}
        starts |= {_(name): name for name in NAMES} | own_choice()
        kinds = {_("wrapping"): "wrap", _("dead"): "dead", _("infinite plane"): "infinite"}
        columns = controls.Slider(_("Columns"), WIDTHS, self._size[1], whole=True)
        self.controls = [
            self.bind(controls.menu(_("Pattern"), starts), lambda s: s.source, self._choose),
            self.setting(
                controls.Slider(_("Density"), np.linspace(0, 1, 21)), "density", self._soup
            ),
            controls.row(self.draw_again(self._drawn_again)),
        ]
        self.rare_controls = [
            self.bind(columns, lambda s: s.world.size[1], self._resize),
            self.bind(controls.Slider(_("Zoom"), ZOOMS, unit="×"), lambda s: s.view.zoom, _zoom),
        ]
        if not self._step:
            edges = self.bind(controls.menu(_("Edges"), kinds), lambda s: s.world.edges, _edges)
            self.rare_controls.append(edges)

    def add_tools(self) -> None:
        """Ask what a pattern is, take it away, or bring one in."""
        ask = controls.slow(controls.button(_("What is this?"), "question"))
        self.bind_button(ask, _identify)
        save = self.bind_button(controls.button(_("Save as RLE"), "download"), _save)
        text = controls.text_box(_("Paste a pattern"), "bo$2bo$3o!")
        load = controls.button(_("Load the text"), "paste")
        self.bind_button(load, lambda state: self._open(state, text.value))
        upload = self.bind(controls.Upload(_("Open a file")), None, self._open)
        self.controls[-1].children += (ask,)
        self.rare_controls += [text, controls.row(load, upload, save)]

    def advance(self, state: LifeRun) -> LifeRun:
        world = self._stepped(state.world, self._step) if self._step else state.world.advanced()
        return replace(state, world=world, view=state.view.following(world))

    def _stepped(self, world: LifeWorld, step: own.Function) -> LifeWorld:
        result = own.call_for_result(step, self._copy(np.asarray(world.cells)))
        with own.refusals_are_theirs():
            board = as_board(result).copy()
        if board.shape != world.size:
            raise own.Unusable(_("Your function returned a board of another size."))
        return world.holding(board)

    def _copy(self, board: Board) -> object:
        return board.tolist() if self._as_lists else widened(board)

    def reset(self, state: LifeRun, first: LifeRun) -> LifeRun:
        """The first cells, in the present world if it has room for them, or else in their own."""
        world = state.world
        try:
            start = _moved(first, world.edges, world.size, world.rule)
        except ValueError:
            start = first
        view = replace(start.view, zoom=state.view.zoom if start is not first else first.view.zoom)
        return replace(state, world=start.world, view=view, source=first.source)

    def measure(self, state: LifeRun) -> tuple[int]:
        return (state.world.population,)

    def show(self, state: LifeRun, time: int) -> str:
        world = state.world
        picture, in_view = state.view.picture(world)
        self.view.show(picture)
        parts = [_("population {n}", n=world.population)]
        if hidden := world.population - in_view:
            parts.append(_("{n} out of view", n=hidden))
        return " · ".join(parts + ([] if world.rule == str(LIFE) else [world.rule]))

    def touch(self, state: LifeRun, touch: Touch) -> LifeRun:
        square = state.view.square(state.world, touch.square)
        ink = state.ink if touch.dragged else not state.world.is_alive(square)
        return replace(state, world=state.world.painted(square, ink), ink=ink, source="")

    def expose(self, state: LifeRun) -> object:
        cells = state.world.cells
        return cells if isinstance(cells, Pattern) else widened(cells)

    def film(self, state: LifeRun) -> Sequence[int]:
        """A small pattern that is meant to run fast may have a long life, so its film speeds up."""
        if not state.world.population:
            return []
        is_long = state.world.edges == "infinite" and self.speed == 30
        is_long &= state.world.population < 10
        return [*range(40), *range(40, 1200, 23)] if is_long else super().film(state)

    def chosen(self, state: LifeRun, source: str) -> LifeRun:
        """The state at one of the menu's starts."""
        cells: Board | Pattern = Pattern([])
        rule = state.chosen_rule
        if source == "random":
            cells = random_board(state.world.size, state.density, state.seed)
        elif source == "random patch":
            cells = Pattern.from_board(random_board((8, 8), state.density, state.seed))
        elif source == "given" and self._given is not None:
            cells = self._given
        elif source in NAMES:
            cells = pattern(source)
            rule = rule if cells.rule == str(LIFE) or self._step else cells.rule
        return self._loaded(replace(state, source=source), cells, state.world.edges, rule)

    def _loaded(self, state: LifeRun, cells: Board | Pattern, edges: str, rule: str) -> LifeRun:
        world = replace(state.world, edges=edges, rule=rule)
        if isinstance(cells, Pattern) and edges != "infinite" and cells.population:
            needed = np.ptp(cells.to_array(), axis=0)
            sizes = [world.size, *map(self._size_for, WIDTHS)]
            world = replace(world, size=next((s for s in sizes if (needed < s).all()), sizes[-1]))
        world = world.holding(cells)
        return replace(state, world=world, view=View().fitted(world))

    def _size_for(self, columns: int) -> Pair:
        """The lab's first size, or another with its proportions, though never taller than wide."""
        rows = round(columns * min(self._size[0] / self._size[1], 1))
        return self._size if columns == self._size[1] else (max(1, rows), columns)

    def _soup(self, state: LifeRun) -> LifeRun:
        return self.chosen(state, "random patch" if state.source == "random patch" else "random")

    def _drawn_again(self, state: LifeRun) -> LifeRun:
        return self._soup(state)

    def _choose(self, state: LifeRun, source: str) -> LifeRun | Outcome[LifeRun]:
        if not source:
            return state
        state = self.chosen(state, source)
        if source == "empty" and state.world.size[1] > _COLUMNS_TO_DRAW_ON:
            # A smaller board, and not a zoom: the frame must be the real edge.
            state = self._resize(state, _COLUMNS_TO_DRAW_ON)
        if source == "given" and state.world.size == self.first.world.size:
            state = _zoom(state, max(state.view.zoom, self.first.view.zoom))
        words = _("This pattern brings its own rule, {rule}.", rule=state.world.rule)
        return Outcome(state, "" if state.world.rule == state.chosen_rule else words, restart=True)

    def _resize(self, state: LifeRun, columns: int) -> LifeRun:
        if state.world.edges != "infinite":  # The old board's zoom may cut the new one off.
            state = _zoom(state, 1)
        return _moved(state, state.world.edges, self._size_for(columns), state.world.rule)

    def _open(self, state: LifeRun, text: str | bytes) -> Outcome[LifeRun]:
        """A pattern made elsewhere starts on the infinite plane, unless the pupil's step runs."""
        with warnings.catch_warnings(record=True) as cautions:
            warnings.simplefilter("always")
            found, world = parse(text), state.world
        edges, rule = (world.edges, world.rule) if self._step else ("infinite", found.rule)
        words = _(
            "Loaded: {name} (population {n}, rule {rule}).",
            name=found.name[:80] or _("pattern"),
            n=found.population,
            rule=found.rule,
        )
        words += "".join(f" {each.message}" for each in cautions)
        if edges != world.edges:
            words += " " + _("The edges are gone: it runs on the infinite plane.")
        state = self._loaded(replace(state, source=""), found, edges, rule)
        return Outcome(state, words, restart=True)


def _moved(state: LifeRun, edges: str, size: Pair, rule: str) -> LifeRun:
    """The same cells in another world, as near as can be to where they were on screen."""
    old, view = state.world, state.view
    new = replace(old, edges=edges, size=size, rule=rule)
    if "infinite" not in (edges, old.edges) and size == old.size:
        return replace(state, world=new)
    cells = Pattern(old.points(), name=getattr(old.cells, "name", ""))
    middle = view.middle if old.edges == "infinite" else View().fitted(old).middle
    new = new.holding(cells, middle)
    if edges != "infinite":
        view = replace(View().fitted(new), zoom=max(view.zoom, 1))
    return replace(state, world=new, view=view.following(new))


def ruled(state: LifeRun, rule: str) -> LifeRun:
    world = state.world
    return replace(_moved(state, world.edges, world.size, rule), chosen_rule=rule)


def _edges(state: LifeRun, edges: str) -> LifeRun:
    return _moved(state, edges, state.world.size, state.world.rule)


def _zoom(state: LifeRun, zoom: float) -> LifeRun:
    if zoom < 1 and state.world.edges != "infinite":
        raise ValueError(
            _("The whole board is in view at 1×. Only the infinite plane goes further.")
        )
    return replace(state, view=replace(state.view, zoom=zoom).following(state.world))


def _identify(state: LifeRun) -> Outcome[LifeRun]:
    if not state.world.population:
        return Outcome(state, _("There is no live cell."))
    found, cells = identify(state.world.pattern()), state.world.pattern().to_board()

    def answer(time: int) -> str:
        """Its generations are the counter's."""
        told = replace(found, lifespan=time + found.lifespan) if found.lifespan else found
        words = _("Run on the infinite plane, from what you see now. {answer}", answer=told)
        if np.array_equal(cells, pattern("Garden of Eden 6 (10x10)").to_board()):
            words += " " + _("It is also a Garden of Eden: no generation can come before it.")
        return words

    return Outcome(state, answer)


def _save(state: LifeRun) -> Outcome[LifeRun]:
    return Outcome(state, download=(f"{_('pattern')}.rle", state.world.pattern().to_rle().encode()))
