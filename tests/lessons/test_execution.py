"""Every notebook runs, alone, from a fresh kernel."""

import re

import pytest
from nbclient import NotebookClient

from cellsim.course.lessons import NOTEBOOKS, TEACHER_FOLDERS, lessons, load

FOLDERS = [
    (each, NOTEBOOKS / each / sub) for each, own in TEACHER_FOLDERS.items() for sub in ("", own)
]
PATHS = [path for _language, folder in FOLDERS for path in lessons(folder)]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: f"{path.parent.name}/{path.stem}")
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
