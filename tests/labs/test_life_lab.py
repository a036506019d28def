"""The Life lab's promises: nothing is lost, and what a control shows is what runs."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from cellsim import labs, life
from tests.labs.hands import box, click, control, downloaded, press, put, shown

GLIDER = life.pattern("glider")


def cells_of(state):
    is_pattern = isinstance(state, life.Pattern)
    return state.cells if is_pattern else frozenset(map(tuple, np.argwhere(state).tolist()))


def shape_of(cells):
    """The cells, moved to the origin."""
    top, left = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return frozenset((row - top, column - left) for row, column in cells)


def turns_of(cells, size):
    """Each shape that a torus's cells take, wherever it is cut open."""
    tops, lefts = ({cell[axis] for cell in cells} | {0} for axis in (0, 1))
    return {
        shape_of({((row - top) % size[0], (column - left) % size[1]) for row, column in cells})
        for top in tops
        for left in lefts
    }


@dataclass(frozen=True)
class Model:
    cells: frozenset
    edges: str = "wrap"
    columns: int = 12
    zoom: float = 1
    time: int = 0
    start: "Model | None" = None

    @property
    def size(self):
        return self.columns * 2 // 3, self.columns

    def shapes(self):
        return turns_of(self.cells, self.size) if self.edges == "wrap" else {shape_of(self.cells)}

    def stepped(self):
        rows, columns = self.size
        around = [(r + i, c + j) for r, c in self.cells for i in (-1, 0, 1) for j in (-1, 0, 1)]
        if self.edges == "wrap":
            around = [(r % rows, c % columns) for r, c in around]
        if self.edges == "dead":
            around = [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns]
        totals = Counter(around).items()
        cells = {cell for cell, n in totals if n == 3 or (n == 4 and cell in self.cells)}
        return replace(self, cells=frozenset(cells), time=self.time + 1)


