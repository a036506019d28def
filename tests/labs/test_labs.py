"""The labs outside a kernel, where a control acts at once. tests/browser has them alive."""

import gc
import re
import weakref
from io import BytesIO

import ipywidgets
import numpy as np
import pytest
from PIL import Image

import cellsim
from cellsim import automata, labs, life, particles
from cellsim.labs.particles_lab import COUNTS
from cellsim.particles.crowds import MAX_PAIRS
from tests.labs.hands import (
    OURS,
    box,
    click,
    colour_at,
    control,
    downloaded,
    pixels,
    press,
    put,
    shown,
    widgets,
)


def unwritten(*_arguments):
    raise NotImplementedError


def extremes(widget):
    if isinstance(widget, ipywidgets.Dropdown):
        return [value for _label, value in widget.options[:8]]
    if isinstance(widget, ipywidgets.IntSlider) and widget.description != "Speed":
        return [widget.max, 0]
    if isinstance(widget, ipywidgets.IntRangeSlider):
        return [(0, widget.max)]
    return [not widget.value] if isinstance(widget, ipywidgets.ToggleButton) else []


def on_screen(lab):
    values = [w.value for w in widgets(lab._root) if hasattr(w, "value")]
    return values, shown(lab)["status"], pixels(lab).tobytes()


@pytest.mark.parametrize("name", OURS)
def test_every_control_works_at_its_extremes_and_back_undoes_it(name):
    lab = getattr(labs, name)()
    press(lab, "Step")
    before = on_screen(lab)
    for widget in list(widgets(lab._root)):
        for value in extremes(widget):
            assert widget.description
            state, widget.value = lab.current, value
            if lab.current is not state:
                assert widget.value == value and not shown(lab)["error"], widget.description
                stepped = lab.time
                press(lab, "Step")
                assert not shown(lab)["error"], widget.description
                press(lab, "Back", 1 + (lab.time > stepped))
            assert on_screen(lab) == before, (widget.description, value)


@pytest.mark.parametrize("name", OURS)
def test_reset_returns_to_the_start_as_drawn_and_back_undoes_it(name):
    lab = getattr(labs, name)()
    if lab._scene.touchable and name != "counters":
        click(lab, 0.4, 0.4)
    start = on_screen(lab)
    press(lab, "Step", 2)
    later = on_screen(lab)
    press(lab, "Reset")
    assert on_screen(lab) == start != later
    press(lab, "Back")
    assert on_screen(lab) == later


@pytest.mark.parametrize("name", ["life", "particles", "brain", "rings", "butterfly"])
def test_a_seed_gives_one_world_and_the_users_state_is_a_copy(name):
    lab = getattr(labs, name)(seed=1)
    first = pixels(lab)
    if name != "particles":  # whose world is read-only
        lab.state[:] = 0
    press(lab, "Reset")
    assert np.array_equal(pixels(lab), first)
    assert np.array_equal(pixels(getattr(labs, name)(seed=1)), first)
    if name != "brain":
        press(lab, "Draw again")
        assert not np.array_equal(pixels(lab), first)


@pytest.mark.parametrize("name", OURS)
def test_every_lab_saves_a_gif_that_moves(name, tmp_path):
    lab = getattr(labs, name)()
    assert lab._repr_mimebundle_()["image/png"]
    lab.save_gif(tmp_path / "é run.gif", 3)
    with Image.open(tmp_path / "é run.gif") as gif:
        assert gif.n_frames == 3  # Pillow merges frames that are alike.
    assert lab.time == 0


def test_a_failed_gif_leaves_the_old_file(tmp_path):
    (path := tmp_path / "run.gif").write_bytes(b"old")
    with pytest.raises(ZeroDivisionError):
        labs.life(step=lambda board: 1 / 0).save_gif(path, 3)
    with pytest.raises(ValueError, match="frames"):
        labs.life().save_gif(path, 10**6)
    assert path.read_bytes() == b"old"


def test_a_gif_is_of_the_run_as_tuned_and_uses_up_no_chance():
    saved, other = (labs.particles(50, law=particles.Law(noise=20), seed=1) for _lab in range(2))
    for lab in (saved, other):
        put(lab, "β", -15)
    gif = Image.open(BytesIO(downloaded(saved, "Save a GIF")))
    for lab in (saved, other):
        press(lab, "Step", 3)
    assert saved.state == other.state and gif.n_frames == 100
    gif.seek(3)
    assert np.array_equal(np.asarray(gif.convert("RGB"))[34:], pixels(other))  # below its caption


