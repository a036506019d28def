"""What lessons 12 and 13 say of a run, against a run of their own cells."""

import numpy as np
import pytest
from pytest import approx

from cellsim import automata, life
from tests.labs.hands import put
from tests.lessons.by_hand import after, by_value, clumps, opened

TOLERANCES = "[0.011, 0.013, 0.015, 0.017, 0.02, 0.025, 0.03]"


def trials(*cells):
    return opened("12_esta_vivo", "c12-03", *cells)


def lenia(*cells):
    return opened("13_lenia", "c13-03", "c13-06", "c13-35", "c13-08", "c13-10", "c13-12", *cells)


def test_the_cell_left_in_peace_divides():
    lab = trials().run("c12-04")
    assert len(clumps(lab.state)) == 1 and len(clumps(after(lab, 100))) == 2


def test_none_of_the_five_wounded_gliders_is_a_glider_again():
    [(boards,)] = trials().plotted("c12-06")
    whole, *wounded = (life.identify(life.Pattern.from_board(b)).kind for b in boards.values())
    assert whole == "spaceship" and len(wounded) == 5 and "spaceship" not in wounded


def test_langtons_table_copies_the_loop_in_151_steps():
    grid, loop = after(trials().run("c12-09"), 151), automata.langton_loop(0)
    windows = np.lib.stride_tricks.sliding_window_view(grid, loop.shape)
    assert (windows == loop).all(axis=(2, 3)).sum() == 1
    assert np.count_nonzero(grid) == np.count_nonzero(automata.langton_loop(151))


def test_a_wounded_loop_rarely_has_a_perfect_daughter():
    lesson, loop, daughters = trials("c12-09"), automata.langton_loop(0), []
    for square in np.argwhere(lesson["argola"]()):
        grid = lesson["apagar"](lesson["argola"](), *square)
        for _step in range(151):
            grid = automata.langton_step(grid)
        windows = np.lib.stride_tricks.sliding_window_view(grid, loop.shape)
        daughters.append((windows == loop).all(axis=(2, 3)).any())
    assert np.mean(daughters) < 0.2


def test_only_the_cell_outlives_the_loss_of_a_fifth_of_its_body():
    [(successes, _label)] = trials("c12-04", "c12-06", "c12-09", "c12-11").plotted("c12-12")
    assert successes["planador"] == successes["argola"] == 0 and successes["célula"] >= 8


@pytest.mark.parametrize(("a", "b"), [(True, False), (True, True), (False, True), (False, False)])
def test_the_output_is_1_only_with_a_on_and_b_off(a, b):
    lesson = trials("c12-14")
    lab = lesson.run("c12-15")
    put(lab, "A", a)
    put(lab, "B", b)
    assert lesson["chega"](after(lab, 100)) == (a and not b)


@pytest.mark.parametrize(("a", "b"), [(1, 0), (1, 1), (0, 1)])
def test_the_gate_does_in_golly_what_the_lesson_says(golly, a, b):
    lesson = trials("c12-14")
    # Golly's file does not say where the cells lie, so a far block marks the corner.
    corner = life.Pattern([(-300, -300), (-300, -299), (-299, -300), (-299, -299)])
    start = life.Pattern(lesson["ligar"](a, b).cells | corner.cells)
    for generations in (300, 615):
        cells = life.parse(golly(start.to_rle(), generations)).to_array()
        theirs = life.Pattern(cells - cells.min(axis=0) - 300)
        assert theirs.cells == start.advance(generations).cells
        assert lesson["chega"](theirs) == (a and not b)


def moths(steps, *changes, **sliders):
    lesson = trials()
    lesson.run("c12-19")
    lab = lesson.run("c12-21", *changes)
    for name, value in sliders.items():
        put(lab, name, value)
    after(lab, steps)
    return lab


def test_with_all_three_ingredients_the_daughters_are_born_ever_darker():
    daughters = moths(300).measures["filhas"][::100]
    assert daughters == sorted(daughters, reverse=True) and daughters[-1] == approx(0.2, abs=0.05)


def test_without_mutation_all_moths_keep_one_colour():
    assert np.unique(moths(50, mutacao=0).state).tolist() == [0.8]


def test_without_heredity_the_adults_darken_faster_but_not_their_daughters():
    without, with_it = moths(20, heranca=False).measures, moths(20).measures
    assert without["adultas"][-1] < min(0.35, with_it["adultas"][-1])
    assert without["filhas"][-1] == approx(0.5, abs=0.03)


def test_two_barks_make_two_populations_with_a_sharp_border():
    columns = np.mean(moths(300, ("[j], casca)", "[j], 0.8 if j < 22 else 0.2)")).state, axis=0)
    assert columns[3:19] == approx(0.8, abs=0.1) and columns[25:42] == approx(0.2, abs=0.1)


def test_without_selection_light_and_dark_patches_drift_and_nothing_adapts():
    grid = np.array(
        moths(200, ("foi_devorada(mariposas[i][j], casca)", "random.random() < 0.5")).state
    )
    assert grid.mean() > 0.5 and grid.std() > 0.15
    assert np.corrcoef(grid.ravel(), np.roll(grid, 1, 1).ravel())[0, 1] > 0.3


def test_growth_and_clipping_are_still_the_game_of_life():
    assert lenia().printed("c13-06") == ["Ainda é o jogo da vida? True"]


@pytest.mark.parametrize(("offset", "way"), [(2, -1), (-2, 1)])
def test_orbium_forms_and_glides_away_from_its_spot(offset, way):
    lab = lenia().run("c13-14")
    put(lab, "desvio", offset)
    before, later = after(lab, 60), after(lab, 10)
    assert 60 < later.sum() < 85 and np.allclose(later, later[::-1][np.arange(48) - 1], atol=1e-6)
    shifts = {n: np.abs(np.roll(before, n, 1) - later).sum() for n in range(-9, 10)}
    assert np.sign(min(shifts, key=shifts.get)) == way


def test_a_centred_spot_fades_away():
    lab = lenia().run("c13-14")
    put(lab, "desvio", 0)
    assert after(lab, 100).sum() == 0


def masses(*changes):
    runs = by_value(lenia().run("c13-16", *changes), "massa")
    return {tolerance: mass for tolerance, [mass] in runs.items()}


def test_orbium_fades_at_0_02_and_doubling_the_tolerance_floods_the_board():
    mass = masses()
    assert mass[0.011] == mass[0.02] == 0 and mass[0.03] > 300, mass
    assert 60 < mass[0.015] < 90 and 60 < mass[0.017] < 90


def test_an_orbium_100_steps_old_floods_the_board_at_0_02():
    assert masses(("range(60)", "range(100)"), (TOLERANCES, "[0.02]"))[0.02] > 300


@pytest.mark.parametrize("age", ["range(60)", "range(100)"])
def test_orbium_holds_from_0_014_to_0_019(age):
    mass = masses(("range(60)", age), (TOLERANCES, "[0.012, 0.014, 0.019]"))
    assert [60 < each < 90 for each in mass.values()] == [False, True, True], mass


def test_the_pointed_rule_makes_a_creature_that_veers_after_some_hundreds_of_steps():
    lab = lenia("c13-24", "c13-26", "c13-28").run("c13-30")
    assert 50 < after(lab, 100).sum() < 90
    assert 50 < after(lab, 500).sum() < 90
    drift = np.abs(np.array(lab.measures["linha"]) - 24)
    assert drift[:100].max() < 0.01 and drift.max() > 2, drift[::50]
