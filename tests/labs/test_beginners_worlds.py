"""`animate` with worlds as beginners hold them, and with their mistakes."""

import math
import random

import numpy as np
import pytest

from cellsim import labs, plots, set_language
from cellsim.labs.animation.pictures import Points
from tests.labs.hands import click, colour_at, control, press, put, shown

EMPTY, FIRE, row = 0, 1, 0
GRID = [[0, 1, 0], [1, 0, 0]]


def same(world):
    return world


class Animal:
    def __init__(self):
        self.x = 1


@pytest.mark.parametrize(
    ("grid", "labels"),
    [
        ([["T", "."]], ("T", ".")),
        ([[2, -1, 0]], ("-1", "0", "2")),
        ([[0, 40, 0]], ("0", "40")),
        ([[None, Animal()]], ("None", "Animal")),
        ([[1, "1"]], ("1", "'1'")),
        ([["🌲", "🔥"]], ("🌲", "🔥")),
    ],
)
def test_each_state_gets_its_own_colour_and_a_legend(grid, labels):
    lab = labs.animate(grid, same)
    assert lab.current.picture.key.labels == labels
    assert colour_at(lab, 0, 0) != colour_at(lab, 1, 0)


def test_a_colours_name_is_its_colour():
    lab = labs.animate([["vermelho", "bleu clair", "black"]], same)
    assert [colour_at(lab, x, 0) for x in range(3)] == ["#ff0000", "#8080ff", "#000000"]


def test_a_word_among_colours_that_names_none_is_pointed_out():
    lab = labs.animate([["azul", "vermleho"]], same)
    assert "vermleho is not a colour" in shown(lab)["notice"]
    for grid in ([["azul", "vermelho", "."]], [["lobo", "ovelha"]]):
        assert "not a colour" not in shown(labs.animate(grid, same))["notice"]


@pytest.mark.parametrize(
    "world",
    [
        [(1, 2), (3, 4), (5, 1)],
        [[1, 2, "a"], [3, 4, "b"], [5, 1, "a"]],
        [("a", 1, 2), ("b", 3, 4), ("a", 5, 1)],
    ],
)
@pytest.mark.parametrize("colours", [None, "rouge"])
def test_points_are_drawn_as_points(world, colours):
    lab = labs.animate(world, same, colours=colours)
    assert isinstance(lab.current.picture, Points)
    assert lab.current.picture.xy.tolist() == [[1, 2], [3, 4], [5, 1]]
    assert not colours or lab.current.picture.key.colours == ("#ff0000",)


def test_colours_go_by_the_state_however_it_is_written():
    lab = labs.animate([(1, 1, 0), (2, 5, 1), (4, 3, 0)], same, colours={0: "green", 1: "red"})
    assert isinstance(lab.current.picture, Points)
    assert lab.current.picture.places.tolist() == [0, 1, 0]
    assert (
        colour_at(labs.animate(GRID, same, colours={"1": "red", "0": "white"}), 1, 0) == "#ff0000"
    )


def move_the_ant(grid):
    global row
    row += 1
    return grid


@pytest.mark.parametrize(
    ("world", "step", "words"),
    [
        (GRID, lambda grid: grid[:1], "changed size, from 2 × 3 to 1 × 3"),
        (GRID, move_the_ant, "changes row, outside the world"),
        (GRID, lambda grid: [[n or None for n in line] for line in grid], "become None"),
        ([(1, 2)] * 9, lambda points: points[:1], "9 points have become one"),
    ],
)
def test_a_real_mistake_gets_a_sentence(world, step, words):
    lab = labs.animate(world, step)
    press(lab, "Step")
    assert words in shown(lab)["notice"]


