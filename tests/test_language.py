import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import cellsim
from cellsim import life
from cellsim.language import LANGUAGES, catalogue


def messages():
    for path in Path(cellsim.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
            if is_marked and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value
    for path in Path(cellsim.__file__).parent.rglob("*.html"):
        yield from re.findall(r'\b_\("(.+?)"[,)]', path.read_text("utf-8"))


def fields(text):
    return {field for _text, field, _format, _conversion in Formatter().parse(text)} - {None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_catalogue_is_complete_and_has_nothing_left_over(language):
    assert set(catalogue(language)) == set(messages())
    for english, translated in catalogue(language).items():
        assert fields(translated) == fields(english), english


@pytest.mark.parametrize(
    ("language", "written", "word"),
    [
        ("pt-BR", "12.345,5", "irregular"),
        ("FR", "12\u202f345,5", "irrégulière"),
        ("en", "12,345.5", "ragged"),
    ],
)
def test_numbers_and_errors_follow_the_language(language, written, word):
    cellsim.set_language(language)
    assert cellsim.number(12345.5) == written
    with pytest.raises(ValueError, match=word):
        life.step([[1], [1, 0]])


def test_unknown_language():
    with pytest.raises(ValueError, match="'de'.*pt, fr"):
        cellsim.set_language("de")