@pytest.mark.parametrize(
    ("typed", "value", "text"),
    [("-17°", -17, "-17°"), ("−3,5", -3.5, "-3,5°"), (" 2.25 ", 2.25, "2,25°")],
)
def test_a_typed_number_is_what_runs(typed, value, text):
    cellsim.set_language("pt")
    lab = labs.particles(200, seed=1)
    first = lab.state
    box(lab, "β").value = typed
    press(lab, "Avançar")
    assert box(lab, "β").value == text
    assert lab.state == particles.run(first, 4, particles.Law(beta=value))


@pytest.mark.parametrize(
    ("label", "typed", "cause"),
    [
        ("β", "abc", "not a number"),
        ("β", "nan", "finite"),
        ("β", "900", "from -60 to 60"),
        ("Particles", "10,5", "whole"),
    ],
)
def test_a_typed_mistake_is_refused_and_the_box_goes_back(label, typed, cause):
    lab = labs.particles(200)
    before = box(lab, label).value
    box(lab, label).value = typed
    assert cause in shown(lab)["error"] and box(lab, label).value == before


def test_thousands_are_typed_as_people_write_them():
    lab = labs.particles(200)
    for typed, count in (("1.500", 1500), ("2 500", 2500)):
        box(lab, "Particles").value = typed
        assert len(lab.state) == count


def test_each_slider_of_the_law_acts_and_a_preset_keeps_the_world():
    lab = labs.particles(200, seed=1)
    first = lab.state
    put(lab, "Preset", "rings")
    assert lab.state == first and control(lab, "α").value == 45
    for label, value in (("Stride v", 1), ("Radius r", 3), ("Steps a frame", 2)):
        put(lab, label, value)
    press(lab, "Step")
    assert lab.time == 2 and lab.state == particles.run(first, 2, particles.Law(45, 4, 1, 3))


def test_a_planted_world_comes_back_with_its_density():
    world = particles.plant(particles.random_world(800, 0.08, 0), (50, 50), seed=0)
    lab = labs.particles(world=world)
    put(lab, "Density", 0.02)
    assert lab.state.size == pytest.approx(200)
    put(lab, "Density", 0.08)
    assert lab.state == world


def test_a_crowd_drawn_as_pixels_has_y_up():
    dust = particles.random_world(40_000, 0.01, seed=0)
    lab = labs.particles(world=particles.plant(dust, (0.25 * dust.size, 0.75 * dust.size), seed=0))
    picture = pixels(lab)[:420, :420]
    rows, columns = np.nonzero((picture == (0x0B, 0x4F, 0xA8)).all(axis=2))
    assert abs(rows.mean() - 107) < 3 and abs(columns.mean() - 107) < 3


def test_the_crystal_goes_back_the_way_it_came():
    lab = labs.crystal(7)
    put(lab, "Generation", 3)
    press(lab, "Step")
    for generation in (3, 7):
        press(lab, "Back")
        assert control(lab, "Generation").value == generation
        assert np.array_equal(lab.state, automata.crystal(generation))


def test_the_elementary_labs_controls():
    lab = labs.elementary(30, seed=0)
    click(lab, 0, 0)
    put(lab, "First row", True)
    assert np.array_equal(lab.state, automata.elementary(158, lab.state[0], 99))
    assert 70 < lab.state[0].sum() < 130


def test_the_rings_labs_controls():
    lab = labs.rings(seed=0)
    first = lab.state
    put(lab, "Rule", "majority")
    put(lab, "Birth (B)", (30, 60))
    press(lab, "Step")
    assert np.array_equal(
        lab.state, automata.rings(first, [automata.Ring(0, 4, (30, 60), (41, 81))])
    )
    assert control(lab, "Rule").value == ""
    put(lab, "Density", 0.1)
    assert lab.state.mean() == pytest.approx(0.1, abs=0.01)


def test_the_neighbourhood_that_lights_up():
    lab = labs.neighbourhood(seed=0)
    click(lab, 0, 0)
    put(lab, "Neighbourhood", "von Neumann")
    put(lab, "Radius", 2)
    lit = {
        (x, y)
        for x in (0, 1, 2, 17)
        for y in (1, 11)
        if colour_at(lab, x, y) in ("#ffe08a", "#1a1a6e")
    }
    assert lit == {(x, y) for x in (0, 1, 17) for y in (1, 11)}