def test_names_in_quotes_that_belie_the_variables_are_pointed_out():
    lab = labs.animate(GRID, same, colours={"FIRE": "red", "EMPTY": "white"})
    assert "0 = FIRE, 1 = EMPTY" in shown(lab)["notice"]
    lab = labs.animate(GRID, same, colors={"EMPTY": "white", "FIRE": "red"})
    assert "quotes" not in shown(lab)["notice"]
    lab = labs.animate(GRID, same, colours={"fíre": "red", "empty": "white"})
    assert "0 = fíre, 1 = empty" in shown(lab)["notice"]


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        ((same, lambda: GRID), {}, "swapped"),
        ((GRID, same), {"mesure": len}, "mean measure"),
        ((GRID, same), {"steps": 9}, r"steps\. Call it like this"),
        ((GRID, same), {"vary": {}}, r"vary\. Call it like this.*sliders="),
        ((GRID, same, len), {}, "measure=…"),
        ((GRID, same), {"measure": [len, sum]}, "one function"),
        ((GRID, same), {"colours": "turquoize"}, "turquoise"),
        ((GRID, same), {"sliders": {"wind": (0, 1)}}, "called wind: same"),
        (([], same), {"draw": "grid"}, "is empty"),
        (([(1, 2), (5, 3)], same), {"colours": ["red", "blue"]}, "have one colour"),
        (([[0, 1, 2]], same), {"colours": {"tree": "green", "fire": "red"}}, "0 = tree, 1 = fire"),
        (([[0, 25.5, 100]], same), {"colours": {0: "blue", 100: "red"}}, "gradient"),
        ((GRID, same), {"colours": {"red": 1, "blue": 0}}, "{1: 'red', 0: 'blue'}"),
        (([Animal(), Animal()], same), {}, "draw="),
        ((GRID, same), {"measure": lambda _grid: np.mean([])}, "mean of an empty list"),
    ],
)
def test_a_refusal_is_true(arguments, keywords, words, recwarn):
    with pytest.raises((ValueError, TypeError), match=words):
        labs.animate(*arguments, **keywords)
    assert not recwarn.list


def test_with_a_seed_reset_replays_the_measures():
    def step(grid):
        return [[random.randint(0, 9), int(np.random.randint(9))]]

    def total(grid):
        return sum(grid[0])

    lab = labs.animate([[0, 0]], step, measure=total, seed=3)
    press(lab, "Step", 5)
    first = lab.measures
    press(lab, "Reset")
    assert lab.measures == {"total": [0]}
    press(lab, "Step", 5)
    assert lab.measures == first and len(first["total"]) == 6


@pytest.mark.parametrize(
    ("world", "colours"),
    [
        ([[1, 7, "wolf"], [2, 5, "sheep"]], None),
        ([[1, 7, "wolf"], [2, 5, "sheep"]], {"wolf": "black", "sheep": "white"}),
        ([(1, 7, 0), (2, 5, 1)], {0: "green", 1: "red"}),
        ([(1, 7, False), (2, 5, True)], None),
    ],
)
def test_a_few_creatures_are_points_in_the_colours_of_their_kinds(world, colours):
    picture = labs.animate(world, same, colours=colours).current.picture
    assert picture.xy.tolist() == [[1, 7], [2, 5]]
    assert len({picture.key.colours[place] for place in picture.places}) == 2


@pytest.mark.parametrize("world", [(0, 0), ([0.5] * 30, [1.5] * 30), np.eye(5, 4) / 2])
def test_a_table_that_may_be_meant_as_points_is_said_to_be_a_grid(world):
    assert "drawn as a grid" in shown(labs.animate(world, same))["notice"]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda ax: random.randrange(0), "no whole number to draw"),
        (lambda ax: math.sqrt(-1), "root of a negative"),
        (lambda ax: 2.0**5000, "too large"),
        (lambda ax: GRID[0, 1], r"write \[i\]\[j\]"),
        (lambda ax: random.choices([0, 1], 10), "as in k=10"),
        (lambda ax: ax.plot(1, 2, color=rouge), "put it in quotes"),  # noqa: F821
        (lambda ax: int("a"), "not a number"),
        (lambda ax: round([1]), "a single number"),
        (lambda ax: np.zeros(3, 3), "as one pair"),
        (lambda ax: randint(0, 1), r"random\.randint"),  # noqa: F821
        (lambda ax: ax.plot([1, 2], [1]), "same length"),
        (lambda ax: ax.plot(1, 2, cor="red"), "no argument cor"),
        (lambda ax: ax.plot(1, 2, "vermelho"), "only in English"),
        (lambda ax: ax.imshow([1, 2]), "grid of numbers"),
    ],
)
def test_a_common_slip_is_explained_in_our_own_words(slip, cause):
    with pytest.raises(ValueError, match=cause):
        labs.animate(0, same, draw=lambda world, ax: slip(ax))


@pytest.mark.parametrize(
    ("ill", "well", "colours"),
    [
        ((1, 1, "ill", 0), (4, 2, "well", 0), {"well": "green", "ill": "red"}),
        ((1, 1, 0, "ill"), (4, 2, 1, "well"), {"well": "green", "ill": "red"}),
        ((1, 1, True, 0), (4, 2, False, 1), ["green", "red"]),
        ((1, 1, 1, 0), (4, 2, 0, 0), {0: "green", 1: "red"}),
        ((1, 1, 90, 1), (4, 2, 45, 0), {0: "green", 1: "red"}),
    ],
)
def test_a_point_with_four_values_is_coloured_by_its_kind(ill, well, colours):
    picture = labs.animate([ill, well], same, colours=colours).current.picture
    assert [picture.key.colours[place] for place in picture.places] == ["#ff0000", "#008000"]


