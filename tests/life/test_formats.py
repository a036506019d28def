import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cellsim import life

GLIDER = life.Pattern([(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)])
SAMPLES = {
    "rle": "#N Glider\n#C Découvert en 1970! Coração.\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
    "rle in the wild": "x=0,y=0\n.A$2.\nA $ 3\nA! Found by Guy, who said: wow!\n",
    "rle with no header": "bo$2bo$3o!\n",
    "rle with no end": "x = 3, y = 3\nbo$2bo$3o\n",
    "plaintext": "!Name: Glider\n!Été\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#D Été\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "picture": ". X .\n. . X\nX X X\n",
    "picture in hashes": ".#.\n..#\n###\n",
    "picture in digits": "010\n001\n111\n",
}
AS_SAVED = {
    "clean": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: ("\n\n\t " + text.replace("\n", " \n\t ") + "\n").encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
}
patterns = st.builds(
    life.Pattern,
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-90, 90)), max_size=150),
    st.sampled_from(["B3/S23", "B2/S", "B/S012345678"]),
    st.text(max_size=90),
)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("saved", AS_SAVED)
def test_files_as_people_save_them(sample, saved, tmp_path):
    path = tmp_path / "mon motif é.txt"
    path.write_bytes(AS_SAVED[saved](SAMPLES[sample]))
    assert life.read(path) == GLIDER


@given(patterns)
def test_writing_then_reading(pattern):
    text = pattern.to_rle()
    assert life.parse(text) == pattern
    assert max(map(len, text.splitlines())) <= 70


@settings(max_examples=600)
@given(
    st.text(max_size=40)
    | st.binary(max_size=40)
    | st.lists(
        st.sampled_from(
            [*"bo$!.*O#-19 \n", "x = 1, y = 1", ", rule = ", "B3/S", "#Life 1.05\n", "#Life 1.06\n"]
            + ["#P ", "#R ", "#CXRLE Pos=", "499999999,499999999", "9" * 30, "²", "٣", ":T"]
        ),
        max_size=14,
    ).map("".join)
)
def test_any_text_is_a_pattern_or_an_error_with_its_line(text):
    try:
        assert isinstance(life.parse(text), life.Pattern)
    except ValueError as error:
        assert re.match(r"Line [\d,]+: \S", str(error))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("x = 1, y = 1, rule = b36/s23\no!", "B36/S23"),
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n#P 0 0\n*", "B36/S23"),
        ("x = 1, y = 1, rule = B2/S\no!", "B2/S"),
    ],
)
def test_a_files_rule_is_honoured(text, rule):
    assert life.parse(text).rule == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1, y = 1, rule = /2/3\nA!", "Line 1.*more than two states"),
        ("x = 1, y = 1, rule = B2-a/S12\no!", "non-totalistic"),
        ("x = 1, y = 1, rule = B2/S34H\no!", "hexagonal"),
        ("x = 1, y = 1, rule = B2/S3V\no!", "von Neumann"),
        ("x = 1, y = 1, rule = B3/S23:K20*,20\no!", "Klein bottle"),
        ("#C\nx = 1, y = 1, rule = B3/S23:T20,20\no!", "Line 2.*torus"),
        ("x = 1, y = 1, rule = B03/S23\no!", "B0"),
        ("[M2] (golly 3.3)\n#R B3/S23\n$$..*$", "macrocell"),
        ("x = 2, y = 2\nA$\n2C!", "Line 3.*two-state"),
        ("Dear teacher,\nhere is my homework!", "Line 1"),
        ("#Life 1.06\n0 0\n1 one", "Line 3"),
        ("999999999999o!", "Line 1.*at most"),
        ("#CXRLE Pos=499999999,0\nx = 9, y = 1\n9o!", "Line 3.*within"),
        ("", "no pattern"),
        ("#N Glider x = 3, y = 3 bo$2bo$3o!", "line breaks are lost"),
        ("https://example.org/glider.rle", "is a link"),
        ('{"cells": [[0, 1]]}', "is JSON"),
        ("x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!", "to_board"),
        ("x = 3, y = 3, rule = Morley\nbo$2bo$3o!", "reads like B3/S23"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(ValueError, match=cause):
        life.parse(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match="nothing.rle"):
        life.read(tmp_path / "nothing.rle")


def test_a_blank_line_inside_a_picture_is_a_dead_row():
    assert life.parse("O\n\nO").cells == {(0, 0), (2, 0)}


def test_patterns_stay_sparse():
    far = life.parse("x = 200000, y = 200000\n3o199999$199997b3o!")
    assert far.advance(2) == far and life.population(far, 10**9) == 6
    with pytest.raises(ValueError, match="too large"):
        far.to_board()


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23"])
def test_golly_reads_what_we_write(golly, rule):
    cells = np.argwhere(life.random_board((40, 90), 0.2, seed=3)) - 25
    pattern = life.Pattern(cells, rule, "Soupe à l'oignon!")
    theirs = life.parse(golly(pattern.to_rle(), 50))
    assert theirs.rule == rule and np.array_equal(theirs.to_board(), pattern.advance(50).to_board())
