"""What lesson 11 and its three worlds say of a run, against a run of their own cells."""

import numpy as np
import pytest
from pytest import approx

from tests.labs.hands import press, put
from tests.lessons.by_hand import after, by_value, opened

DENSITIES = "[0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8]"


def project(*cells):
    return opened("11_projeto", "c11-03", *cells)


def forest():
    return project("c11-06", "c11-08", "c11-72", "c11-12")


def world(*cells):
    return opened("11_tres_mundos", "c11b-02", *cells)


def means(results, measure):
    return {value: runs.mean() for value, runs in by_value(results, measure).items()}


def column(results, heading):
    """A column of the table that the pupil reads, by the parameter's value."""
    head, *lines = (line.replace(",", ".").split(" | ") for line in str(results).splitlines())
    place = next(place for place, words in enumerate(head) if heading in words)
    return {float(line[1]): float(line[place]) for line in lines}


@pytest.fixture(scope="module")
def fires():
    return forest().run("c11-63")


def test_one_burnt_tree_of_two_is_a_half():
    assert forest().printed("c11-12") == ["0.5"]


def test_a_forest_with_no_trees_suffers_no_damage():
    lab = forest().run("c11-10")
    put(lab, "densidade", 0)
    after(lab, 3)
    assert lab.measures["estrago"][-1] == 0


def test_six_forests_of_one_density_burn_very_differently():
    shares = [int(line.split()[0]) for line in forest().printed("c11-16")]
    assert len(shares) == 6 and max(shares) - min(shares) > 40


def test_the_damage_rises_mostly_between_densities_of_50_and_70_percent(fires):
    damage = means(fires, "estrago")
    assert damage[0.7] - damage[0.5] > 0.7 * (damage[0.8] - damage[0.4])
    assert damage[0.4] == approx(0.1, abs=0.04) and damage[0.8] > 0.95


def test_runs_vary_most_near_the_threshold_where_a_quarter_is_a_possible_result(fires):
    runs = by_value(fires, "estrago")
    assert runs[0.6].std() > 3 * max(runs[0.4].std(), runs[0.8].std())
    assert runs[0.6].min() < 0.3 and runs[0.6].mean() > 0.5


def test_60_repeats_halve_the_margin_and_leave_the_standard_deviation(fires):
    more = forest().run("c11-63", (DENSITIES, "[0.55, 0.6]"), ("repeats=15", "repeats=60"))
    for heading, ratio in (("margem", 0.5), ("desvio padrão", 1)):
        before, now = column(fires, heading), column(more, heading)
        assert [now[d] / before[d] for d in (0.55, 0.6)] == approx([ratio] * 2, rel=0.2)


def test_an_experiment_gives_the_same_numbers_again_unless_its_seed_changes():
    lesson = project("c11-40")
    first, again = (lesson.run("c11-41", ("steps=100", "steps=10")) for _time in range(2))
    other = lesson.run("c11-41", ("steps=100", "steps=10, seed=100"))
    assert first.rows == again.rows
    assert means(first, "distancia_media") != means(other, "distancia_media")


def test_the_ant_has_no_spread_without_dirt_and_some_with_it():
    runs = by_value(project("c11-20", "c11-67", "c11-21").run("c11-22"), "pretas")
    assert [len(set(blacks)) > 1 for blacks in runs.values()] == [False, True, True, True]


def test_the_ants_road_begins_near_step_10000():
    lab = project("c11-20", "c11-67").run("c11-21")
    put(lab, "passos", 104)  # the road's period
    moves = np.diff([after(lab, 1)[1:3] for _period in range(108)], axis=0)
    last_stray = np.flatnonzero((moves != moves[-1]).any(axis=1))[-1]
    assert abs(moves[-1]).tolist() == [2, 2] and 104 * (last_stray + 2) == approx(10_000, abs=300)


def test_sand_settles_at_2_1_grains_if_it_falls_slowly_and_2_5_at_12_a_step():
    change = "[1, 3, 10]}, repeats=5", "[1, 12]}, repeats=2"
    heights = means(project("c11-24", "c11-25").run("c11-26", change), "altura")
    assert heights == approx({1: 2.1, 12: 2.5}, abs=0.1)


