"""`labs.animate`, with functions as pupils write them."""

import random
import re

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib import colormaps
from matplotlib.colors import to_hex

import cellsim
from cellsim import labs, life, plots
from tests.labs.hands import box, click, colour_at, control, pixels, press, put, shown

GRID = [[0, 1, 2], [2, 0, 1]]


def same(state):
    return state


def legend(lab):
    shown(lab)
    return [text.get_text() for text in lab._scene.figure.axes[1].get_legend().get_texts()]


@pytest.mark.parametrize("form", [list, np.array])
def test_a_step_may_alter_its_input_which_keeps_its_form(form):
    def step(grid):
        assert type(grid) is type(start)
        grid[0][0] += 1
        return grid

    start = form([[0, 0, 0], [0, 0, 0]])
    lab = labs.animate(start, step)
    press(lab, "Step", 3)
    press(lab, "Back")
    assert (lab.state[0][0], start[0][0], legend(lab)) == (2, 0, ["0", "1", "2"])
    press(lab, "Reset")
    assert lab.state[0][0] == 0


@pytest.mark.parametrize(
    ("grid", "colours", "labels"),
    [
        (GRID, ["#fdfdf0", "#2e8b57", "#7f7f80"], ["0", "1", "2"]),
        (np.array(GRID, float), ["#fdfdf0", "#2e8b57", "#7f7f80"], ["0", "1", "2"]),
        (
            GRID,
            {"$a": "#fdfdf0", "b$": "#2e8b57", "$c^$": "#7f7f80"},
            ["0 = $a", "1 = b$", "2 = $c^$"],
        ),
        ([[-1, 5, 9]], {-1: "#fdfdf0", 5: "#2e8b57", 9: "#7f7f80"}, ["-1", "5", "9"]),
        ([[".", "T", "*"]], {".": "#fdfdf0", "T": "#2e8b57", "*": "#7f7f80"}, [".", "T", "*"]),
    ],
)
def test_colours_come_out_true_under_a_legend(grid, colours, labels):
    lab = labs.animate(grid, same, colours=colours)
    assert [colour_at(lab, x, 0) for x in range(3)] == ["#fdfdf0", "#2e8b57", "#7f7f80"]
    assert legend(lab) == labels

    plots.board(grid, colours=colours)
    figure = plt.gcf()
    figure.canvas.draw()
    x, y = figure.axes[0].transData.transform((1, 0)).astype(int)
    assert to_hex(np.asarray(figure.canvas.buffer_rgba())[-y, x] / 255) == "#2e8b57"
    plt.close(figure)


def test_real_numbers_get_a_bar_that_widens_and_never_narrows():
    lab = labs.animate(
        [[0.0, 0.25, 1.0]], lambda grid, by=3: by * np.array(grid), sliders={"by": (0, 3)}
    )
    viridis = colormaps["viridis"]
    assert [colour_at(lab, x, 0) for x in range(3)] == [
        to_hex(viridis(v)) for v in (0.0, 0.25, 1.0)
    ]
    press(lab, "Step")
    assert colour_at(lab, 2, 0) == to_hex(viridis(191))
    put(lab, "by", 0)
    press(lab, "Step")
    shown(lab)
    assert lab._scene.figure.axes[1].get_xlim() == (0, 4)


def test_a_slider_goes_by_name_starts_at_the_default_and_restarts_for_start():
    def start(width=3):
        return [[0] * width]

    def step(grid, p=0.33):
        return [[grid[0][0] + p] * len(grid[0])]

    def measure(grid, p, width):
        return {"p": p, "width": width}

    cellsim.set_language("fr")
    lab = labs.animate(start, step, sliders={"p": (0, 1), "width": (1, 9)}, measure=measure)
    assert [box(lab, name).value for name in ("p", "width")] == ["0,33", "3"]
    press(lab, "Avancer")
    box(lab, "p").value = "0,5"
    press(lab, "Avancer")
    assert lab.state == [[pytest.approx(0.83)] * 3]
    assert shown(lab)["status"].replace("\xa0", " ") == "Pas 2 · p : 0,5 · width : 3"
    assert lab._scene.curve.lines[0].get_ydata().tolist() == [0.33, 0.5, 0.5]
    put(lab, "width", 2)
    assert (lab.state, lab.time) == ([[0, 0]], 0)


