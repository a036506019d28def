"""Whose each notebook is, however a class's work comes back. It takes bytes and gives bytes."""

import csv
import json
import subprocess
import sys
import unicodedata
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cellsim.teacher import lessons
from cellsim.teacher.marking import report
from cellsim.teacher.marking.returns import Reader
from tests.teacher.test_round_trip import zipped

BLANK = (lessons.NOTEBOOKS / "fr/00_pour_commencer.ipynb").read_bytes()
NAMES = ["Lucas", "Lucas B", "Léa Roy", "Lea Roy", "Roy Léa", "Ana Luz", "<b>Zoé"]
LAYOUTS = [
    "00 ({n}).ipynb",
    "rendus/00_pour_commencer ({n}).ipynb",
    "rendus/Copie de 00_pour_commencer({n}).ipynb",
    "2B/Fichiers remis/{n}.ipynb",
    "2B/Version 2/{n}.ipynb",
    "{name}/00 ({n}).ipynb",
    "{name}_{number}_assignsubmission_file_/{n}.ipynb",
    "{name}_{number}_assignsubmission_file_{n}.ipynb",
    "Submitted files/{name}/TP/Version {n}/00.ipynb",
]


def answered(words, signature=""):
    notebook = json.loads(BLANK)
    next(cell for cell in notebook["cells"] if cell["cell_type"] == "raw")["source"] = words
    notebook["metadata"]["cellsim"]["pupil"] = signature
    return json.dumps(notebook)


def marked(files):
    """The report, and for each file the one that counts in its place."""
    returned = Reader().read("copies.zip", BytesIO(zipped(files)), is_alone=True)
    made = report.report([report.row(each) for each in returned])
    rows = csv.DictReader(made.spreadsheet.decode().splitlines())
    paths = sorted(files)
    counts = {path: row["copy that counts"] for path, row in zip(paths, rows, strict=True)}
    return made, {path: path if best == "this one" else best for path, best in counts.items()}


@given(st.lists(st.tuples(*map(st.sampled_from, (NAMES, LAYOUTS, [0, 1]))), min_size=1, max_size=9))
def test_every_work_has_its_slip_and_two_signatures_never_merge(pupils):
    files, signatures = {}, {}
    for n, (name, layout, is_signed) in enumerate(pupils):
        path = layout.format(n=n, name=name, number=NAMES.index(name))
        files[path], signatures[path] = answered(f"[{n}]", name * is_signed), name * is_signed
        if not is_signed and ("assign" in layout or "Submitted" in layout):
            signatures[path] = name
    made, counts = marked(files)
    index, *slips = made.pages.values()
    for n in range(len(pupils)):
        assert f"[{n}]".encode() in index
        assert sum(f"[{n}]".encode() in slip for slip in slips) == 1
    for path, best in counts.items():
        assert best == path or signatures[path] == signatures[best] != ""
    assert len(set(counts.values())) == len({name or path for path, name in signatures.items()})


def test_two_works_of_one_name_are_told_to_the_teacher():
    made, counts = marked({f"{n}.ipynb": answered(f"[{n}]", "Lucas") for n in (1, 2)})
    assert len(set(counts.values())) == 1 and len(made.pages) == 3
    assert made.lines[0].startswith("Lucas has two different works")


@pytest.mark.parametrize("other", [unicodedata.normalize("NFD", "Léa Roy"), " léa  ROY"])
def test_one_name_typed_in_two_ways_is_one_pupil(other):
    made, counts = marked({"a.ipynb": answered("1", "Léa Roy"), "b.ipynb": answered("1", other)})
    assert len(set(counts.values())) == 1 and len(made.pages) == 2


def test_moodles_namesakes_stay_apart():
    _made, counts = marked({f"Lucas_{n}_assignsubmission_file_/a": answered("1") for n in (1, 2)})
    assert len(set(counts.values())) == 2


def test_the_marking_loads_nothing_that_a_browser_lacks():
    program = "import sys, cellsim.teacher.marking.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"psutil", "filelock", "nbclient", "nbformat", "numpy"} & set(loaded)