def test_sand_piles_up_without_end_above_12_a_step():
    lesson, change = project("c11-24", "c11-25"), ("[1, 3, 10]}, repeats=5", "[13]}, repeats=1")
    early, late = (lesson.run("c11-26", change, ("1200", steps)) for steps in ("1200", "2400"))
    assert 2.7 < means(early, "altura")[13] < means(late, "altura")[13] - 0.25


def test_traffic_flows_best_between_densities_of_10_and_20_percent():
    flows = means(project("c11-28", "c11-68", "c11-29").run("c11-30"), "fluxo")
    assert 0.1 <= max(flows, key=flows.get) <= 0.2


def test_the_flocks_order_collapses_between_30_and_70_degrees():
    order = means(project("c11-32", "c11-69", "c11-33").run("c11-34"), "ordem")
    assert order[30] > 0.7 and order[70] < 0.35


def test_the_colony_dies_at_a_width_of_0_03_and_spreads_at_0_04():
    masses = by_value(project("c11-36", "c11-70", "c11-37").run("c11-38"), "massa")
    assert masses[0.03].max() == 0 and masses[0.04].min() > 0.15  # It starts at 0.08.


def epidemic(contagion):
    """The lab, once nobody is ill."""
    lab = world("c11b-03").run("c11b-04")
    put(lab, "contagio", contagion)
    press(lab, "Recomeçar")
    while lab.measures["doente"][-1]:
        after(lab, 1)
    return lab


def test_less_contagion_makes_a_lower_and_later_peak_and_below_0_2_it_dies_early():
    *waves, fizzle = (epidemic(each).measures["doente"] for each in (0.35, 0.25, 0.2, 0.15))
    assert (np.diff([max(ill) for ill in waves]) < 0).all()
    assert (np.diff([np.argmax(ill) for ill in waves]) > 0).all()
    assert max(fizzle) < 20 and len(fizzle) < len(waves[0])


def test_at_some_contagion_the_epidemics_form_two_groups_and_the_lower_never_spread():
    shares = by_value(world("c11b-03", "c11b-04").run("c11b-06"), "atingidos")
    low, high = (shares[0.25] < 3 / 1600).sum(), (shares[0.25] > 0.9).sum()
    assert low >= 2 and high >= 2 and low + high == 15


def test_asking_for_35_percent_of_like_neighbours_gives_75_and_asking_for_none_undoes_nothing():
    lab = world("c11b-08").run("c11b-09")
    settled = after(lab, 60)
    assert lab.measures["segregacao"][-1] == approx(0.75, abs=0.04)
    put(lab, "exigencia", 0)
    assert after(lab, 20) == settled


def test_rabbits_peak_before_foxes():
    lab = world("c11b-13").run("c11b-14")
    after(lab, 200)
    rabbits, foxes = (np.array(n) - np.mean(n) for n in lab.measures.values())
    lags = {lag: rabbits @ np.roll(foxes, -lag) for lag in range(-15, 16)}
    assert max(lags, key=lags.get) > 0


def test_foxes_too_hardy_or_too_frail_mostly_die_out():
    foxes = by_value(world("c11b-13", "c11b-14").run("c11b-16"), "raposa")
    assert foxes[0.3].all() and foxes[0.5].all()
    assert (foxes[0.05] == 0).mean() > 0.5 and (foxes[0.8] == 0).mean() > 0.5


def test_hardy_foxes_nearly_wipe_out_the_rabbits():
    lab = world("c11b-13").run("c11b-14")
    put(lab, "fome", 0.05)
    after(lab, 100)
    assert min(lab.measures["coelho"]) < max(lab.measures["coelho"][:20]) / 10


def test_about_half_the_grains_start_nothing_and_a_few_start_hundreds_of_topplings():
    lab = project("c11-24").run("c11-91")
    after(lab, 1500)
    sizes = np.array(lab.measures["avalanche"][300:])
    assert (sizes == 0).mean() == approx(0.5, abs=0.1) and 0 < (sizes >= 200).mean() < 0.05
