import re

import matplotlib.pyplot as plt
import numpy as np
import pytest

import cellsim
from cellsim import life, particles, plots
from cellsim.plots import paper
from cellsim.plots.colouring import coloured


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_a_board_is_drawn_black_on_white_with_row_0_on_top():
    board = life.random_board((4, 7), seed=0)
    figure, ax = plt.subplots()
    plots.board(board, ax=ax)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, 0]
    for (row, column), alive in np.ndenumerate(board):
        x, y = ax.transData.transform((column, row)).astype(int)
        assert pixels[y, x] == (0 if alive else 255)
    assert ax.yaxis_inverted()


def test_users_text_stays_text():
    words = r"3o$2b$\frac{ <b>"
    plots.board([[1]], words)
    plots.worlds({words: particles.random_world(5)})
    plots.curves([1, 2], {words: [1, 2]}, words, words)
    plots.bars({words: 1}, words)
    plots.timeline({1970: words})
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
        texts = [t for t in plt.figure(number).findobj(plt.Text) if t.get_text() == words]
        assert texts and not any(text.get_parse_math() for text in texts)


def test_axes_take_a_decimal_comma():
    cellsim.set_language("pt")
    plots.curves([0, 1], {"a": [0, 1]})
    assert "0,2" in [label.get_text() for label in plt.gca().get_xticklabels()]


@pytest.mark.parametrize("language", ["pt", "fr"])
def test_the_paper_lesson_is_four_a4_pages(language, tmp_path):
    cellsim.set_language(language)
    plots.counters_pdf(tmp_path / "sheet.pdf")
    boxes = re.findall(
        rb"/MediaBox \[ 0 0 (\d+)\.\d+ (\d+)\.\d+ \]", (tmp_path / "sheet.pdf").read_bytes()
    )
    assert boxes == [(b"595", b"841")] * 4


def grey_at(ax, x, y):
    ax.figure.canvas.draw()
    across, up = ax.transData.transform((x, y)).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-1 - up, across, :3].mean()


def test_the_map_has_alpha_across_and_beta_up():
    shares = np.zeros((3, 2))
    shares[2, 0] = 1
    plots.law_map([0, 90, 180], [-10, 10], shares)
    ax = plt.gcf().axes[0]
    bright = [(x, y) for x in range(3) for y in range(2) if grey_at(ax, x, y) > 128]
    assert bright == [(2, 0)] and ax.get_xlim() == (-0.5, 2.5)
    assert [ax.get_xticklabels()[2].get_text(), ax.get_yticklabels()[0].get_text()] == [
        "180°",
        "-10°",
    ]


def test_each_counter_has_its_colour():
    plots.counters([[life.BLACK, life.WHITE, life.STACK]])
    for shift in (0, 0.32):  # the middle of a disc, and its rim
        assert [grey_at(plt.gca(), x + shift, 0) for x in (0, 1)] == [0, 255]
    assert grey_at(plt.gca(), 2, 0) == 0


def test_an_elementary_rule_reads_from_111_to_000():
    plots.elementary_rule(30)

    def black(x, y):
        return str(int(grey_at(plt.gca(), x, y) == 0))

    trios = ["".join(black(x + side, 0.25) for side in (-0.25, 0, 0.25)) for x in range(8)]
    assert trios == ["111", "110", "101", "100", "011", "010", "001", "000"]
    assert "".join(black(x, -0.06) for x in range(8)) == "00011110"


def test_the_answer_sheet_follows_each_pattern():
    *_others, answers = paper._pages()
    populations = re.findall(r"population (\d+)", " ".join(t.get_text() for t in answers.texts))
    assert list(map(int, populations)) == [3] * 5 + [4, 7, 6, 6, 8] + [5] * 5  # as Golly has them


@pytest.mark.parametrize("angle", range(0, 360, 15))
def test_the_neighbour_covers_no_label(angle):
    dx, dy = 3.1 * np.cos(np.radians(angle)), 3.1 * np.sin(np.radians(angle))
    plots.side(0, dx, dy)
    plt.gcf().canvas.draw()
    dot = plt.gca().transData.transform((dx, dy))
    assert not any(text.get_window_extent().padded(6).contains(*dot) for text in plt.gca().texts)


def test_each_pupil_gets_another_board_and_the_key_has_them_all(tmp_path):
    boards = paper._boards_for("Ana\nZé $x$; Bia,", seed=1)
    assert list(boards) == ["1 Ana", "2 Zé $x$", "3 Bia"]
    *sheets, key = paper._test(boards)
    for (name, board), sheet in zip(boards.items(), sheets, strict=True):
        assert f"Sheet {name}" in [text.get_text() for text in sheet.texts]
        assert f"{name} → population {life.step(board).sum()}" in [t.get_text() for t in key.texts]
    many = paper._boards_for(paper.MAX_PUPILS, seed=1).values()
    assert len({str(life.Pattern.from_board(b).to_board()) for b in many}) == paper.MAX_PUPILS
    with pytest.raises(ValueError, match="pupils"):
        plots.counters_pdf(tmp_path / "test.pdf", pupils=paper.MAX_PUPILS + 1)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.bars([1, 2]),
        lambda: plots.curves([1, 2], [1, 2]),
        lambda: plots.curves([1, 2], {"a": [1]}),
        lambda: plots.worlds([particles.random_world(1)]),
    ],
)
def test_a_chart_given_the_wrong_thing_says_what_it_takes(draw):
    with pytest.raises(ValueError, match="a dict such as|needs 2 values"):
        draw()


def test_a_rounding_error_does_not_stretch_a_gradient():
    assert coloured([[0.5, 1 + 2e-16]], "gray")[1].span == (0, 1)