def test_one_particle_keeps_those_that_were_moved():
    lab = labs.one_particle()
    click(lab, 2, -3.4, (2, 3))
    put(lab, "Other particles", 2)
    put(lab, "β", 10)
    assert np.allclose(lab.state.others, [(-1, 1.8), (2, 3)])
    press(lab, "Step")
    assert lab.state.heading == (30 - (180 - 10 * 2)) % 360


def test_the_filter_takes_any_pattern_that_fits():
    assert labs.sliding_filter(life.pattern("figure-8")).state.sum() == 18
    with pytest.raises(ValueError, match="3 to 12"):
        labs.sliding_filter(life.pattern("pulsar"))


def test_counters_are_marked_again_once_a_pattern_is_chosen():
    lab = labs.counters()
    put(lab, "Pattern", "empty")
    click(lab, 0, 0)
    assert lab.state[0, 0] == life.BLACK
    put(lab, "Pattern", "glider")
    click(lab, 0, 0)
    assert lab.state[0, 0] == life.WHITE


@pytest.mark.parametrize(("takes", "kind"), [("lists", list), ("array", np.ndarray)])
def test_a_pupils_step_gets_a_copy_of_the_kind_asked(takes, kind):
    def erase(board):
        assert type(board) is kind
        board[0][0] = 0
        return board

    lab = labs.life([[1, 1], [1, 1]], step=erase, step_takes=takes)
    press(lab, "Step")
    assert lab.state.tolist() == [[0, 1], [1, 1]]
    press(lab, "Back")
    assert lab.state.all()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda b: None, "return"),
        (lambda b: [[0]], "another size"),
        (lambda b: exit(), "SystemExit"),
    ],
)
def test_a_pupils_failure_is_shown(step, cause):
    lab = labs.life(step=step)
    press(lab, "Step")
    error = shown(lab)["error"]
    assert cause in error and "run its code cell again" in error and lab.time == 0
    assert not re.match(r"\w+(Error|Exit)", error) and not shown(lab)["notice"]


def test_unfinished_functions_give_way_to_the_packages():
    lab = labs.life(step=unwritten)
    first = lab.state
    press(lab, "Step")
    assert np.array_equal(lab.state, life.step(first)) and "not written yet" in shown(lab)["notice"]
    assert "not written yet" in shown(labs.particles(50, side=unwritten))["notice"]


def test_a_pupils_side_and_turn_drive_the_particles():
    def side(heading, dx, dy):
        return np.sign(np.sin(np.radians(heading) - np.arctan2(dy, dx)))

    def turn(left, right, alpha, beta):
        return alpha - beta * (left + right) * np.sign(right - left)

    world = particles.random_world(150, seed=0)
    for options, beta in (({"side": side}, 17), ({"side": side, "turn": turn}, -17)):
        lab = labs.particles(world=world, **options)
        press(lab, "Step")
        assert np.allclose(
            lab.state.positions, particles.step(world, particles.Law(beta=beta)).positions
        )


def test_no_slider_reaches_too_many_pairs():
    assert max(COUNTS) ** 2 / 2 < MAX_PAIRS


def test_the_counters_walk_through_a_generation():
    lab = labs.counters(life.pattern("glider"))
    first, notices = lab.state, []
    while "Generation 0" in shown(lab)["status"]:
        assert len(notices) < 2 * first.size
        press(lab, "Step")
        notices.append(shown(lab)["notice"])
    assert np.array_equal(lab.state, life.step(first, edges="dead"))
    told = [sum(rule in each for each in notices) for rule in ("Birth:", "Loneliness", "Survival")]
    assert told == [2, 2, 3]


def test_the_langton_lab_runs_langtons_loop():
    lab = labs.langton_loop()
    press(lab, "Go to generation 151")
    assert np.array_equal(np.trim_zeros(lab.state), automata.langton_loop(151))


def test_players_that_nobody_sees_are_freed():
    first = weakref.ref(labs.life())
    for _lab in range(5):
        labs.crystal()
    gc.collect()
    assert first() is None


def test_the_pupils_rule_runs_the_brain():
    lab = labs.brain(rule=lambda state, firing: 2 if state else int(firing == 3), seed=0)
    first = lab.state
    press(lab, "Step")
    assert np.array_equal(lab.state, 2 * first + life.step(first, rule="B3/S"))