def test_menus_tick_boxes_and_widgets_of_ones_own():
    def step(_state, wind="north", wet=True, heat=0):
        return wind, wet, heat

    heat = ipywidgets.FloatLogSlider(10)
    sliders = {"wind": ["south", "north"], "wet": False, "heat": heat}
    for _run_again in range(6):
        lab = labs.animate((), step, draw=lambda state, ax: None, sliders=sliders)
    put(lab, "wet", False)
    heat.value = 100
    press(lab, "Step")
    assert lab.state == ("north", False, 100) and heat.comm and control(lab, "heat") is heat


def test_reset_calls_start_again_unless_the_start_was_drawn_on():
    def flip(grid, row, column):
        grid[row][column] = 1 - grid[row][column]
        return grid

    random.seed(0)
    lab = labs.animate(lambda: [[0, 0, 0], [0, 0, random.random()]], same, click=flip)
    first = lab.state
    press(lab, "Reset")
    assert lab.state != first
    click(lab, 0, 0, (0.2, 0), (1, 0))
    press(lab, "Step")
    press(lab, "Reset")
    assert lab.state[0] == [1, 1, 0]
    press(lab, "Start afresh")
    assert lab.state[0] == [0, 0, 0]


def test_each_drawing_starts_from_clean_axes():
    def draw(x, ax):
        ax.figure.colorbar(ax.scatter([x], [0], c=[1], s=900))
        ax.plot([x], [1], "o", color="#c0ffee", markersize=30, label="dot")
        ax.bar([x + 1], [2])
        ax.invert_yaxis()
        if x == 5:
            ax.set_title("only now")
            ax.legend()

    lab = labs.animate(0, lambda x: x + 5, draw=draw)
    first = pixels(lab)
    press(lab, "Step")
    assert colour_at(lab, 5, 1) == "#c0ffee"
    press(lab, "Back")
    assert np.array_equal(pixels(lab), first)


def fail(*_arguments):
    return 1 / 0


def forgetful(*_arguments):
    pass


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"start": forgetful}, "forgetful não devolveu nada"),
        ({"start": fail}, "ZeroDivisionError"),
        ({"start": [[0, 1], [0]]}, "irregular"),
        ({"start": (GRID, 0)}, "Passe em draw="),
        ({"start": [[0, float("nan")]]}, "coluna 1, contém nan"),
        ({"colours": ["white", "red"]}, "estado 2 não tem cor"),
        ({"colours": ["brnco", "red", "blue"]}, "'brnco' não é uma cor"),
        ({"colours": "virids"}, "'viridis'"),
        ({"sliders": {"vento": (0, 1)}}, "parâmetro chamado vento"),
        ({"sliders": {"state": (0, 1)}}, "não pode ser state"),
        ({"step": lambda s, p: s, "sliders": {"p": (1, 0)}}, "mínimo, máximo"),
        ({"step": lambda s, p: s}, "precisa de um valor para p"),
        ({"step": GRID}, "nem parênteses"),
        ({"click": same}, r"same\(mundo, linha, coluna\)"),
        ({"draw": fail}, "ZeroDivisionError"),
        ({"draw": lambda state, ax: plt.plot([1])}, "eixos que a função recebe"),
        ({"measure": forgetful}, "Faltou o return"),
        ({"measure": same}, "Uma medida é um único número"),
    ],
)
def test_a_mistake_in_the_call_is_one_line(changes, cause):
    cellsim.set_language("pt")
    with pytest.raises(ValueError, match=cause) as raised:
        labs.animate(**{"start": GRID, "step": same} | changes)
    assert raised.value._render_traceback_() == str(raised.value).splitlines()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"step": forgetful}, "forgetful ne renvoie rien"),
        ({"step": fail}, "ZeroDivisionError"),
        ({"step": lambda grid: [[0], [0, 1]]}, "irrégulière"),
        ({"step": lambda grid: [[3]]}, "état 3 n’a pas de couleur"),
        ({"measure": lambda grid: 1 / (grid == GRID)}, "ZeroDivisionError"),
        ({"measure": lambda grid: {grid[0][0]: 1}}, "mêmes noms"),
    ],
)
def test_a_mistake_on_the_way_is_one_line_and_loses_nothing(changes, cause):
    cellsim.set_language("fr")
    lab = labs.animate(GRID, **{"step": lambda g: g[::-1], "colours": ["w", "g", "r"]} | changes)
    press(lab, "Avancer")
    error = shown(lab)["error"]
    assert cause in error and "\n" not in error and not re.match(r"\w+Error", error)
    assert (lab.state, lab.time) == (GRID, 0)