@pytest.mark.parametrize("colours", [["red"], {"ant": "red"}])
@pytest.mark.parametrize("world", [[(0, 0)] * 200, [(1, 2), (5, 3)]])
def test_pairs_stay_points_however_their_colour_is_given(world, colours):
    picture = labs.animate(world, same, colours=colours).current.picture
    assert isinstance(picture, Points) and picture.key.colours == ("#ff0000",)


def test_a_click_among_points_gives_x_and_y():
    lab = labs.animate([(0, 0), (10, 10)], same, click=lambda points, x, y: [*points, (x, y)])
    click(lab, 2, 7)
    assert lab.state[-1] == pytest.approx((2, 7))


def test_colours_that_a_drawing_ignores_are_pointed_out():
    lab = labs.animate(GRID, same, draw=lambda grid, ax: ax.imshow(grid), colours=["red", "blue"])
    assert "not used with draw" in shown(lab)["notice"]


def test_pythons_english_is_left_out_but_a_pupils_own_words_are_kept():
    def ragged(_grid):
        return np.array([[1, 2], [1]])

    def fussy(_grid):
        raise ValueError("sem formigas")

    set_language("pt")
    for function, words in ((ragged, r"com esses valores\)"), (fussy, "ValueError: sem formigas")):
        with pytest.raises(ValueError, match=words):
            labs.animate(GRID, same, measure=function)


def test_a_failed_step_is_not_drawn_again_until_it_succeeds():
    def inverse(grid):
        return 1 / grid[0][0]

    random.seed(0)
    lab = labs.animate([[1]], lambda _grid: [[random.randint(0, 1)]], measure=inverse)
    press(lab, "Step", 30)
    assert lab.time < 5 and "divides by zero" in shown(lab)["error"]


def test_a_start_that_changes_a_global_is_pointed_out():
    assert "changes row" in shown(labs.animate(plant_on_the_last, same))["notice"]


def plant_on_the_last():
    return move_the_ant(GRID)


def test_a_slider_that_overrides_another_default_is_pointed_out():
    lab = labs.animate(
        lambda n=5: GRID * n, lambda grid, n=1: grid, draw="grid", sliders={"n": (1, 9)}
    )
    assert "all get its value" in shown(lab)["notice"]


def test_a_few_creatures_may_die_with_no_word_of_a_return():
    lab = labs.animate([(1, 2)] * 6, lambda points: points[:1])
    press(lab, "Step")
    assert "return" not in shown(lab)["notice"]


def test_with_a_seed_back_replays_a_step():
    lab = labs.animate([[0.5]], lambda _grid: [[random.random()]], seed=3)
    press(lab, "Step", 2)
    second = lab.state
    press(lab, "Back")
    press(lab, "Step")
    assert lab.state == second


def test_a_slider_remeasures_its_step_and_adds_none():
    lab = labs.animate(GRID, same, measure=lambda grid, by=1: by, sliders={"by": (1, 9)})
    press(lab, "Step", 2)
    put(lab, "by", 7)
    assert lab.measures == {"measure": [1, 1, 7]}


def test_a_point_is_painted_at_its_x_and_y():
    lab = labs.animate([(2, 7), (10, 10)], same, colours="red")
    assert (colour_at(lab, 2, 7), colour_at(lab, 7, 2)) == ("#ff0000", "#ffffff")


@pytest.mark.parametrize("hold", [list, tuple])
@pytest.mark.parametrize(("well", "ill"), [(0, 1), ("well", "ill")])
def test_balls_with_speeds_and_a_state_are_points(hold, well, ill):
    balls = [hold([0.5, 3.5, 2, -1, well]), hold([4.5, 1.5, -2, 1, ill])]
    colours, draw = {well: "green", ill: "red"}, None
    if hold is list and well == 0:
        with pytest.raises(ValueError, match='add draw="points"'):
            labs.animate(balls, same, colours=colours)
        draw = "points"
    picture = labs.animate(balls, same, colours=colours, draw=draw).current.picture
    assert picture.xy.tolist() == [[0.5, 3.5], [4.5, 1.5]] and picture.places.tolist() == [0, 1]


