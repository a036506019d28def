"""A lab shows, names and saves what is there, and says when it replaces something."""

import re
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cellsim import labs, life, particles
from cellsim.widgets import history
from tests.labs.hands import click, control, downloaded, pixels, press, put, shown

GLIDER = life.pattern("glider")


def test_parts_in_view_are_saved_and_named_where_they_are():
    lab = labs.life(life.pattern("gun").to_board((30, 40)))
    assert life.parse(downloaded(lab, "Save as RLE")).to_board().shape == (9, 36)
    press(lab, "What is this?")
    assert "Gun of period 30" in shown(lab)["notice"]


def test_lesson_01s_locomotive_is_not_cut_in_two():
    puffer = life.pattern("puffer train").to_board()
    lab = labs.life(np.pad(puffer, [(40, 40) if n < 18 else (4, 4) for n in puffer.shape]))
    assert life.parse(downloaded(lab, "Save as RLE")).to_board().shape == puffer.shape


def test_a_glider_across_the_seam_is_one_glider_at_any_zoom():
    lab = labs.life(np.roll(GLIDER.to_board((24, 36)), (12, 18), (0, 1)))
    press(lab, "What is this?")
    assert "Spaceship" in shown(lab)["notice"]
    put(lab, "Zoom", 4)
    for _step in range(12):
        press(lab, "Step")
        assert shown(lab)["status"].endswith("population 5")
    click(lab, 0, 0)
    assert shown(lab)["status"].endswith("population 6")


def test_a_glider_drawn_on_the_empty_board_waits_and_then_crosses_its_frame():
    lab = labs.life(play=True)
    put(lab, "Pattern", "empty")
    assert control(lab, "Zoom").value == 1 and lab.state.shape == (20, 30)
    glider = life.parse("bo$2bo$3o!")
    for row, column in glider.cells:
        click(lab, column + 26, row + 8)
    assert not shown(lab)["playing"] and lab.state[8:11, 26:29].sum() == 5
    press(lab, "Step", 16)
    shown(lab)
    assert np.array_equal(lab._scene.view.squares.grid[12:15, 0:3], glider.to_board())


def test_the_generation_that_is_foretold_is_the_counters():
    lab = labs.life(life.pattern("R-pentomino"))
    press(lab, "Step", 64)
    press(lab, "What is this?")
    assert "generation 1103" in shown(lab)["notice"].replace(",", "")


def test_the_gif_of_a_run_that_is_over_shows_the_run():
    def count_up(world):
        return [[*world[0][1:], 1]]

    lab = labs.animate([[0] * 9], count_up, until=lambda world: all(world[0]))
    press(lab, "Step", 12)
    assert Image.open(BytesIO(downloaded(lab, "Save a GIF"))).n_frames == 10
    press(over := labs.animate([[1] * 9], count_up, until=lambda world: True), "Save a GIF")
    assert "nothing would move" in shown(over)["error"]


def test_another_draw_after_an_example_is_a_patch():
    press(lab := labs.life_like(), "Example")
    press(lab, "Draw again")
    assert 0 < lab.state.sum() <= 64


@pytest.mark.parametrize(("steps", "is_replaced"), [(0, False), (2, True)])
def test_reset_says_when_it_replaces_a_drawing(steps, is_replaced):
    lab = labs.life(np.zeros((8, 12), int))
    press(lab, "Step", steps)
    click(lab, 3, 2)
    press(lab, "Reset")
    assert ("Back brings it back" in shown(lab)["notice"]) == is_replaced == (not lab.state.any())
    press(lab, "Back")
    put(lab, "Density", 0.2)
    assert is_replaced or "Back brings it back" in shown(lab)["notice"]


def test_long_work_says_so_and_is_done_once():
    lab, labels = labs.life(), []
    button = control(lab, "Save a GIF")
    lab._gif = lambda _frames: labels.append(button.description) or time.sleep(0.4) or b""
    button.click()
    button.click()
    assert labels == ["Working…"] and button.description == "Save a GIF" and not button.disabled


