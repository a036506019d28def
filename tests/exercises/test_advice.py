"""What is said of slips that a lesson's own notes foresee, and how odd results are shown."""

import ast
from collections import defaultdict

import pytest

from cellsim import check
from cellsim.exercises import EXERCISES
from cellsim.own import cell_errors


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("def step(world, bite=0,3): pass", "a decimal takes a point"),
        ('sliders = {"p": (0, 1, 0,05)}', "a decimal takes a point"),
        ("if state = FIRE: pass", "write =="),
        ("if state == FIRE pass", "missing colon"),
    ],
)
def test_a_line_that_python_cannot_read(code, advice):
    with pytest.raises(SyntaxError) as caught:
        ast.parse(code)
    assert advice in cell_errors._explained(caught.value)


def test_a_key_with_no_quotes():
    with pytest.raises(NameError) as caught:
        _sliders = {density: (0, 1)}  # noqa: F821
    assert 'goes in quotes: "density"' in cell_errors._explained(caught.value)


def test_a_rule_given_its_values_the_wrong_way_round():
    def step(board):
        counts = EXERCISES["neighbour_counts"].right(board)
        return (board == 3) | ((counts == 1) & (board == 2))

    assert "the state first" in check("convolution_step", step).words


def test_a_dict_of_any_kind_reads_as_one_and_indices_are_no_board():
    bins = defaultdict(list, {(0, 1): [3]})
    assert "Yours: {(0, 1): [3]}" in repr(check("fill_bins", lambda *_case: bins))
    assert "Yours: [[0, 1, 2], [1, 2, 3]]" in repr(
        check("all_pairs", lambda *_case: [[0, 1, 2], [1, 2, 3]])
    )


def test_a_filter_is_shown_under_its_name_and_only_wrong_squares_are_framed(monkeypatch):
    def step(grid, ring):
        return EXERCISES["lenia_step"].right(grid, ring, "constant") + 1e-9

    framed = {}
    monkeypatch.setattr(
        "cellsim.plots.board",
        lambda _g, title, highlight, **_: framed.update({title: len(highlight)}),
    )
    assert "step(board, ring)" in check("lenia_step", step)._repr_html_()
    assert framed == {"input": 0, "ring": 0, "yours": 1, "expected": 0}
