"""What lessons 07, 08 and 09 say of a run, against a run of their own cells."""

from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import KDTree

from cellsim import particles
from tests.labs.hands import press, put
from tests.lessons.by_hand import after, clumps, neighbours, opened


def law(*cells):
    return opened("07_particulas", "c07-03", *cells)


def own_program():
    return law("c07-10", "c07-18", "c07-81", "c07-83", "c07-85", "c07-87", "c07-89")


def ecosystem(*cells):
    return opened("09_ecossistema", "c09-03", "c09-75", *cells)


def test_the_first_lab_forms_cells():
    assert len(clumps(after(law().run("c07-04"), 75))) >= 2


def test_a_lone_particle_turns_half_round_and_trembles_on_the_spot():
    assert law().printed("c07-16")[0] == "Sozinha: 180"
    [(paths,)] = law("c07-10").plotted("c07-12")
    assert np.allclose(paths["α = 180°"][::2], 0)


def test_at_144_degrees_a_lone_particle_is_back_in_five_steps():
    [(paths,)] = law("c07-10").plotted("c07-12", ("90, 180)", "90, 180, 144)"))
    assert np.flatnonzero(np.hypot(*np.transpose(paths["α = 144°"])) < 1e-9)[1] == 5


def test_a_particle_seeks_from_11_to_21_and_again_from_32_to_42():
    lab, seeks = law("c07-10", "c07-74", "c07-16", "c07-61").run("c07-62"), []
    for group in range(1, 46):
        put(lab, "vizinhas", group)
        start, following = after(lab, 1)  # The group is on its right.
        if following[0] > start[0]:
            seeks.append(group)
    assert seeks == [*range(11, 22), *range(32, 43)]


@pytest.mark.parametrize(("group", "flees"), [(5, True), (16, False), (22, True), (37, False)])
def test_a_particle_ends_far_from_a_group_that_it_flees_and_near_one_that_it_seeks(group, flees):
    lab = law("c07-10", "c07-74", "c07-16", "c07-61").run("c07-62")
    put(lab, "vizinhas", group)
    x, y, _heading = after(lab, 60)[-1]
    assert np.hypot(x, y) > 4 if flees else np.hypot(x, y) < 2.5


def test_a_cap_of_10_turns_the_cells_to_gas():
    lab = law().run("c07-20")
    assert len(clumps(lab.state)) >= 2
    assert particles.census(after(lab, 75)).cells < 0.2


def test_a_cap_of_16_collapses_the_cells_to_points():
    shares = particles.census(after(law().run("c07-20", ("TETO = 10", "TETO = 16")), 75)).fractions
    assert shares["magenta"] > max(0.2, 5 * (shares["blue"] + shares["yellow"])), shares


def test_the_pupils_program_makes_a_cell_in_100_steps_and_none_with_beta_reversed():
    lesson = own_program()
    lab = lesson.run("c07-90")
    good = lesson["como_mundo"](after(lab, 100))
    put(lab, "beta", -17)
    press(lab, "Recomeçar")
    bad = lesson["como_mundo"](after(lab, 100))
    assert particles.census(good).cells > 1 and particles.census(bad).cells < 0.5


def test_two_runs_of_one_program_differ_unless_they_share_a_seed():
    lesson = own_program().run_all("c07-90")
    [(worlds,)] = lesson.plotted("c07-25")
    assert worlds["Primeira rodada"] != worlds["Segunda rodada"]
    assert lesson.printed("c07-27") == ["Idênticos? True"]


def test_reversing_beta_squeezes_some_cells_into_dense_balls_that_last():
    lab = law().run("c07-04")
    cells = after(lab, 100)
    put(lab, "β", -17)
    soon, late = after(lab, 75), after(lab, 150)
    packed = [particles.census(world).fractions["yellow"] for world in (cells, soon, late)]
    assert min(packed[1:]) > 4 * packed[0] and max(clumps(late)) > max(clumps(cells))


def test_the_whole_program_has_a_clump_after_100_steps():
    lesson = opened("07_todo_o_programa", "c07b-03", "c07b-05")
    assert lesson.printed("c07b-07") == ["(0, 1)"]
    assert lesson.printed("c07b-09") == ["[[10.   10.67 90.  ]]"]
    lesson.run("c07b-11")
    table = np.array(lesson["particulas"])
    assert clumps(particles.World(table[:, :2], table[:, 2], 30))


def test_nine_blocks_hold_some_twenty_candidates_in_a_box_of_any_size():
    lesson = opened("08_busca_de_vizinhas", "c08-03", "c08-35")
    counts = [[int(line.split()[4]) for line in lesson.printed("c08-73")] for _run in range(20)]
    assert np.mean(counts, axis=0) == approx([22.5] * 3, abs=3)