@pytest.mark.parametrize(
    ("keywords", "is_counted"),
    [
        ({}, True),
        ({"turn": lambda left, right, a, b: a + b * (left + right) * np.sign(right - left)}, True),
        ({"turn": lambda left, right, a, b: a}, False),
        ({"law": particles.Law(180, -17)}, False),
        ({"law": particles.Law(radius=7.3)}, False),
    ],
)
def test_cells_are_estimated_only_under_the_law_that_makes_them(keywords, is_counted):
    lab = labs.particles(200, **keywords)
    press(lab, "Step", 2)
    assert ("cells ≈" in shown(lab)["status"]) == is_counted and not shown(lab)["error"]


def test_after_reset_the_density_is_the_soups():
    lab = labs.rings("leopard")
    put(lab, "Rule", "Bosco")
    press(lab, "Reset")
    assert control(lab, "Density").value == pytest.approx(lab.state.mean(), abs=0.02)


def test_a_click_changes_the_butterfly_lab():
    lab = labs.butterfly()
    before = pixels(lab)
    box = lab._scene.touchable
    click(lab, np.mean(box.get_xlim()), np.mean(box.get_ylim()))
    assert (pixels(lab) != before).any()


def test_the_past_is_held_to_16_megabytes():
    past = history.Past()
    for step in range(40):
        past.push(history.Moment(np.zeros(10**6, np.uint8), step, None, np.zeros((1, 1))), True)
    assert len(list(iter(past.pop, None))) == 16


def test_rle_with_no_end_mark_is_never_taken_in_silence():
    for text in ("bo$2bo$2o", "x = 0, y = 0\nbo$2bo", "x = 3, y = 3\nbo$2bo$2o"):
        with pytest.warns(UserWarning, match="its end may be missing"):
            life.parse(text)
    lab = labs.life()
    put(lab, "Paste a pattern", "bo$2bo$2o")
    press(lab, "Load the text")
    assert "its end may be missing" in shown(lab)["notice"]


@pytest.mark.parametrize(
    "heading", ["sep=;\n", "Glider;;\n", "A;B;C\n", "SEP=;\ncol 1;col 2;col 3\n"]
)
def test_a_spreadsheets_heading_is_no_row(heading):
    assert life.parse(f"{heading}0;1;0\n0;0;1\n1;1;1\n") == life.parse("bo$2bo$3o!")


def test_rows_indented_with_tabs_read_as_with_spaces():
    assert life.parse("OOO\n\tO..\n\t.O.") == life.parse("OOO\nO..\n.O.")


def test_diehard_is_a_methuselah():
    assert str(life.identify(life.parse("6bo$2o$bo3b3o!"))) == (
        "Methuselah: it vanishes only at generation 130."
    )


def test_the_player_loads_no_simulation():
    program = "import sys, cellsim.widgets; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cellsim.life", "cellsim.particles", "bs4"} & set(loaded)


def test_the_lab_in_the_authoring_guide_works():
    guide = (Path(__file__).parents[2] / "docs/authoring.md").read_text("utf-8")
    exec(re.findall("```python(.*?)```", guide, re.DOTALL)[-1], names := {"__name__": "__main__"})
    lab = names["drift"]()
    first = lab.state
    put(lab, "Wind", 3)
    press(lab, "Step")
    assert np.array_equal(lab.state, np.roll(first, 3, axis=1)) and not shown(lab)["error"]


def test_the_menu_mends_a_gun_that_was_broken_before_it_started():
    lab = labs.life(life.pattern("gun"), zoom=2)
    intact = pixels(lab)
    click(lab, 30, 20)
    assert lab.state.population != 36
    put(lab, "Pattern", "given")
    assert lab.state == life.pattern("gun") and np.array_equal(pixels(lab), intact)
