"""Whatever is typed or downloaded gives the cells that were meant, or a refusal."""

import gzip
import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from cellsim import life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
TEE = [[0, 1, 0], [1, 1, 1]]


def cells(board):
    return set(map(tuple, np.argwhere(board).tolist()))


def drawn(board, dead, alive, between=""):
    return "\n".join(between.join(alive if cell else dead for cell in row) for row in board)


def rle(board):
    return life.Pattern(cells(board)).to_rle()


FORMS = {
    "dots": lambda b: drawn(b, ".", "O"),
    "hashes": lambda b: drawn(b, ".", "#"),
    "spaced": lambda b: drawn(b, ".", "X", " "),
    "digits": lambda b: drawn(b, "0", "1"),
    "squares": lambda b: drawn(b, "⬜", "⬛"),
    "commas": lambda b: drawn(b, "0", "1", ","),
    "semicolons": lambda b: drawn(b, "0", "1", ";"),
    "tabs": lambda b: drawn(b, "0", "1", "\t"),
    "empty cells": lambda b: drawn(b, "", "x", ";"),
    "sized": lambda b: f"{len(b)} {len(b[0])}\n" + drawn(b, "0", "1", " "),
    "list": lambda b: json.dumps(b.tolist()),
    "array": str,
    "commented": lambda b: "# my pattern\n" + drawn(b, ".", "O"),
    "indented": lambda b: "    " + drawn(b, ".", "O").replace("\n", "\n    "),
    "rle": rle,
    "gzip": lambda b: gzip.compress(rle(b).encode(), mtime=0),
}
boards = arrays(
    np.uint8,
    array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=9),
    elements=st.integers(0, 1),
    fill=st.nothing(),
).filter(lambda b: b[0].any() and b[:, 0].any() and not b.all())


@pytest.mark.parametrize("form", FORMS)
@given(boards)
def test_every_form_gives_the_same_cells(form, board):
    try:
        assert life.parse(FORMS[form](board)).cells == cells(board)
    except ValueError:
        # A row may pass for a comment, and a size above two columns for coordinates.
        assert form == "hashes" or (form == "sized" and board.shape[1] == 2)


@given(boards)
def test_spaces_are_dead_cells_or_a_question(board):
    with suppress(ValueError):
        assert life.parse(drawn(board, " ", "O")).cells == cells(board)


@pytest.mark.parametrize("form", ["dots", "hashes", "commas", "list", "rle"])
@given(boards, st.data())
def test_a_stray_character_moves_nothing(form, board, data):
    text = FORMS[form](board)
    place = data.draw(st.integers(len(text) // 2, len(text)))
    with suppress(ValueError):
        damaged = text[:place] + data.draw(st.sampled_from("?é%")) + text[place:]
        assert life.parse(damaged).cells == cells(board)


@pytest.mark.parametrize("form", ["list", "gzip"])
@given(boards, st.data())
def test_a_file_cut_short_is_refused(form, board, data):
    whole = FORMS[form](board)
    with pytest.raises(ValueError):
        life.parse(whole[: data.draw(st.integers(1, len(whole) - 1))])


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (" O\n  O\nOOO", GLIDER),
        (" #\n  #\n###", GLIDER),
        (" O\nO O\n O", [[0, 1, 0], [1, 0, 1], [0, 1, 0]]),
        ("# glider\n#\n.O.\n..O\nOOO", GLIDER),
        ("#Life 1.05\n#\n#P 0 0\n.*\n..*\n***", GLIDER),
        (".#..\n#…\n###.", [[0, 1, 0], [1, 0, 0], [1, 1, 1]]),
        ("x = 3, y = 3\n.O.\n..O\nOOO", GLIDER),
        ("2 3\n0 1 0\n1 1 1", TEE),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER),
        ("x = 3, y = 3, rule = B3/S23,\nbo$2bo$3o!", GLIDER),
        ("x = 3, y = 2\nbx$3x!", TEE),
    ],
)
def test_as_people_type(text, board):
    assert life.parse(text).cells == cells(board)


@pytest.mark.parametrize(
    ("written", "rule"), [("B234", "B234/S"), ("S23", "B/S23"), ("B3/23", "B3/S23")]
)
def test_rules_as_golly_reads_them(written, rule):
    assert life.parse(f"x = 1, y = 1, rule = {written}\no!").rule == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".0.\n..0\n000", "Which of the marks"),
        ("OXO\nOXO", "Which of the marks"),
        ("XXX\n#X#", "Which of the marks"),
        ("x = 3, y = 3\nbo$2bo$", "cut short"),
        (b"PK\x03\x04\x14\x00", "ZIP"),
        (b"\x89PNG\r\n", "image"),
        ("2 2\n0 1\n1 0", "size"),
        ("#DIV/0!,1,0\n0,0,1", "DIV"),
        ("0;0;1\n#N/A;1;0", "N/A"),
        ("xs4_33", "apgcode"),
        ("x = 1, y = 1, rule = LifeHistory\nA!", "LifeHistory"),
        ("x = 3, y = 1, rule = B3/S23\nABA!", "two-state"),
        (gzip.compress(b"b" * 10_000_001, mtime=0), "too long"),
        (b"", "no pattern"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals_name_the_cause(text, cause, caplog):
    with pytest.raises(ValueError, match=cause):
        life.parse(text)
    assert not caplog.records


@pytest.mark.parametrize("titles", ["Planador,,\n,,", "col1,col2,col3\n", "A,B,C"])
def test_a_spreadsheets_titles_do_not_move_the_pattern(titles):
    assert life.parse(f"{titles}\n0,1,0\n0,0,1").cells == {(0, 1), (1, 2)}