class Pupil(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        board = life.random_board((8, 12), 0.3, seed=0)
        self.lab, self.past = labs.life(board, seed=0), []
        self.now = Model(cells_of(board))
        self.now = replace(self.now, start=self.now)

    def go(self, model):
        self.past.append(self.now)
        self.now = replace(model, start=model) if model.time == 0 else model

    def as_shown(self, **changes):
        """Where the promises leave the place or the view free, the model takes the lab's."""
        columns, zoom = (control(self.lab, name).value for name in ("Columns", "Zoom"))
        free = {"cells": cells_of(self.lab.state), "columns": columns, "zoom": zoom}
        return replace(self.now, **free | changes)

    @rule(times=st.integers(1, 4))
    def step(self, times):
        for _time in range(times):
            press(self.lab, "Step")
            self.go(self.now.stepped())

    @rule()
    def back(self):
        press(self.lab, "Back")
        self.now = self.past.pop() if self.past else self.now

    @rule()
    def reset(self):
        press(self.lab, "Reset")
        start, edges = self.now.start, control(self.lab, "Edges").value
        self.go(self.as_shown(time=0, edges=edges))
        assert shape_of(self.now.cells) in start.shapes()
        if (edges, self.now.columns) == (start.edges, start.columns):
            assert self.now.cells == start.cells

    @rule(x=st.floats(0, 1), y=st.floats(0, 1), length=st.integers(0, 3))
    def draw(self, x, y, length):
        shown(self.lab)
        rows, columns = self.lab._scene.view.squares.grid.shape
        row, column = round(y * (rows - 1)), round(x * (columns - 1))
        last = min(column + length, columns - 1)
        ink = 1 - self.lab._scene.view.squares.grid[row, column]
        click(self.lab, column, row, (last, row))
        shown(self.lab)
        assert (self.lab._scene.view.squares.grid[row, column : last + 1] == ink).all()
        changed = cells_of(self.lab.state) ^ self.now.cells
        assert 1 <= len(changed) <= length + 1
        self.go(replace(self.now, cells=self.now.cells ^ changed))

    @rule(
        change=st.sampled_from(
            [("Edges", "edges", value) for value in ("wrap", "dead", "infinite")]
            + [("Columns", "columns", value) for value in (12, 24, 30)]
            + [("Zoom", "zoom", value) for value in (0.5, 1, 2)]
        )
    )
    def change_the_world(self, change):
        label, field, value = change
        before = self.now
        if getattr(before, field) == value:
            return
        put(self.lab, label, value)
        if shown(self.lab)["error"]:  # refused, which only a board may do
            assert replace(before, **{field: value}).edges != "infinite"
            assert label == "Zoom" or "would lose some" in shown(self.lab)["error"]
            return
        self.go(self.as_shown(**{field: value}))
        assert shape_of(self.now.cells) in before.shapes()

    @rule(name=st.sampled_from(["empty", "glider", "pulsar", "random"]))
    def choose(self, name):
        if control(self.lab, "Pattern").value != name:
            put(self.lab, "Pattern", name)
            self.go(self.as_shown(time=0))
            if name != "random":
                wanted = life.pattern(name).cells if name != "empty" else ()
                assert shape_of(self.now.cells) == shape_of(wanted)
            assert "out of view" not in shown(self.lab)["status"]

    @rule(text=st.sampled_from(["3o$bo!", "not a pattern"]))
    def paste(self, text):
        put(self.lab, "Paste a pattern", text)
        press(self.lab, "Load the text")
        if not shown(self.lab)["error"]:
            self.go(self.as_shown(cells=life.parse(text).cells, edges="infinite", time=0))

    @rule()
    def save(self):
        assert shape_of(life.parse(downloaded(self.lab, "Save as RLE")).cells) in self.now.shapes()

    @invariant()
    def agrees(self):
        lab, now, frame = self.lab, self.now, shown(self.lab)
        assert (cells_of(lab.state), frame["time"]) == (now.cells, now.time)
        assert getattr(lab.state, "shape", None) == (None if now.edges == "infinite" else now.size)
        settings = [control(lab, label).value for label in ("Edges", "Columns", "Zoom")]
        assert settings == [now.edges, now.columns, now.zoom]
        assert f"population {len(now.cells)}" in frame["status"]
        assert lab._scene.curve.lines[0].get_xydata()[-1].tolist() == [now.time, len(now.cells)]
        assert not (frame["error"] and frame["notice"])


TestAnyOrder = Pupil.TestCase
TestAnyOrder.settings = settings(max_examples=25, stateful_step_count=25)


def test_a_smaller_board_keeps_a_drawing_in_its_corner():
    lab = labs.life(np.zeros((80, 120)))
    for row, column in GLIDER.cells:
        click(lab, 10 + column, 10 + row)
    put(lab, "Columns", 60)
    assert lab.state.shape == (40, 60) and shape_of(cells_of(lab.state)) == GLIDER.cells


def test_a_board_too_small_is_refused_and_the_control_goes_back():
    lab = labs.life(seed=0)
    put(lab, "Columns", 60)
    assert shown(lab)["error"].startswith("These cells take 80 × 120")
    assert box(lab, "Columns").value == "120" and lab.state.shape == (80, 120)


def test_the_gun_keeps_its_generation_on_a_torus():
    lab = labs.life(life.pattern("gun"))
    press(lab, "Step", 55)
    put(lab, "Edges", "wrap")
    put(lab, "Columns", 150)
    assert lab.time == 55 and lab.state.shape == (100, 150)
    assert shape_of(cells_of(lab.state)) == shape_of(life.pattern("gun").advance(55).cells)


def test_a_square_torus_comes_back_from_the_plane():
    board = life.pattern("gun").to_board((50, 50))
    lab = labs.life(board)
    put(lab, "Edges", "infinite")
    press(lab, "Step", 3)
    put(lab, "Edges", "wrap")
    press(lab, "Reset")
    assert np.array_equal(lab.state, board)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_the_edges_are_those_chosen(edges):
    board = life.random_board((8, 12), seed=0)
    changed = labs.life(board, edges="dead" if edges == "wrap" else "wrap")
    put(changed, "Edges", edges)
    for lab in (labs.life(board, edges=edges), changed):
        press(lab, "Step")
        assert np.array_equal(lab.state, life.step(board, edges=edges))


@pytest.mark.parametrize(("name", "size"), [("glider", (12, 18)), ("gun", (40, 60))])
def test_a_pattern_across_the_seam_is_saved_whole(name, size):
    pattern = life.pattern(name)
    for shift in range(size[1]):
        lab = labs.life(np.roll(pattern.to_board(size), (shift, shift), (0, 1)))
        saved = life.parse(downloaded(lab, "Save as RLE"))
        assert shape_of(saved.cells) == shape_of(pattern.cells)


def test_a_verdict_is_of_the_whole_pattern_and_goes_when_that_changes():
    lab = labs.life(np.roll(GLIDER.to_board((12, 18)), (6, 9), (0, 1)))
    press(lab, "What is this?")
    assert "Spaceship" in shown(lab)["notice"]
    click(lab, 5, 5)
    assert "Spaceship" not in shown(lab)["notice"]


def test_a_loaded_pattern_is_fitted_and_the_change_of_edges_is_told():
    lab = labs.life()
    put(lab, "Paste a pattern", "2o$2o150000$200000b3o!")
    press(lab, "Load the text")
    frame = shown(lab)
    assert frame["status"] == "Generation 0 · population 7" and "infinite" in frame["notice"]
    assert lab._scene.view.squares.grid.sum() >= 2


def test_playing_on_loses_no_way_back_to_a_drawing():
    lab = labs.life(GLIDER.to_board((12, 18)))
    put(lab, "Density", 0.3)
    press(lab, "Step", 400)
    press(lab, "Back", 400)
    assert np.array_equal(lab.state, GLIDER.to_board((12, 18)))


def test_the_curve_comes_back_with_the_run():
    lab = labs.life(life.pattern("R-pentomino"))
    press(lab, "Step", 4)
    press(lab, "Reset")
    press(lab, "Back")
    shown(lab)
    assert lab._scene.curve.lines[0].get_ydata().tolist() == [5, 6, 7, 9, 8]


def test_the_view_follows_a_ship_on_the_plane():
    lab = labs.life(life.pattern("LWSS"), zoom=8)
    for _generation in range(60):
        press(lab, "Step")
        assert "out of view" not in shown(lab)["status"]
    assert lab.state == life.pattern("LWSS").advance(60)


def test_a_bad_paste_loses_nothing():
    lab = labs.life(seed=0)
    first = lab.state
    put(lab, "Paste a pattern", "OO\nhello")
    press(lab, "Load the text")
    assert shown(lab)["error"].startswith("Line 2") and np.array_equal(lab.state, first)
    assert control(lab, "Paste a pattern").value == "OO\nhello"


def test_a_pasted_rule_is_honoured():
    lab = labs.life()
    put(lab, "Paste a pattern", life.pattern("replicator").to_rle())
    press(lab, "Load the text")
    press(lab, "Step", 12)
    assert lab.state == life.pattern("replicator").advance(12)


def test_a_change_of_rule_keeps_the_cells_and_then_runs():
    lab = labs.life_like(seed=0)
    press(lab, "Step", 2)
    before = lab.state
    put(lab, "Rule", "B2/S")
    put(lab, "4", True)
    assert lab.time == 2 and np.array_equal(lab.state, before)
    press(lab, "Step")
    assert np.array_equal(lab.state, life.step(before, rule="B24/S"))


def test_the_pupils_rule_outlives_the_replicator_and_the_presets():
    lab = labs.life_like("B34/S2")
    put(lab, "Pattern", "HighLife replicator")
    assert "B36/S23" in shown(lab)["status"] and control(lab, "6").value
    put(lab, "Pattern", "random")
    assert "B34/S2" in shown(lab)["status"]
    put(lab, "Rule", "B2/S")
    put(lab, "Rule", "")
    assert "B34/S2" in shown(lab)["status"]


def test_a_new_soup_is_all_in_view():
    lab = labs.life_like("HighLife")
    put(lab, "Density", 0.3)
    assert control(lab, "Zoom").value == 1 and "out of view" not in shown(lab)["status"]
