"""What lessons 00 to 05 and 10 say of a run, against a run of their own cells."""

import numpy as np
import pytest
from pytest import approx

from cellsim import automata, life
from tests.lessons.by_hand import after, opened, shifted, squares


def history(*cells):
    return opened("01_historia", "c01-03", *cells)


def counters():
    return opened("02_fichas", "c02-03", "c02-04", "c02-20", "c02-72")


def loops(*cells):
    return opened("03_lacos", "c03-03", "c03-06", "c03-13", "c03-68", *cells)


def convolution(*cells):
    return opened("04_convolucao", "c04-03", "c04-87", "c04-72", "c04-75", *cells)


def zoo(*cells):
    return opened("05_zoologico", "c05-03", *cells)


def speed(*cells):
    return opened("10_velocidade", "c10-03", "c10-04", *cells)


@pytest.mark.parametrize(
    ("stem", "cells"), [("00_comece_aqui", "c00-03 c00-04"), ("04_convolucao", "c04-03 c04-22")]
)
def test_the_gun_is_itself_again_and_a_glider_more_every_30_generations(stem, cells):
    imports, cell = cells.split()
    lab = opened(stem, imports).run(cell)
    gun, later = lab.state, after(lab, 30)
    assert gun.cells < later.cells and len(later.cells - gun.cells) == 5


def test_a_glider_crosses_the_first_lab_and_the_blinker_turns():
    lab = history().run("c01-04")
    glider = squares(lab.state)
    assert squares(after(lab, 8)) == shifted(glider, -2, -2)
    lab = counters().run("c02-04")
    blinker = lab.state
    assert squares(after(lab, 1)) == squares(blinker.T) != squares(blinker)


def test_the_crystal_has_1_then_5_then_9_cells():
    [(boards,)] = history().plotted("c01-06")
    assert [board.sum() for board in boards] == [1, 5, 9]


def test_the_first_lessons_loop_is_copied_at_generation_151():
    lab, loop = history().run("c01-12"), automata.langton_loop(0)
    windows = np.lib.stride_tricks.sliding_window_view(after(lab, 151), loop.shape)
    assert (windows == loop).all(axis=(2, 3)).sum() == 1


def test_the_four_trios_draw_rule_30():
    [(rows,)] = history().run_all("c01-60").plotted("c01-73")
    # The centre column is A051023 in the On-Line Encyclopedia of Integer Sequences.
    assert "".join(str(row[61]) for row in rows[:16]) == "1101110011000101"


def test_one_flipped_cell_gains_ground():
    one, other = after(history().run("c01-27"), 120)
    assert np.count_nonzero(one != other) > 100


def test_the_hasty_player_kills_the_blinker_and_keeps_the_counter_that_he_met_first():
    lesson = counters()
    [(calm, hasty)] = lesson.plotted("c02-60")
    assert squares(calm) == {(1, 2), (2, 2), (3, 2)} and squares(hasty) == {(1, 2)}
    lesson.run("c02-72", ("range(1, len(fichas) - 1)", "range(len(fichas) - 2, 0, -1)"))
    [(calm_upwards, hasty)] = lesson.plotted("c02-60")
    assert squares(calm_upwards) == squares(calm) and squares(hasty) == {(3, 2)}


def test_births_made_too_soon_leave_six_counters():
    [(_calm, hasty)] = counters().plotted("c02-60", ("morte=EMPTY", "nascimento=BLACK"))
    assert hasty.sum() == 6


def test_the_first_attempt_brings_to_life_a_square_with_two_neighbours():
    lesson = loops()
    [(board, _title)] = lesson.plotted("c03-19")
    assert board[1][2] == board[1][3] == 1
    assert life.step(life.pattern("blinker").to_board((5, 5)))[1, 3] == 0


def test_the_glider_dies_behind_is_born_below_and_is_back_in_four_generations():
    first, second, *_, last = (squares(board) for board, _title in loops().plotted("c03-61"))
    dead, born = ([i for i, _j in cells] for cells in (first - second, second - first))
    assert len(dead) == 2 and np.mean(born) > np.mean(dead) and last == shifted(first, 1, 1)


def test_the_upturned_glider_climbs():
    [(boards,)] = loops().plotted("c03-63")
    assert squares(boards["Geração 4"]) == shifted(squares(boards["Geração 0"]), -1, 1)


def test_a_mirror_symmetry_does_not_stop_a_ship_and_asymmetry_does_not_make_one():
    copperhead = life.parse("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!")
    assert np.array_equal(copperhead.to_board(), copperhead.to_board()[:, ::-1])
    assert life.identify(copperhead).kind == "spaceship"
    assert life.identify(life.parse("2o$obo$2bo$2b2o!")).kind == "still life"  # the eater