def test_pyplot_is_refused_while_another_figure_is_open():
    plt.plot([0])
    with pytest.raises(ValueError, match="axes that you are given"):
        labs.animate(GRID, same, draw=lambda state, ax: plt.plot([1]))


@pytest.mark.parametrize("shape", [(20, 4), (13, 3), (6, 4), (20, 9)])
def test_what_a_table_is_never_depends_on_the_seed(shape):
    outcomes = set()
    for seed in range(12):
        try:
            lab = labs.animate(life.random_board(shape, 0.05, seed), life.step)
            outcomes.add(type(lab.current.picture).__name__)
        except ValueError as error:
            outcomes.add('draw="grid" or draw="points"' in str(error))
    assert outcomes == ({True} if shape in ((20, 4), (13, 3)) else {"Grid"})


def test_draw_says_what_a_table_is():
    table = [[n, 2 * n, n % 2] for n in range(13)]
    assert labs.animate(table, list, draw="grid").current.picture.places.shape == (13, 3)
    points = labs.animate(table, list, draw="points", colours=["red", "blue"]).current.picture
    assert points.xy[5].tolist() == [5, 10] and points.places.tolist()[:3] == [0, 1, 0]
    with pytest.raises(ValueError, match="'points'"):
        labs.animate(table, list, draw="point")


def test_names_for_states_that_start_at_1():
    names = {"well": "green", "ill": "red", "cured": "blue"}
    lab = labs.animate([[1, 2, 3] * 3] * 5, lambda grid: [[1] * 9] * 5, colours=names)
    press(lab, "Step")
    assert lab.current.picture.key._legend == ["1 = well", "2 = ill", "3 = cured"]
    assert not lab.current.picture.places.any()
    unsure = labs.animate(np.tile([1, 2, 1], (5, 3)), list, colours=names)
    assert "If your states start at 1" in shown(unsure)["notice"]


def test_until_stops_the_lab_and_a_step_that_gives_up_is_named():
    lab = labs.animate([[0] * 9], lambda g: [[g[0][0] + 1] * 9], until=lambda g: g[0][0] == 2)
    press(lab, "Step", 5)
    assert lab.time == 2
    press(lab := labs.animate([[0] * 9], lambda grid: -1), "Step")
    assert "returned -1, and not a world" in shown(lab)["error"]


def test_a_curve_too_flat_to_see_gets_a_scale_of_its_own():
    lab = labs.animate([[1] * 9], list, measure=lambda grid: {"many": 5000, "few": 2})
    press(lab, "Step", 2)
    shown(lab)
    curves = lab._scene.curve
    heights = [line.get_transform().transform(line.get_xydata())[-1, 1] for line in curves.lines]
    assert min(heights) > curves.ax.bbox.y0 + 0.3 * curves.ax.bbox.height
