"""Every notebook runs, alone, from a fresh kernel."""

import ast
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from cellsim.checker.trials import same
from cellsim.teacher import running
from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load

SLOW = re.compile(r"widgets|labs|plt|\.run\(|sweep|simul|divis|range\(\d{2,}|time|timeit")


def copies():
    """Of each lesson, one language's teacher's copy and the other's pupil's are always run."""
    for turn, (language, teacher) in enumerate(TEACHER_FOLDERS.items()):
        for side, folder in enumerate(("", teacher)):
            for place, path in enumerate(lessons(NOTEBOOKS / language / folder)):
                marks = [pytest.mark.twin] if (turn + side + place) % 2 else []
                yield pytest.param(path, marks=marks, id=f"{path.parent.name}/{path.stem}")


@pytest.mark.parametrize("path", list(copies()))
def test_lesson_runs(path):
    notebook = load(path)
    running.execute(notebook, 120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.get("name") == "stderr"]

    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    verdicts = re.findall(r"cellsim-verdict cellsim-(\w+)", shown)
    assert len(verdicts) == sum("\ncheck(" in cell.source for cell in notebook.cells)
    if path.parent.name in TEACHER_FOLDERS.values():
        assert set(verdicts) <= {"right"}
    else:
        assert "right" not in verdicts and verdicts.count("wrong") <= path.stem.count("lenia")

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!https:|#|attachment:)([^)]+)\)", prose):
        assert (path.parent / link).exists(), link


@pytest.mark.parametrize("name", ["fr/04_tout_le_programme.ipynb", "pt/07_todo_o_programa.ipynb"])
def test_a_whole_program_ends_under_jupyter_execute(name, tmp_path):
    """nbclient misses a cell's end if that comes while it is answering `interact`."""
    path = shutil.copy(NOTEBOOKS / name, tmp_path)
    command = [sys.executable, "-m", "jupyter", "execute", "--inplace", path]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert all(cell.execution_count for cell in load(Path(path)).cells if cell.cell_type == "code")


@pytest.mark.parametrize("language", TEACHER_FOLDERS)
def test_the_examples_in_docstrings_are_true(language):
    """In an exercise's docstring, a line `call → value` shows what the solution gives."""
    tried = 0
    for path in lessons(NOTEBOOKS / language / TEACHER_FOLDERS[language]):
        names = {"__name__": "lesson"}
        for cell in (each for each in load(path).cells if each.cell_type == "code"):
            for node in ast.parse(cell.source).body:
                is_quick = isinstance(node, ast.Assign) and not SLOW.search(ast.unparse(node))
                if is_quick or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                    with suppress(NameError):  # It follows from a line that was left out.
                        exec(ast.unparse(node), names)
            for call, value in re.findall(r"^    (\w+\(.*) → (.*)$", cell.source, re.MULTILINE):
                got, expected, tried = eval(call, names), eval(value, names), tried + 1
                assert same(got, expected) or np.allclose(got, expected, atol=0.01), call
    assert tried > 50
