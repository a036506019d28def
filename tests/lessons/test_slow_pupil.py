"""A pupil with ten hours of Python meets nothing unexplained, and is never left with nothing."""

import ast
import re
from contextlib import suppress
from difflib import SequenceMatcher

import pytest

from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load, tags
from tests.lessons.python_used import used_in

MAIN_ROAD = ("00", "01", "02", "03", "04", "07", "09", "12", "13")
# The cell that explains each thing, in its prose or its comments.
TAUGHT_IN = {
    "c00-01": ["import"],
    "c00-04": ["a named argument"],
    "c00-09": ["sum()"],
    "c01-04": ["a pair"],
    "c01-60": ["in"],
    "c03a-10": ["a list of lists"],
    "c03a-14": ["a loop in a loop"],
    "c03a-19": ["a range with a start"],
    "c03a-18": ["%"],
    "c03a-26": [".append"],
    "c03a-31": ["a repeated list"],
    "c03a-30": [".copy"],
    "c03-81": ["a comprehension"],
    "c03-29": ["a chain of comparisons"],
    "c03-79": ["set()", "int()", ".add"],
    "c04-05": [".array"],
    "c04-84": ["a slice"],
    "c04-86": ["two indices"],
    "c04-71": [".sum"],
    "c04-73": [".pad"],
    "c04-89": [".zeros", ".shape"],
    "c04-07": ["convolve2d()"],
    "c04-77": [".ones"],
    "c04-09": [".astype"],
    "c04-92": ["&", "|"],
    "c04-81": [".isin"],
    "c04-32": ["a default value", "a dictionary"],
    "c04-19": ["assert", ".array_equal"],
    "c04b-04": [".random"],
    "c04b-07": ["writing in a slice"],
    "c04b-06": ["+="],
    "c04b-10": [".subplots", ".imshow"],
    "c04b-11": [".axis"],
    "c04b-13": ["a negative index"],
    "c04b-28": ["a function in a function"],
    "c04b-14": ["FuncAnimation()", ".set_data"],
    "c04b-15": [".close", "display()", ".to_jshtml"],
    "c04b-01": ["HTML()"],
    "c04b-17": [".FloatSlider", ".sleep", ".show", ".IntSlider"],
    "c04b-16": [".interact"],
    "c04b-22": ["try"],
    "c04b-18": [".Play", ".Image", ".savefig", ".getvalue"],
    "c04b-19": [".value", ".observe", ".VBox", "BytesIO()", ".get_array"],
    "c07-93": ["radians()", "round()", "cos()", "sin()"],
    "c07-16": ["sign()"],
    "c07-60": ["dist()", "degrees()", "atan2()"],
    "c07-19": ["min()"],
    "c07-84": ["!="],
    "c07-90": [".uniform"],
    "c07-26": [".seed"],
    "c07-12": ["str()"],
    "c07b-04": [".tolist", ".round"],
    "c07b-08": [".sign"],
    "c07b-11": [".set"],
    "c07b-10": [".scatter"],
    "c07b-12": [".set_offsets"],
    "c07b-16": ["global"],
    "c09-77": [".minimum", ".radians", ".column_stack", ".cos", ".sin"],
    "c09-73": ["**"],
    "c09-25": [".exp"],
    "c09-27": ["break", "max()"],
    "c12-19": ["abs()"],
    "c13-05": [".clip"],
    "c13-08": [".max"],
    "c13-10": [".linspace"],
    "c13-27": [".abs"],
}
SOLUTION = re.compile(r"^ *### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION", re.DOTALL | re.MULTILINE)
SHUFFLED = ("en désordre", "embaralhadas")
each_language = pytest.mark.parametrize("language", TEACHER_FOLDERS)


def cells_by_lesson(language, numbers=None):
    for path in lessons(NOTEBOOKS / language / TEACHER_FOLDERS[language]):
        if numbers is None or path.name[:2] in numbers:
            yield [cell for cell in load(path).cells if "teacher" not in tags(cell)]


def words_of(cell):
    return cell.source if cell.cell_type == "markdown" else " ".join(re.findall("#.*", cell.source))


@each_language
def test_no_open_cell_uses_what_has_not_been_taught(language):
    taught, used = set(), set()
    for cells in cells_by_lesson(language, MAIN_ROAD):
        imported = set()
        for cell in cells:
            for thing in TAUGHT_IN.get(cell.id, ()):
                assert " " in thing or thing.strip(".()") in words_of(cell), (cell.id, thing)
                taught.add(thing)
            if cell.cell_type == "code":
                here = set(used_in(cell.source, imported))
                if not cell.metadata.get("jupyter", {}).get("source_hidden"):
                    assert here <= taught, (cell.id, here - taught)
                    used |= here
    assert used == taught == {thing for things in TAUGHT_IN.values() for thing in things}


def function_exercises():
    """Each one's last hint, its cell, and the code cells above it."""
    for language in TEACHER_FOLDERS:
        for cells in cells_by_lesson(language):
            above = []
            for cell in cells:
                if cell.cell_type == "markdown":
                    hint = cell.source.rpartition("<details>")[2]
                elif cell.cell_type == "code":
                    is_checked = re.search(r"^check\(|^try:", cell.source, re.MULTILINE)
                    if is_checked and "    ### BEGIN SOLUTION" in cell.source:
                        yield pytest.param(hint, cell.source, [*above], id=f"{language}-{cell.id}")
                    above.append(cell.source)


def code_in(hint):
    return "".join(re.findall(r"```python\n(.*?)```", hint, re.DOTALL)).splitlines()


def solution_of(source):
    lines = SOLUTION.search(source)[1].splitlines()
    return [line.partition("  # ")[0] for line in lines if line.strip()[:1] not in ("", "#")]


def defined_by(sources):
    """The imports, the functions and the constants, with nothing drawn and nothing simulated."""
    names = {"__name__": "lesson"}
    for node in (node for source in sources for node in ast.parse(source).body):
        text = ast.unparse(node)
        is_constant = re.match(r"[A-Z_]+ = |\(?[A-Z_]+, [A-Z_, ]+\)? = ", text)
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef) or is_constant:
            with suppress(NameError):  # a constant that comes from a variable
                exec(text, names)
    return names


@pytest.mark.parametrize(("hint", "source", "above"), list(function_exercises()))
def test_the_last_hint_gets_the_pupil_through_and_is_not_the_answer(hint, source, above, capsys):
    given, wanted = code_in(hint), solution_of(source)
    assert given and "…" not in "".join(given)
    assert [line.strip() for line in given] != [line.strip() for line in wanted]
    if not any(word in hint for word in SHUFFLED):
        compile("def f():\n" + "".join(f" {line}\n" for line in given), "a neighbour", "exec")
        texts = (" ".join(" ".join(lines).split()) for lines in (given, wanted))
        assert len(wanted) <= 4 and SequenceMatcher(None, *texts).ratio() > 0.4
        return

    in_order = []
    for line in wanted:  # Each of the hint's lines is used once, and indented.
        indent = line[: len(line) - len(line.lstrip())]
        in_order.append(indent + given.pop(given.index(line.strip())))
    assert not given
    *lines, last = ast.parse(SOLUTION.sub(lambda _: "\n".join(in_order), source)).body
    exec(ast.unparse(lines), names := defined_by(above))
    if isinstance(last, ast.Try):  # A whole program has asserts, and no checker.
        exec(ast.unparse(last), names)
        assert "✓" in capsys.readouterr().out
    else:
        assert eval(ast.unparse(last), names).status == "right"