def test_both_searches_give_exactly_the_same_world():
    cells = "c08-03", "c08-70", "c08-72", "c08-35", "c08-10", "c08-18", "c08-76", "c08-64"
    lesson = opened("08_busca_de_vizinhas", *cells)
    assert lesson.printed("c08-79") == ["Idênticos depois de 20 passos? True"]


def test_the_planted_cell_thrives_at_a_density_of_0_08():
    assert len(clumps(after(ecosystem().run("c09-04"), 300))) >= 2


def test_a_cell_absorbs_nutrients_grows_and_divides():
    [(photos,)] = ecosystem().plotted("c09-06")
    sizes = [clumps(world) for world in photos.values()]
    assert len(sizes[1]) == 1 and len(sizes[-1]) == 2, sizes
    assert sum(sizes[0]) < sum(sizes[1]) < sum(sizes[2]) < sum(sizes[-1]), sizes


def test_a_starved_cell_shrinks_to_twenty_or_thirty_particles():
    [(photos,)] = ecosystem("c09-06").plotted("c09-08")
    first, *_, last = ((neighbours(world) > 12).sum() for world in photos.values())
    assert first > 40 and 20 <= last <= 30


@pytest.mark.parametrize(("cell", "peak"), [("c09-60", 20.5), ("c09-63", 15)])
def test_the_cells_peak_is_near_360_over_beta_neighbours(cell, peak):
    [(_counts, curves, *_)] = ecosystem("c09-60").plotted(cell)
    [heights] = curves.values()
    assert 12 + np.argmax(heights[12:]) == approx(peak, abs=1), heights
    assert min(heights[8:13]) < min(max(heights[:8]), max(heights[12:])) / 2  # two peaks


@cache
def growth(cell):
    """The nutrients, the cells and the last world that the cell draws."""
    free, cells, (world, _title) = ecosystem("c09-76", "c09-16").plotted(cell)
    return np.array(free[1]["nutrientes"]), np.array(cells[1]["células"]), world


def test_nutrients_fall_ever_more_slowly_to_some_170_and_the_cells_level_off():
    free, cells, _world = growth("c09-66")
    assert free[0] - free[12] > 2 * (free[12] - free[24]) and free[-10:].mean() == approx(
        170, abs=15
    ), free
    assert cells[-6:].mean() == approx(cells[-12:-6].mean(), rel=0.1), cells


def test_half_as_many_particles_again_make_twice_the_cells_and_leave_some_125_nutrients():
    free, cells, _world = growth("c09-68")
    assert cells[-5:].mean() / growth("c09-66")[1][-5:].mean() == approx(2, abs=0.3)
    assert cells[-5:].mean() == approx(9, abs=1) and free[-5:].mean() == approx(125, abs=15)


@pytest.mark.parametrize("cell", ["c09-66", "c09-68"])
def test_growth_stops_at_one_concentration_of_nutrients(cell):
    world, spots = growth(cell)[2], np.indices((70, 70)).reshape(2, -1).T
    is_free = neighbours(world) <= 12
    distances = KDTree(world.positions[~is_free] % 70, boxsize=70).query(spots)[0]
    assert 0.04 <= round(is_free.sum() / (distances > 5).sum(), 2) <= 0.05


@pytest.mark.parametrize("seed", [4, 1, 2, 5])
def test_a_cap_of_25_makes_one_giant_and_a_cap_of_35_two_daughters(seed):
    [(photos,)] = ecosystem("c09-78").plotted("c09-80", ("semente = 4", f"semente = {seed}"))
    young, giant, daughters = map(clumps, photos.values())
    assert (len(young), len(giant), len(daughters)) == (1, 1, 2)
    assert giant[0] > max(young + daughters)


def test_life_goes_from_rare_at_0_07_to_nearly_sure_at_0_10_and_comes_oftener_in_a_larger_box():
    lesson = ecosystem("c09-10")
    [(densities, curves, *_)] = lesson.plotted("c09-12")
    chance = dict(zip(densities, *curves.values()))
    assert chance[0.07] <= 25 and chance[0.08] <= 50 and chance[0.1] >= 85
    lesson.plotted("c09-12", ("500", "2000"), ("0.06, 0.07, 0.08, 0.09, 0.10", "0.08"))
    assert lesson["chances"][0] > chance[0.08]


def test_our_law_and_many_others_gather_the_particles():
    [(alphas, betas, shares)] = ecosystem().plotted("c09-24")
    light = shares > 3 * shares[:, betas.index(0)].mean()  # With β = 0, they stay a gas.
    assert light[alphas.index(180), betas.index(17)] and 5 < light.sum() < 20