def test_a_small_grid_stays_a_grid_and_a_thin_one_is_said_to_be():
    for grid in ([[1.5, 2, 0.1, 0.3, 100] for _agent in range(6)], ((0, 1, 0, 2, 0),) * 6):
        lab = labs.animate(grid, same)
        assert lab.current.picture.places.shape == (6, 5) and "6 × 5" in shown(lab)["notice"]
    assert not shown(labs.animate(np.eye(5, 9, dtype=int), same))["notice"]
    assert "drawn as a grid" in shown(labs.animate([[n, 4, 1] for n in range(5)], same))["notice"]


def test_a_slider_with_no_value_between_0_and_1_says_so():
    lab = labs.animate(GRID, lambda grid, chance=0: grid[chance:], sliders={"chance": (0, 1)})
    assert "only 0 or 1" in shown(lab)["notice"]


def test_a_word_keeps_its_colour_and_has_a_legend_in_a_drawing():
    def draw(grid, ax):
        plots.board(grid, ax=ax)

    lab = labs.animate([["grass", "grass", "sheep"]], lambda g: [["wolf", *g[0][1:]]], draw=draw)
    assert colour_at(lab, 0, 0) == (grass := colour_at(lab, 1, 0))
    legend = lab._scene._view.ax.child_axes[0].get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["grass", "sheep"]
    press(lab, "Step")
    assert colour_at(lab, 0, 0) != colour_at(lab, 1, 0) == grass


def test_a_drawing_of_nothing_is_pointed_out():
    for draw, is_blank in ((lambda grid, ax: grid, True), (lambda _, ax: ax.plot([]), False)):
        notice = shown(labs.animate(GRID, same, draw=draw))["notice"]
        assert ("Nothing was drawn" in notice) == is_blank


@pytest.mark.parametrize(
    ("step", "is_unused"),
    [
        (lambda grid, p=0: grid, True),
        (lambda grid, p=0: [grid, p][0], False),
        (lambda grid, p=0: [[n * p for n in row] for row in grid], False),
        (lambda grid, **values: grid, False),
    ],
)
def test_a_slider_that_no_line_reads_is_pointed_out(step, is_unused):
    notice = shown(labs.animate(GRID, step, sliders={"p": (1, 5)}))["notice"]
    assert ("never uses p" in notice) == is_unused


def test_a_long_road_of_two_lanes_is_a_grid():
    road = [[n % 2, int(n % 3 == 0)] for n in range(30)]
    assert labs.animate(road, same, draw="grid").current.picture.places.tolist() == road


def test_a_decimal_comma_in_a_slider_is_pointed_out():
    lab = labs.animate(GRID, lambda grid, k=0: grid[k:], sliders={"k": (0, 0, 25)})
    assert "Decimals take a point" in shown(lab)["notice"]


def test_a_built_in_function_that_fails_is_named():
    with pytest.raises(ValueError, match="max cannot judge.*measure=max"):
        labs.animate(np.zeros((3, 3)), same, measure=max)


def test_a_name_written_among_numbers_is_pointed_out():
    lab = labs.animate(GRID, lambda _: [[0, "tree"]], colours={"soil": "brown", "tree": "green"})
    press(lab, "Step")
    assert "mixes numbers and texts" in shown(lab)["error"]


@pytest.mark.parametrize("rows", [["####", "#o #", "###"], ["XXXX", "Xo X", "XXX"]])
def test_a_typed_map_with_a_short_row_is_told_so(rows):
    with pytest.raises(ValueError, match="rows must all have one length"):
        labs.animate(rows, same)


def test_a_default_that_is_not_on_the_menu_is_pointed_out():
    lab = labs.animate(GRID, lambda grid, k=1.1: [[k]], sliders={"k": [1, 2]})
    assert "k starts at 1" in shown(lab)["notice"]


def test_points_may_start_with_none():
    lab = labs.animate([], lambda points: [*points, (1, 2, "fox"), (3, 1, "hare")])
    press(lab, "Step", 2)
    assert len(lab.current.picture.xy) == 4 and lab.current.picture.key.states == ("fox", "hare")


def test_a_slider_of_whole_numbers_skips_none():
    lab = labs.animate([[0] * 9], lambda world, rule=90: world, sliders={"rule": (0, 255)})
    slider, reached = control(lab, "rule"), []
    for place in range(slider.children[0].max + 1):
        slider.children[0].value = place
        reached.append(slider.value)
    assert reached == list(range(256))
