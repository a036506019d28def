"""What lesson 06 says of a run, against a run of its own cells."""

import numpy as np
import pytest
from scipy import ndimage

from tests.labs.hands import widgets
from tests.lessons.by_hand import after, opened, shifted, squares


def rules(*cells):
    return opened("06_outras_regras", "c06-03", "c06-60", *cells)


def fate(rule):
    """How the cell that sorts 160 rules sorts this one."""
    lesson = rules()
    lesson.plotted("c06-65", ("map(sortear_regra, range(160))", repr([rule])))
    return next(kind for group in lesson["placar"].values() for kind in group if group[kind])


def test_the_maze_grows_and_nothing_travels_in_it():
    lab = rules().run("c06-74")
    start, grown = lab.state, after(lab, 600)
    assert grown.sum() > 10 * start.sum() and np.array_equal(after(lab, 12), grown)


def test_a_square_outside_a_full_patch_sees_at_most_3_neighbours():
    lesson = rules("c06-62")
    assert lesson["contagens"][lesson["cheia"] == 0].max() == 3


def test_of_twelve_rules_those_with_b1_or_b2_invade_and_those_without_b3_stay_in():
    lab = rules().run("c06-61")
    generation, worlds = after(lab, 70)
    outside = {rule: int(board.sum()) - int(board[25:35, 25:35].sum()) for rule, board in worlds}
    assert generation == 60
    assert {n > 400 for rule, n in outside.items() if rule[1] in "12"} == {True}
    assert {n for rule, n in outside.items() if rule[1] not in "123"} == {0}


def test_17_of_160_rules_have_b3_without_b1_or_b2_and_only_they_end_in_between():
    easy, hard, last = rules("c06-65")["placar"].values()
    assert sum(last.values()) == 17 and min(last.values()) >= 2, last
    assert easy["meio-termo"] == hard["meio-termo"] == hard["invade"] == 0
    assert easy["invade"] > 0.9 * sum(easy.values())


@pytest.mark.parametrize(("rule", "end"), [("B34/S23", "invade"), ("B38/S23", "meio-termo")])
def test_b34_invades_and_b38_ends_in_between(rule, end):
    assert fate(rule) == end


def test_the_leopards_spots_have_one_width_and_join_up_if_the_ring_allows_80():
    lab = rules().run("c06-22")
    spots = after(lab, 40)
    labels, count = ndimage.label(spots)
    widths = ndimage.maximum(ndimage.distance_transform_edt(spots), labels, range(1, count + 1))
    sliders = [w for w in widgets(lab._root) if isinstance(getattr(w, "value", 0), tuple)][-2:]
    assert [slider.value[1] for slider in sliders] == [40, 50]
    for slider in sliders:
        slider.value = slider.value[0], 80
    assert np.std(widths) < 0.25 * np.mean(widths)
    assert ndimage.label(after(lab, 40))[1] < count / 3


def test_nearly_all_of_brians_brain_turns_into_ships():
    lab = rules("c06-17", "c06-81").run("c06-18")
    before, later = (np.array(after(lab, steps)) == 1 for steps in (40, 4))
    moved = sum(np.roll(later, 4 * way, axis) for way in (1, -1) for axis in (0, 1))
    assert before.any() and (moved[before] > 0).mean() > 0.7


def test_the_highlife_pattern_has_copied_itself_after_12_generations():
    lab = rules().run("c06-15")
    first = squares(lab.state)
    assert squares(after(lab, 12)) == shifted(first, -2, -2) | shifted(first, 2, 2)


def test_rule_184_flows_best_at_half_density():
    step, flows = rules("c06-10")["proxima_linha"], []
    for cars in range(10, 100, 10):
        road = np.random.permutation([1] * cars + [0] * (100 - cars)).tolist()
        for _generation in range(60):
            before, road = road, step(184, road)
        flows.append(np.greater(road, before).sum())
    assert flows == [10, 20, 30, 40, 50, 40, 30, 20, 10]