def test_the_glider_is_home_in_120_generations_on_the_torus():
    lesson = loops("c03-21", "c03-78")
    assert lesson["periodo"](lesson["planador"], 200) == 120


def test_with_dead_edges_the_glider_becomes_a_block():
    lesson = loops("c03-30")
    lesson.run("c03-21", ("= contar_vizinhas(", "= contar_sem_emenda("))
    board = lesson["planador"]
    for _generation in range(20):
        board = lesson["proxima_geracao"](board)
    assert life.Pattern.from_board(board).to_board().tolist() == [[1, 1], [1, 1]]


def test_scipy_gives_the_same_numbers_as_sliding_the_filter():
    lesson = convolution()
    assert lesson.printed("c04-74") == lesson.printed("c04-75")


def test_the_whole_programs_two_steps_agree():
    lesson = opened("04_todo_o_programa", "c04b-03", "c04b-05", "c04b-07")
    assert lesson.printed("c04b-09") == ["As duas versões concordam."]


def test_counters_and_convolution_agree_on_200_boards():
    assert "concordam nos 200" in convolution("c04-80").printed("c04-20")[0]


def test_near_9_percent_outlive_100_generations_from_20_to_55_percent_and_none_from_85():
    lesson = convolution("c04-82", "c04-34")

    def left(density):
        boards = [lesson["sopa"](density) for _run in range(10)]
        return np.mean([life.run(board, 100) for board in boards])

    assert [left(d) for d in (0.2, 0.35, 0.55)] == approx([0.09] * 3, abs=0.02)
    assert left(0.85) < 0.005


def test_the_top_three_patterns_never_change_and_the_bottom_three_oscillate():
    lab = zoo().run("c05-04")
    boards = np.array([lab.state, *(after(lab, 1) for _generation in range(6))])
    changes = (boards != boards[0]).any(axis=0).reshape(2, 17, 3, 17).any(axis=(1, 3))
    assert changes.tolist() == [[False] * 3, [True] * 3] and (boards[6] == boards[0]).all()


def test_the_r_pentomino_settles_at_generation_1103():
    assert life.identify(zoo().run("c05-14").state).lifespan == 1103


def test_the_block_returns_and_the_glider_only_recovers_its_shape_at_generation_4():
    lesson = zoo()
    assert lesson.printed("c05-06")[1:] == ["O bloco voltou? True", "O planador voltou? False"]
    assert ["True" in line for line in lesson.printed("c05-73")[:4]] == [False] * 3 + [True]


def test_the_three_boards_have_the_empty_board_as_their_child():
    [(boards,)] = zoo().plotted("c05-60")
    assert [life.step(board).sum() for board in boards.values()] == [0, 0, 0]


def test_the_empty_board_has_9628_parents_and_far_more_boards_than_that_have_none():
    lesson = zoo()
    assert "".join(filter(str.isdigit, lesson.printed("c05-62")[0])) == "9628"
    assert lesson.plotted("c05-65")[0][0]["sem pai"] > 3 * 9627


def test_the_garden_of_eden_has_no_parent():
    assert zoo().plotted("c05-29")[0][1] == "Não tem pai"


def test_the_gun_and_the_puffer_grow_along_a_line_and_max_along_a_parabola():
    curves = [curve for call in zoo().plotted("c05-21") for curve in call[1].values()]
    gun, puffer, filler = (np.polyfit(np.linspace(0, 1, 21), c, 2) / c[-1] for c in curves)
    assert abs(gun[0]) < 0.25 and abs(puffer[0]) < 0.25 and filler[0] > 0.9  # the share of t²


def test_the_pattern_to_paste_has_10_cells_and_becomes_a_puffer_of_period_288():
    pattern = life.parse("6bo$4bob2o$4bobo$4bo$2bo$obo!")
    found = life.identify(pattern)
    assert (pattern.population, found.kind, found.period) == (10, "puffer", 288)


def test_the_gun_shoots_on_but_its_squares_repeat():
    lesson = speed()
    lesson.plotted("c10-28")
    assert (
        lesson["tabuleiro"].sum() == 136 and lesson["diferentes"][200] == lesson["diferentes"][-1]
    )


def test_hashlife_counts_36_cells_and_5_more_every_30_generations():
    counts = ["".join(filter(str.isdigit, s.split(":")[1])) for s in speed().printed("c10-30")]
    assert counts == ["536", str(36 + 5 * 10**11)]


def test_the_adder_turns_the_blinker():
    assert speed("c10-14", "c10-17").printed("c10-19") == ["00000", *["00100"] * 3, "00000"]
