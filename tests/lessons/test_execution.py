"""Every notebook runs, alone, from a fresh kernel."""

import re

import pytest
from nbclient import NotebookClient

from cellsim.teacher.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load


def copies():
    """Of each lesson, one language's teacher's copy and the other's pupil's are always run."""
    for turn, (language, teacher) in enumerate(TEACHER_FOLDERS.items()):
        for side, folder in enumerate(("", teacher)):
            for place, path in enumerate(lessons(NOTEBOOKS / language / folder)):
                marks = [pytest.mark.twin] if (turn + side + place) % 2 else []
                yield pytest.param(path, marks=marks, id=f"{path.parent.name}/{path.stem}")


@pytest.mark.parametrize("path", list(copies()))
def test_lesson_runs(path, tmp_path):
    notebook = load(path)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, timeout=120, store_widget_state=False, resources=resources).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.get("name") == "stderr"]

    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    verdicts = re.findall(r"cellsim-verdict cellsim-(\w+)", shown)
    assert len(verdicts) == sum("\ncheck(" in cell.source for cell in notebook.cells)
    if path.parent.name in TEACHER_FOLDERS.values():
        assert set(verdicts) <= {"right"}
    else:
        assert set(verdicts) <= {"todo"}

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!https:|#|attachment:)([^)]+)\)", prose):
        assert (path.parent / link).exists(), link
